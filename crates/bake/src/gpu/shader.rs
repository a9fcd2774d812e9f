//! The bake's fragment shaders.

use spritekiln_shaders::bake as wgsl;
use spritekiln_tessellate::Kernel;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shader {
    Solid,
    SimpleLinearGradient,
    LinearGradient,
    SimpleRadialGradient,
    RadialGradient,
    SweepGradient,
    Layer,
    MaskedLayer,
    BlendedLayer,
    Image,
    FilterResult,
    UnclippedResult,
    Halve,
    Downsample,
    Copy,
    ToLinear,
    ToSrgb,
    Composite,
    Blend,
    ColorMatrix,
    Transfer,
    Blur,
    Morphology,
    Convolve,
    Displace,
    Tile,
    Lighting,
    Turbulence,
}

/// Where a shader is written.
pub(super) struct Source {
    pub module: &'static str,
    pub entry_point: &'static str,
}

impl Shader {
    /// Those that paint meshes.
    pub const OF_MESHES: [Self; 12] = [
        Self::Solid,
        Self::SimpleLinearGradient,
        Self::LinearGradient,
        Self::SimpleRadialGradient,
        Self::RadialGradient,
        Self::SweepGradient,
        Self::Layer,
        Self::MaskedLayer,
        Self::BlendedLayer,
        Self::Image,
        Self::FilterResult,
        Self::UnclippedResult,
    ];
    /// Those that run a kernel.
    pub const OF_FILTERS: [Self; 14] = [
        Self::Copy,
        Self::ToLinear,
        Self::ToSrgb,
        Self::Composite,
        Self::Blend,
        Self::ColorMatrix,
        Self::Transfer,
        Self::Blur,
        Self::Morphology,
        Self::Convolve,
        Self::Displace,
        Self::Tile,
        Self::Lighting,
        Self::Turbulence,
    ];

    pub fn of_kernel(kernel: &Kernel) -> Self {
        match kernel {
            Kernel::Copy => Self::Copy,
            Kernel::ToLinear => Self::ToLinear,
            Kernel::ToSrgb => Self::ToSrgb,
            Kernel::Composite(..) => Self::Composite,
            Kernel::Blend(..) => Self::Blend,
            Kernel::ColorMatrix(..) => Self::ColorMatrix,
            Kernel::Transfer(..) => Self::Transfer,
            Kernel::Blur(..) => Self::Blur,
            Kernel::Morphology(..) => Self::Morphology,
            Kernel::Convolve(..) => Self::Convolve,
            Kernel::Displace(..) => Self::Displace,
            Kernel::Tile(..) => Self::Tile,
            Kernel::Lighting(..) => Self::Lighting,
            Kernel::Turbulence(..) => Self::Turbulence,
        }
    }

    pub(super) fn source(self) -> Source {
        let (module, entry_point) = match self {
            Self::Solid => (wgsl::SOLID, "solid"),
            Self::SimpleLinearGradient => (wgsl::SIMPLE_GRADIENT, "simple_linear_gradient"),
            Self::LinearGradient => (wgsl::GRADIENT, "linear_gradient"),
            Self::SimpleRadialGradient => (wgsl::SIMPLE_GRADIENT, "simple_radial_gradient"),
            Self::RadialGradient => (wgsl::GRADIENT, "radial_gradient"),
            Self::SweepGradient => (wgsl::GRADIENT, "sweep_gradient"),
            Self::Layer => (wgsl::LAYER, "layer"),
            Self::MaskedLayer => (wgsl::LAYER, "masked"),
            Self::BlendedLayer => (wgsl::LAYER, "blended"),
            Self::Image => (wgsl::IMAGE, "image"),
            Self::FilterResult => (wgsl::FILTER_RESULT, "filter_result"),
            Self::UnclippedResult => (wgsl::UNCLIPPED_RESULT, "unclipped_result"),
            Self::Halve => (wgsl::DOWNSAMPLE, "halve"),
            Self::Downsample => (wgsl::DOWNSAMPLE, "downsample"),
            Self::Copy => (wgsl::COPY, "copy"),
            Self::ToLinear => (wgsl::COPY, "copy_to_linear"),
            Self::ToSrgb => (wgsl::COPY, "copy_to_srgb"),
            Self::Composite => (wgsl::COMPOSITE, "composite"),
            Self::Blend => (wgsl::BLEND, "blend"),
            Self::ColorMatrix => (wgsl::COLOR, "color_matrix"),
            Self::Transfer => (wgsl::COLOR, "transfer"),
            Self::Blur => (wgsl::BLUR, "blur"),
            Self::Morphology => (wgsl::MORPHOLOGY, "morphology"),
            Self::Convolve => (wgsl::CONVOLVE, "convolve"),
            Self::Displace => (wgsl::DISPLACE, "displace"),
            Self::Tile => (wgsl::TILE, "tile"),
            Self::Lighting => (wgsl::LIGHTING, "lighting"),
            Self::Turbulence => (wgsl::TURBULENCE, "turbulence"),
        };
        Source { module, entry_point }
    }
}
