use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Rect, Sampling, SpriteId};

use crate::internal::{AtlasFormat, RegionParameters, Slot, SpriteMetrics};

/// One quad of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// The baked pixels, on the sprite's grid, gutter included.
    pub window: PixelRect,
    /// Pixels to a design unit.
    pub scale: f32,
    /// Where they are.
    pub slot: Slot,
}

/// Where a sprite's texels are, without their gutter. Art larger than a page has several.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AtlasRegion {
    /// Which page.
    pub page: u32,
    /// Its top left in that page.
    pub position: UVec2,
    /// Its width and height.
    pub size: UVec2,
    /// Its top left from the sprite's pivot, in texels.
    pub offset: IVec2,
    /// Texels to a design unit.
    pub scale: f32,
}

/// What the batch needs to know of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    id: SpriteId,
    /// What an instance holds for its first quad.
    pub first_handle: u32,
    /// Its number of quads.
    pub count: u32,
    /// Its own sampling.
    pub sampling: Sampling,
}

impl Row {
    fn range(&self) -> std::ops::Range<usize> {
        let start = (self.first_handle % (1 << RegionTable::PAGE_SHIFT)) as usize;
        start..start + self.count as usize
    }
}

/// The part of a [`RegionTable`] that threads can share on every platform.
#[derive(Clone, Copy, Debug)]
pub struct Rows<'a>(&'a [Option<Row>]);

impl<'a> Rows<'a> {
    /// `None` if the sprite is not baked.
    #[inline]
    pub fn get(self, id: SpriteId) -> Option<&'a Row> {
        self.0.get(id.index())?.as_ref().filter(|row| row.id == id)
    }
}

/// From a sprite's id to its regions. The vertex shader looks up the rest in a texture.
#[derive(Debug)]
pub struct RegionTable {
    rows: Vec<Option<Row>>,
    handles: Vec<u32>,
    regions: Vec<AtlasRegion>,
    view: wgpu::TextureView,
}

impl RegionTable {
    /// A handle holds a region's number, and its page this many bits up. The shaders know this too.
    pub const PAGE_SHIFT: u32 = 20;
    /// The most regions that a table of 2048 rows holds.
    pub const MAX_REGIONS: usize = 1 << 18;
    /// The most pages that an instance can address.
    pub const MAX_PAGES: u32 = 1 << 11;

    /// Uploads the regions of these sprites.
    pub fn new<'a>(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        format: AtlasFormat,
        sprites: impl IntoIterator<Item = (SpriteId, SpriteMetrics, &'a [Region])>,
    ) -> Self {
        let (mut rows, mut handles, mut entries) = (Vec::new(), Vec::new(), Vec::new());
        let (mut placed, gutter) = (Vec::new(), format.gutter());
        let quad = |region: &Region| region.window.to_rect().expanded(Vec2::splat(gutter as f32 / -2.0));
        for (id, metrics, regions) in sprites {
            let (start, whole) = (handles.len(), regions.iter().map(quad).fold(Rect::EMPTY, Rect::union));
            for region in regions {
                handles.push(handles.len() as u32 | region.slot.page << Self::PAGE_SHIFT);
                let grid_to_page = (region.slot.rect.min - region.window.min).as_vec2();
                entries.push(RegionParameters::new(
                    metrics,
                    Vec2::splat(region.scale),
                    [quad(region), whole],
                    grid_to_page,
                ));
                placed.push(AtlasRegion {
                    page: region.slot.page,
                    position: region.slot.rect.min.as_uvec2() + gutter,
                    size: region.window.size() - 2 * gutter,
                    offset: region.window.min + gutter as i32,
                    scale: region.scale,
                });
            }
            let (first_handle, count) = (handles.get(start).copied().unwrap_or(0), regions.len() as u32);
            rows.resize(rows.len().max(id.index() + 1), None);
            rows[id.index()] = Some(Row { id, first_handle, count, sampling: metrics.sampling });
        }
        Self { rows, handles, regions: placed, view: RegionParameters::upload(device, queue, entries) }
    }

    /// A row for each baked sprite.
    #[inline]
    pub fn rows(&self) -> Rows<'_> {
        Rows(&self.rows)
    }

    /// What an instance holds for each quad of a sprite.
    pub fn handles(&self, row: &Row) -> &[u32] {
        &self.handles[row.range()]
    }

    /// The regions of a sprite. There are none if it is not baked.
    pub fn regions(&self, id: SpriteId) -> &[AtlasRegion] {
        self.rows().get(id).map_or(&[], |row| &self.regions[row.range()])
    }

    /// The texture that the vertex shader reads.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }
}
