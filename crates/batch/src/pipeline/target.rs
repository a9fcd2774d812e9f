//! Describes the render pass that sprites are drawn in.

use wgpu::{TextureFormat, TextureSampleType};

/// The attachments of the render pass that sprites are drawn in.
///
/// On a plain `Unorm` format, colours blend as they do in an art tool: 50% white over black gives 128.
/// On an `Srgb` or float format they blend in linear light, and the same gives 188.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Target {
    pub(crate) format: TextureFormat,
    pub(crate) samples: u32,
    pub(crate) depth: Option<TextureFormat>,
    pub(crate) is_linear: bool,
}

impl Target {
    /// One colour attachment of this format, with one sample and no depth.
    pub fn new(format: TextureFormat) -> Self {
        use TextureFormat::{R16Float, Rg11b10Ufloat, Rg16Float, Rgba16Float};
        // The 32-bit float formats are those that cannot be filtered.
        let is_float = matches!(format, R16Float | Rg16Float | Rgba16Float | Rg11b10Ufloat)
            || format.sample_type(None, None) == Some(TextureSampleType::Float { filterable: false });
        let is_srgb = format.remove_srgb_suffix() != format;
        Self { format, samples: 1, depth: None, is_linear: is_float || is_srgb }
    }

    /// Sets the pass's sample count.
    pub fn samples(mut self, count: u32) -> Self {
        self.samples = count;
        self
    }

    /// Sets the format of the pass's depth or stencil attachment. Sprites neither test nor write it.
    pub fn depth(mut self, format: TextureFormat) -> Self {
        self.depth = Some(format);
        self
    }

    /// Says whether the pass works in linear light, where the format alone gives the wrong idea.
    pub fn linear(mut self, is_linear: bool) -> Self {
        self.is_linear = is_linear;
        self
    }

    /// The target of what a list draws off screen. Colours blend on it as they do on this one.
    pub(crate) fn for_surfaces(self) -> Self {
        Self::new(if self.is_linear { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm })
    }
}
