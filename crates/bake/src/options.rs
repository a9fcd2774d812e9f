//! What a game can choose about a bake.

use spritekiln_atlas::internal::{AtlasFormat, Pages, Settings};
use spritekiln_core::{Error, Quality, Result};

/// Every device has textures of this size.
const DEFAULT_PAGE_SIDE: u32 = 2048;
const MIN_PAGE_SIDE: u32 = 64;
const NO_BUDGET: u64 = u64::MAX;

/// What happens when all the loaded art, at the bake's scale, would pass the memory budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OverBudget {
    /// The bake fails with the numbers, and the last atlas stays in use. `App` and `keep_baked` fail too, and to
    /// know when, they measure the whole library after each change.
    Fail,
    /// A whole bake takes the largest scale that fits, in steps of 8%, and its report has both scales. `App` and
    /// `keep_baked` need room only for what is in sight, and draw the largest things softer if even that is too much.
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

    /// Limits the GPU memory of the atlas, which holds sprites, glyphs and the chunks of cached maps.
    ///
    /// With no budget, a whole bake has no limit, and `App` and `keep_baked` take one from the size of the surface:
    /// 96 MiB at 1920 x 1080. Scratch memory is not counted, and nor are old pages while new ones are filled.
    pub fn budget(mut self, bytes: u64, over_budget: OverBudget) -> Self {
        self.budget = bytes;
        self.over_budget = over_budget;
        self
    }

    pub(crate) fn check_scale(&self) -> Result<()> {
        let is_valid = self.scale.is_finite() && self.scale > 0.0;
        if is_valid { Ok(()) } else { Err(Error::InvalidScale { scale: self.scale }) }
    }

    /// Whether a library that does not fit the budget as a whole is an error.
    pub(crate) fn is_strict(&self) -> bool {
        self.budget != NO_BUDGET && self.over_budget == OverBudget::Fail
    }
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self::new(1.0)
    }
}

/// Turns [`BakeOptions`] into what residency takes.
pub trait BakeOptionsExt {
    /// The options, within the limits of a device.
    fn settings(&self, limits: &wgpu::Limits) -> Settings;
}

#[doc(hidden)]
impl BakeOptionsExt for BakeOptions {
    fn settings(&self, limits: &wgpu::Limits) -> Settings {
        Settings {
            scale: self.scale,
            quality: self.quality,
            format: AtlasFormat::new(self.page_side.min(limits.max_texture_dimension_2d), self.mip_levels),
            max_pages: limits.max_texture_array_layers.min(Pages::MAX_COUNT),
            budget: (self.budget != NO_BUDGET).then_some(self.budget),
        }
    }
}

impl From<f32> for BakeOptions {
    fn from(scale: f32) -> Self {
        Self::new(scale)
    }
}
