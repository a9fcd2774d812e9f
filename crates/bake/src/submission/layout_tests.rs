//! The structs and the numbers that Rust writes, against those that the bake's WGSL reads.

use spritekiln_core::Spread;
use spritekiln_core::internal::filters::{BlendMode, ColorChannel, EdgeMode};
use spritekiln_core::internal::{Aabb, LayerBlend, MaskKind};
use spritekiln_shaders::layout::Shader;
use spritekiln_shaders::{bake as wgsl, rust_fields};
use spritekiln_tessellate::Smoothing;
use spritekiln_tessellate::kernel::*;

use super::record_types::*;
use super::records::TEXEL_BYTES;
use crate::gpu::uploads::RECORD_TEXTURE_WIDTH;

/// Compares a struct with its twin in a module, and checks the twin's loader if it has one.
macro_rules! assert_twins {
    ($module:expr, $($loader:literal,)? $type:ident { $($field:ident),+ }) => {
        let shader = Shader::parse($module);
        assert_eq!(shader.fields(stringify!($type)), rust_fields!($type { $($field),+ }));
        assert_eq!(shader.size_of(stringify!($type)).div_ceil(TEXEL_BYTES) as u32, texels::<$type>());
        $(assert!(shader.loads_in_order($loader), "{}", $loader);)?
    };
}

fn texels<T>() -> u32 {
    size_of::<T>().div_ceil(TEXEL_BYTES) as u32
}

#[track_caller]
fn assert_constants(module: &str, expected: &[(&str, u32)]) {
    let shader = Shader::parse(module);
    for (name, value) in expected {
        assert_eq!(shader.constant(name), *value, "{name}");
    }
}

#[test]
fn the_records_of_draws_agree() {
    assert_twins!(wgsl::GRADIENT, Aabb { min, max });
    assert_twins!(wgsl::GRADIENT, PixelMapping { origin, mapped_origin, x_axis, y_axis });
    assert_twins!(
        wgsl::GRADIENT,
        "load_gradient_record",
        GradientRecord {
            mapping,
            focus_to_center,
            focus_radius,
            radius_growth,
            first_span,
            span_count,
            spread
        }
    );
    assert_twins!(wgsl::GRADIENT, "load_gradient_span", GradientSpan { start, end, start_color, end_color });
    assert_twins!(
        wgsl::IMAGE,
        "load_image_record",
        ImageRecord { mapping, store_origin, size, smoothing, repeats }
    );
    assert_twins!(wgsl::LAYER, "load_layer_record", LayerRecord { to_layer });
    assert_twins!(wgsl::LAYER, "load_mask_record", MaskRecord { to_layer, to_mask, kind });
    assert_twins!(wgsl::LAYER, "load_blend_record", BlendRecord { to_layer, to_backdrop, mode });
    assert_twins!(
        wgsl::DOWNSAMPLE,
        "load_downsample_record",
        DownsampleRecord { target_origin, source_origin, source, factor }
    );
    assert_twins!(
        wgsl::FILTER_RESULT,
        "load_filter_result_record",
        FilterResultRecord { mapping, is_on_atlas_grid }
    );
    assert_twins!(
        wgsl::BLUR,
        "load_filter_pass_record",
        FilterPassRecord { to_texels, texel_size, is_linear }
    );
    assert_twins!(
        wgsl::BLUR,
        "load_filter_input_record",
        FilterInputRecord { texel_size, shift, window, clip, to_store, is_linear, is_alpha_only }
    );
}

#[test]
fn the_parameters_of_kernels_agree() {
    assert_twins!(
        wgsl::COMPOSITE,
        "load_composite_parameters",
        CompositeParameters {
            product,
            source,
            backdrop,
            source_in_backdrop,
            backdrop_in_source,
            backdrop_is_shadow,
            constant,
            shadow_color
        }
    );
    assert_twins!(wgsl::COMPOSITE, "load_blend_parameters", BlendParameters { mode, omits_backdrop });
    assert_twins!(
        wgsl::COLOR,
        "load_color_matrix_parameters",
        ColorMatrixParameters { red, green, blue, alpha, constant }
    );
    assert_twins!(
        wgsl::BLUR,
        "load_blur_parameters",
        BlurParameters { axis, radius, stride, falloff, normalization }
    );
    assert_twins!(
        wgsl::MORPHOLOGY,
        "load_morphology_parameters",
        MorphologyParameters { axis, radius, dilates, region }
    );
    assert_twins!(
        wgsl::CONVOLVE,
        "load_convolve_parameters",
        ConvolveParameters { columns, rows, center, region, bias, edge_mode, preserves_alpha }
    );
    assert_twins!(
        wgsl::DISPLACE,
        "load_displace_parameters",
        DisplaceParameters { scale, x_channel, y_channel, map_is_linear }
    );
    assert_twins!(wgsl::TILE, "load_tile_parameters", TileParameters { cell_origin, cell_size });
    assert_twins!(wgsl::LIGHTING, Light { position, kind, direction, spot_exponent, color, cone_cosine });
    assert_twins!(
        wgsl::LIGHTING,
        "load_lighting_parameters",
        LightingParameters { light, region, surface_scale, reflectance, shininess }
    );
    assert_twins!(
        wgsl::TURBULENCE,
        "load_turbulence_parameters",
        TurbulenceParameters {
            lattice_scale,
            lattice_offset,
            stitch_period,
            stitch_wrap,
            octaves,
            is_fractal
        }
    );
    assert_twins!(
        wgsl::TURBULENCE,
        "load_lattice_point",
        LatticePoint { gradient_x, gradient_y, permutation }
    );
}

#[test]
fn the_shaders_know_how_many_texels_each_struct_takes() {
    assert_eq!(texels::<GradientSpan>(), 1);
    assert_eq!(size_of::<LatticePoint>() % TEXEL_BYTES, 0);
    assert_constants(
        wgsl::TURBULENCE,
        &[
            ("RECORD_TEXTURE_WIDTH", RECORD_TEXTURE_WIDTH as u32),
            ("FILTER_PASS_TEXELS", texels::<FilterPassRecord>()),
            ("FILTER_INPUT_TEXELS", texels::<FilterInputRecord>()),
            ("TURBULENCE_PARAMETER_TEXELS", texels::<TurbulenceParameters>()),
            ("LATTICE_POINT_TEXELS", texels::<LatticePoint>()),
        ],
    );
    assert_constants(wgsl::CONVOLVE, &[("CONVOLVE_PARAMETER_TEXELS", texels::<ConvolveParameters>())]);
    assert_constants(wgsl::FILTER_RESULT, &[("FILTER_RESULT_TEXELS", texels::<FilterResultRecord>())]);
}

#[test]
fn the_numbers_of_enums_agree() {
    assert_constants(
        wgsl::GRADIENT,
        &[
            ("SPREAD_PAD", Spread::Pad as u32),
            ("SPREAD_REFLECT", Spread::Reflect as u32),
            ("SPREAD_REPEAT", Spread::Repeat as u32),
        ],
    );
    assert_constants(
        wgsl::IMAGE,
        &[("SMOOTHING_NEAREST", Smoothing::Nearest as u32), ("SMOOTHING_LINEAR", Smoothing::Linear as u32)],
    );
    assert_constants(
        wgsl::LAYER,
        &[
            ("MASK_ALPHA", MaskKind::Alpha as u32),
            ("MASK_LINEAR_LUMINANCE", MaskKind::LinearLuminance as u32),
            ("MASK_INVERSE_ALPHA", MaskKind::InverseAlpha as u32),
            ("MASK_INVERSE_LUMINANCE", MaskKind::InverseLuminance as u32),
        ],
    );
    assert_constants(
        wgsl::CONVOLVE,
        &[
            ("EDGE_DUPLICATE", EdgeMode::Duplicate as u32),
            ("EDGE_WRAP", EdgeMode::Wrap as u32),
            ("EDGE_MIRROR", EdgeMode::Mirror as u32),
        ],
    );
    assert_constants(wgsl::LIGHTING, &[("LIGHT_DISTANT", Light::DISTANT), ("LIGHT_SPOT", Light::SPOT)]);
    // A displacement map's channel is an index into a colour.
    let channels = [ColorChannel::R, ColorChannel::G, ColorChannel::B, ColorChannel::A];
    assert_eq!(channels.map(|channel| channel as u32), [0, 1, 2, 3]);
}

#[test]
fn the_numbers_of_blend_modes_agree() {
    let mix = |mode| blend_mode_number(LayerBlend::Mix(mode));
    assert_eq!(mix(BlendMode::Normal), 0);
    assert_constants(
        wgsl::LAYER,
        &[
            ("BLEND_MULTIPLY", mix(BlendMode::Multiply)),
            ("BLEND_SCREEN", mix(BlendMode::Screen)),
            ("BLEND_OVERLAY", mix(BlendMode::Overlay)),
            ("BLEND_DARKEN", mix(BlendMode::Darken)),
            ("BLEND_LIGHTEN", mix(BlendMode::Lighten)),
            ("BLEND_COLOR_DODGE", mix(BlendMode::ColorDodge)),
            ("BLEND_COLOR_BURN", mix(BlendMode::ColorBurn)),
            ("BLEND_HARD_LIGHT", mix(BlendMode::HardLight)),
            ("BLEND_SOFT_LIGHT", mix(BlendMode::SoftLight)),
            ("BLEND_DIFFERENCE", mix(BlendMode::Difference)),
            ("BLEND_EXCLUSION", mix(BlendMode::Exclusion)),
            ("BLEND_HUE", mix(BlendMode::Hue)),
            ("BLEND_SATURATION", mix(BlendMode::Saturation)),
            ("BLEND_COLOR", mix(BlendMode::Color)),
            ("BLEND_LUMINOSITY", mix(BlendMode::Luminosity)),
            ("BLEND_PLUS", blend_mode_number(LayerBlend::Plus)),
            ("BLEND_MINUS", blend_mode_number(LayerBlend::Minus)),
            ("BLEND_INVERT", blend_mode_number(LayerBlend::Invert)),
        ],
    );
}
