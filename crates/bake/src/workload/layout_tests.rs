//! The structs and the numbers that Rust writes, against those that the bake's WGSL reads.

use spritekiln_core::Spread;
use spritekiln_core::internal::filters::{BlendMode, ColorChannel, EdgeMode};
use spritekiln_core::internal::{Aabb, LayerBlend, MaskKind};
use spritekiln_shaders::layout::Shader;
use spritekiln_shaders::{bake as wgsl, rust_fields};
use spritekiln_tessellate::Smoothing;
use spritekiln_tessellate::kernel::*;

use super::record_types::*;
use super::records::{RECORD_BYTES, TABLE_TEXEL_BYTES};
use crate::gpu::uploads::TABLE_WIDTH;

/// Compares a struct with its twin in a module.
macro_rules! assert_twins {
    ($module:expr, $type:ident { $($field:ident),+ }) => {
        assert_eq!(Shader::parse($module).fields(stringify!($type)), rust_fields!($type { $($field),+ }));
    };
}

/// The same for a struct that is a uniform, which must fit its room and have a size that WebGL2 allows.
macro_rules! assert_uniform_twins {
    ($module:expr, $type:ident { $($field:ident),+ }) => {
        assert_twins!($module, $type { $($field),+ });
        let size = Shader::parse($module).size_of(stringify!($type));
        assert!(size <= RECORD_BYTES && size % 16 == 0, "{}", stringify!($type));
    };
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
    assert_uniform_twins!(
        wgsl::GRADIENT,
        GradientRecord {
            mapping,
            focus_to_center,
            focus_radius,
            radius_growth,
            first_span,
            span_count,
            spread,
            opacity,
            sweep_start,
            sweep_length
        }
    );
    assert_uniform_twins!(
        wgsl::SIMPLE_GRADIENT,
        SimpleGradientRecord { mapping, span_slopes, span_offsets, first_color, first_step, second_step }
    );
    assert_uniform_twins!(
        wgsl::UNCLIPPED_RESULT,
        UnclippedResultRecord {
            mapping,
            centers,
            to_texture,
            texture_texel_size,
            tint,
            color_weight,
            is_inverse
        }
    );
    assert_uniform_twins!(
        wgsl::IMAGE,
        ImageRecord { mapping, texture_origin, size, smoothing, repeats, opacity }
    );
    assert_uniform_twins!(wgsl::LAYER, LayerRecord { to_layer, to_second, opacity, mask_kind, blend_mode });
    assert_uniform_twins!(wgsl::DOWNSAMPLE, DownsampleRecord { factor });
    assert_uniform_twins!(
        wgsl::FILTER_RESULT,
        FilterResultRecord { mapping, result, span, is_on_atlas_grid, is_inverse, opacity }
    );
    assert_uniform_twins!(wgsl::BLUR, FilterPassRecord { first, second, to_texels, texel_size, table_start });
    assert_twins!(
        wgsl::BLUR,
        FilterInputRecord {
            texels_per_pixel,
            shift,
            window,
            clip,
            to_texture,
            texture_texel_size,
            color_weight,
            tint
        }
    );
}

#[test]
fn the_parameters_of_kernels_agree() {
    assert_uniform_twins!(
        wgsl::COMPOSITE,
        CompositeParameters {
            product,
            source,
            backdrop,
            source_in_backdrop,
            backdrop_in_source,
            constant,
            flood
        }
    );
    assert_uniform_twins!(wgsl::BLEND, BlendParameters { mode, omits_backdrop });
    assert_uniform_twins!(wgsl::COLOR, ColorMatrixParameters { red, green, blue, alpha, constant });
    assert_uniform_twins!(
        wgsl::BLUR,
        BlurParameters {
            axis,
            stride,
            first_distance,
            taps_per_side,
            first_weight,
            first_ratio,
            ratio_decay
        }
    );
    assert_uniform_twins!(wgsl::MORPHOLOGY, MorphologyParameters { axis, radius, dilates, region });
    assert_uniform_twins!(
        wgsl::CONVOLVE,
        ConvolveParameters { columns, rows, center, region, bias, edge_mode, preserves_alpha }
    );
    assert_uniform_twins!(wgsl::DISPLACE, DisplaceParameters { scale, x_channel, y_channel });
    assert_uniform_twins!(wgsl::TILE, TileParameters { cell_origin, cell_size });
    assert_twins!(wgsl::LIGHTING, Light { position, kind, direction, spot_exponent, color, cone_cosine });
    assert_uniform_twins!(
        wgsl::LIGHTING,
        LightingParameters { light, region, surface_scale, reflectance, shininess }
    );
    assert_uniform_twins!(
        wgsl::TURBULENCE,
        TurbulenceParameters {
            lattice_scale,
            lattice_offset,
            stitch_period,
            stitch_wrap,
            octaves,
            is_fractal
        }
    );
}

#[test]
fn the_entries_of_the_table_agree() {
    assert_twins!(wgsl::GRADIENT, GradientSpan { start, end, start_color, end_color });
    assert!(Shader::parse(wgsl::GRADIENT).loads_in_order("load_gradient_span"));
    assert_eq!(size_of::<GradientSpan>(), TABLE_TEXEL_BYTES);

    assert_twins!(wgsl::TURBULENCE, LatticePoint { gradient_x, gradient_y, permutation });
    let turbulence = Shader::parse(wgsl::TURBULENCE);
    assert!(turbulence.loads_in_order("load_lattice_point"));
    assert_eq!(
        turbulence.constant("LATTICE_POINT_TEXELS") as usize * TABLE_TEXEL_BYTES,
        size_of::<LatticePoint>()
    );
    assert_eq!(turbulence.constant("TABLE_WIDTH") as usize, TABLE_WIDTH);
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
            ("BLEND_MINUS", blend_mode_number(LayerBlend::Minus)),
            ("BLEND_INVERT", blend_mode_number(LayerBlend::Invert)),
        ],
    );
}
