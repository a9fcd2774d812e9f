//! Decides where each sprite goes, before anything is allocated.

use glam::{Affine2, UVec2, Vec2};
use spritekiln_atlas::{Layout, Slot, Table, pieces};
use spritekiln_core::{Error, Library, PixelRect, Result};

use crate::BakeOptions;

/// What an atlas takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AtlasSize {
    /// The number of pages.
    pub pages: u32,
    /// The size of each.
    pub page_size: UVec2,
    /// Their GPU memory.
    pub bytes: u64,
}

impl BakeOptions {
    /// Finds what baking a library would take, with no GPU.
    ///
    /// # Errors
    /// The scale is not valid, or no device could hold the art.
    pub fn measure(&self, library: &Library) -> Result<AtlasSize> {
        let Packing { layout, bytes, .. } = Packing::new(library, *self, &wgpu::Limits::default())?;
        Ok(AtlasSize { pages: layout.page_count(), page_size: layout.page_size(), bytes })
    }
}

pub(crate) struct Packing {
    pub measured: Vec<(Affine2, PixelRect)>,
    pub windows: Vec<Vec<PixelRect>>,
    pub sizes: Vec<UVec2>,
    pub layout: Layout,
    pub slots: Vec<Slot>,
    pub bytes: u64,
}

impl Packing {
    pub fn new(library: &Library, options: BakeOptions, limits: &wgpu::Limits) -> Result<Self> {
        let BakeOptions { scale, page_side, .. } = options;
        if !(scale.is_finite() && scale > 0.0) {
            return Err(Error::InvalidScale { scale });
        }
        let page_side = page_side.min(limits.max_texture_dimension_2d);
        let allowed = u64::from(page_side).pow(2)
            * 4
            * u64::from(limits.max_texture_array_layers.min(Table::MAX_PAGES));

        let measured: Vec<(Affine2, PixelRect)> = library
            .sprites()
            .map(|(_, _, asset)| {
                let transform =
                    Affine2::from_scale(Vec2::splat(scale)) * Affine2::from_translation(-asset.origin());
                (transform, PixelRect::covering(asset.drawing().bounds().transformed(transform)))
            })
            .collect();
        let needed =
            measured.iter().fold(0, |bytes: u64, (_, content)| bytes.saturating_add(content.area() * 4));
        if needed > allowed {
            return Err(Error::OverBudget { needed, allowed });
        }
        let windows: Vec<Vec<PixelRect>> =
            measured.iter().map(|(_, content)| pieces(*content, page_side).collect()).collect();
        let sizes: Vec<UVec2> = windows.iter().flatten().map(|window| window.size()).collect();
        let (layout, slots) = Layout::pack(&sizes, page_side);
        let bytes = u64::from(layout.page_size().element_product()) * 4 * u64::from(layout.page_count());
        if bytes > allowed || sizes.len() > Table::MAX_REGIONS {
            return Err(Error::OverBudget { needed: bytes, allowed });
        }
        Ok(Self { measured, windows, sizes, layout, slots, bytes })
    }
}
