use spritekiln_core::Quality;

/// How to bake. A plain number converts into the defaults at that scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BakeOptions {
    pub(crate) scale: f32,
    pub(crate) quality: Quality,
    pub(crate) page_side: u32,
}

impl BakeOptions {
    /// Bakes at this many pixels to a design unit, usually the camera's `pixels_per_unit`.
    pub fn new(scale: f32) -> Self {
        Self { scale, quality: Quality::Standard, page_side: 2048 }
    }

    /// Sets the scale, and keeps the rest.
    pub fn scale(mut self, scale: f32) -> Self {
        self.scale = scale;
        self
    }

    /// Sets how finely edges are sampled.
    pub fn quality(mut self, quality: Quality) -> Self {
        self.quality = quality;
        self
    }

    /// Sets the longest side of a page: 2048 by default, at least 64, and at most the device's limit.
    pub fn page_size(mut self, side: u32) -> Self {
        self.page_side = side.max(64);
        self
    }
}

impl From<f32> for BakeOptions {
    fn from(scale: f32) -> Self {
        Self::new(scale)
    }
}
