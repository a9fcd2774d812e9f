//! What a game can choose about a bake.

use spritekiln_core::Quality;

/// Every device has textures of this size.
const DEFAULT_PAGE_SIDE: u32 = 2048;
const MIN_PAGE_SIDE: u32 = 64;
const NO_BUDGET: u64 = u64::MAX;

/// What a bake does when the atlas would pass its memory budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverBudget {
    /// It fails with the numbers, and the last atlas stays in use.
    Fail,
    /// It bakes at the largest scale that fits, in steps of 8%. The report has both scales.
    LowerScale,
}

/// How to bake. A plain number converts into the defaults at that scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct BakeOptions {
    pub(crate) scale: f32,
    pub(crate) quality: Quality,
    pub(crate) page_side: u32,
    pub(crate) mip_levels: u32,
    pub(crate) budget: u64,
    pub(crate) over_budget: OverBudget,
}

impl BakeOptions {
    /// Bakes at this many pixels to a design unit, usually the camera's `pixels_per_unit`.
    pub fn new(scale: f32) -> Self {
        Self {
            scale,
            quality: Quality::Standard,
            page_side: DEFAULT_PAGE_SIDE,
            mip_levels: 0,
            budget: NO_BUDGET,
            over_budget: OverBudget::Fail,
        }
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
        self.page_side = side.max(MIN_PAGE_SIDE);
        self
    }

    /// Adds up to 4 mip levels, so that a sprite drawn at down to 1/2, 1/4, 1/8 or 1/16 of its size
    /// does not shimmer. They take a third more memory, and each doubles the gutter.
    pub fn mip_levels(mut self, count: u32) -> Self {
        self.mip_levels = count;
        self
    }

    /// Limits the GPU memory of the atlas. It is checked before anything is allocated.
    ///
    /// While a re-bake runs, the old atlas and the scratch memory are there too.
    pub fn budget(mut self, bytes: u64, over_budget: OverBudget) -> Self {
        self.budget = bytes;
        self.over_budget = over_budget;
        self
    }
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self::new(1.0)
    }
}

/// Lets `App` give [`BakeOptions`] a default.
pub trait BakeOptionsExt {
    /// Lowers the scale to stay within `bytes`, unless the options have a budget of their own.
    fn or_budget(self, bytes: u64) -> Self;
}

#[doc(hidden)]
impl BakeOptionsExt for BakeOptions {
    fn or_budget(self, bytes: u64) -> Self {
        let has_budget = self.budget != NO_BUDGET || self.over_budget != OverBudget::Fail;
        if has_budget { self } else { self.budget(bytes, OverBudget::LowerScale) }
    }
}

impl From<f32> for BakeOptions {
    fn from(scale: f32) -> Self {
        Self::new(scale)
    }
}
