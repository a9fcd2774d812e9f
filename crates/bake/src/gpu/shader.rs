//! The list of the bake's shaders.

use spritekiln_shaders::bake as wgsl;
use spritekiln_tessellate::Kernel;

/// A fragment shader and the way that it writes. Each has a pipeline of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shader {
    pub module: Module,
    pub entry_point: &'static str,
    pub output: Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Output {
    /// It blends over a multisampled target.
    Blended,
    /// It covers a multisampled target with an opaque colour, and so need not read it.
    Opaque,
    /// It replaces the pixels of a target with one sample.
    SingleSample,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Module {
    Solid,
    Gradient,
    Layer,
    Image,
    FilterResult,
    Downsample,
    Composite,
    Color,
    Blur,
    Morphology,
    Convolve,
    Displace,
    Tile,
    Lighting,
    Turbulence,
}

impl Shader {
    pub const SOLID: Self = Self::blended(Module::Solid, "solid");
    pub const OPAQUE_SOLID: Self = Self { output: Output::Opaque, ..Self::SOLID };
    pub const LINEAR_GRADIENT: Self = Self::blended(Module::Gradient, "linear_gradient");
    pub const RADIAL_GRADIENT: Self = Self::blended(Module::Gradient, "radial_gradient");
    pub const LAYER: Self = Self::blended(Module::Layer, "layer");
    pub const MASKED_LAYER: Self = Self::blended(Module::Layer, "masked");
    pub const BLENDED_LAYER: Self = Self::blended(Module::Layer, "blended");
    pub const IMAGE: Self = Self::blended(Module::Image, "image");
    pub const FILTER_RESULT: Self = Self::blended(Module::FilterResult, "filter_result");
    pub const DOWNSAMPLE: Self = Self::single_sample(Module::Downsample, "downsample");
    pub const DOWNSAMPLE_UNROLLED: Self = Self::single_sample(Module::Downsample, "downsample_unrolled");

    pub fn of_kernel(kernel: &Kernel) -> Self {
        match kernel {
            Kernel::Composite(_) => Self::single_sample(Module::Composite, "composite"),
            Kernel::Blend(_) => Self::single_sample(Module::Composite, "blend"),
            Kernel::ColorMatrix(_) => Self::single_sample(Module::Color, "color_matrix"),
            Kernel::Transfer(_) => Self::single_sample(Module::Color, "transfer"),
            Kernel::Blur(_) => Self::single_sample(Module::Blur, "blur"),
            Kernel::Morphology(_) => Self::single_sample(Module::Morphology, "morphology"),
            Kernel::Convolve(..) => Self::single_sample(Module::Convolve, "convolve"),
            Kernel::Displace(_) => Self::single_sample(Module::Displace, "displace"),
            Kernel::Tile(_) => Self::single_sample(Module::Tile, "tile"),
            Kernel::Lighting(_) => Self::single_sample(Module::Lighting, "lighting"),
            Kernel::Turbulence(..) => Self::single_sample(Module::Turbulence, "turbulence"),
        }
    }

    const fn blended(module: Module, entry_point: &'static str) -> Self {
        Self { module, entry_point, output: Output::Blended }
    }

    const fn single_sample(module: Module, entry_point: &'static str) -> Self {
        Self { module, entry_point, output: Output::SingleSample }
    }
}

impl Module {
    pub fn source(self) -> &'static str {
        match self {
            Self::Solid => wgsl::SOLID,
            Self::Gradient => wgsl::GRADIENT,
            Self::Layer => wgsl::LAYER,
            Self::Image => wgsl::IMAGE,
            Self::FilterResult => wgsl::FILTER_RESULT,
            Self::Downsample => wgsl::DOWNSAMPLE,
            Self::Composite => wgsl::COMPOSITE,
            Self::Color => wgsl::COLOR,
            Self::Blur => wgsl::BLUR,
            Self::Morphology => wgsl::MORPHOLOGY,
            Self::Convolve => wgsl::CONVOLVE,
            Self::Displace => wgsl::DISPLACE,
            Self::Tile => wgsl::TILE,
            Self::Lighting => wgsl::LIGHTING,
            Self::Turbulence => wgsl::TURBULENCE,
        }
    }
}
