//! The table from a sprite's id to its regions.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Rect, Sampling, SpriteId};

use super::metrics::SpriteMetrics;
use super::parameters::{Piece, REGIONS_PER_ROW, RegionParameters};
use crate::gpu::context::GpuContext;
use crate::gpu::data_texture::MAX_DATA_ROWS;
use crate::packing::allocator::Slot;
use crate::packing::format::AtlasFormat;

/// What a [`RegionTable`] is told of one sprite.
#[derive(Clone, Copy, Debug)]
pub struct BakedSprite<'a> {
    /// The id that it is looked up by.
    pub id: SpriteId,
    /// All that is known of it besides its texels.
    pub metrics: SpriteMetrics,
    /// Its quads. Empty art has none.
    pub regions: &'a [Region],
}

/// One quad of a sprite.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// The baked pixels, on the sprite's grid, gutter included.
    pub window: PixelRect,
    /// Pixels to a design unit.
    pub scale: f32,
    /// Where the pixels are in the pages.
    pub slot: Slot,
}

impl Region {
    /// What is drawn of the window: all but half a gutter on every side.
    fn quad(&self, gutter: u32) -> Rect {
        self.window.to_rect().expanded(Vec2::splat(gutter as f32 / -2.0))
    }

    fn without_gutter(&self, gutter: u32) -> AtlasRegion {
        AtlasRegion {
            page: self.slot.page,
            position: self.slot.rect.min.as_uvec2() + gutter,
            size: self.window.size() - 2 * gutter,
            offset: self.window.min + gutter as i32,
            scale: self.scale,
        }
    }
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
pub struct SpriteRow {
    id: SpriteId,
    /// The index of the sprite's first region in the table. Its other regions follow that one.
    pub first_region: u32,
    /// The number of regions, which is the number of quads. Empty art has none.
    pub region_count: u32,
    /// The page of the first region. Most sprites have no other, so drawing them reads only the row.
    pub first_page: u16,
    /// The art's own sampling.
    pub sampling: Sampling,
}

impl SpriteRow {
    #[inline]
    fn region_range(&self) -> Range<usize> {
        let start = self.first_region as usize;
        start..start + self.region_count as usize
    }
}

/// The rows of a [`RegionTable`]. On the web a table cannot be shared among threads, but its rows can.
#[derive(Clone, Copy, Debug)]
pub struct SpriteRows<'a>(&'a [Option<SpriteRow>]);

impl<'a> SpriteRows<'a> {
    /// The row of a sprite, if the sprite is baked.
    #[inline]
    pub fn get(self, id: SpriteId) -> Option<&'a SpriteRow> {
        self.0.get(id.index())?.as_ref().filter(|row| row.id == id)
    }
}

/// From a sprite's id to its regions. The vertex shader looks up each region's parameters in a texture.
#[derive(Debug)]
pub struct RegionTable {
    /// Indexed by [`SpriteId::index`].
    rows: Vec<Option<SpriteRow>>,
    regions: Vec<AtlasRegion>,
    view: wgpu::TextureView,
}

impl RegionTable {
    /// The most regions that the table's texture holds.
    pub const MAX_REGIONS: usize = MAX_DATA_ROWS * REGIONS_PER_ROW;
    /// The most pages of an atlas. The batch checks that an instance can address them all.
    pub const MAX_PAGES: u32 = 1 << 11;

    /// Uploads the regions of these sprites.
    pub fn new<'a>(
        gpu: &GpuContext,
        format: AtlasFormat,
        sprites: impl IntoIterator<Item = BakedSprite<'a>>,
    ) -> Self {
        let gutter = format.gutter();
        let mut rows = Vec::new();
        let mut regions = Vec::new();
        let mut parameters = Vec::new();
        for BakedSprite { id, metrics, regions: sprite_regions } in sprites {
            if rows.len() <= id.index() {
                rows.resize(id.index() + 1, None);
            }
            rows[id.index()] = Some(SpriteRow {
                id,
                first_region: regions.len() as u32,
                region_count: sprite_regions.len() as u32,
                first_page: sprite_regions.first().map_or(0, |region| region.slot.page as u16),
                sampling: metrics.sampling,
            });

            let all_quads =
                sprite_regions.iter().map(|region| region.quad(gutter)).fold(Rect::EMPTY, Rect::union);
            for region in sprite_regions {
                let piece = Piece {
                    quad: region.quad(gutter),
                    all_quads,
                    grid_to_page: (region.slot.rect.min - region.window.min).as_vec2(),
                    texels_per_unit: Vec2::splat(region.scale),
                };
                parameters.push(RegionParameters::new(metrics, piece));
                regions.push(region.without_gutter(gutter));
            }
        }
        let view = RegionParameters::upload(gpu, "spritekiln atlas region table", parameters);
        Self { rows, regions, view }
    }

    /// A row for each baked sprite.
    #[inline]
    pub fn rows(&self) -> SpriteRows<'_> {
        SpriteRows(&self.rows)
    }

    /// The regions of a row of this table.
    #[inline]
    pub fn regions_of(&self, row: &SpriteRow) -> &[AtlasRegion] {
        &self.regions[row.region_range()]
    }

    /// The regions of a sprite. There are none if it is not baked.
    pub fn regions(&self, id: SpriteId) -> &[AtlasRegion] {
        self.rows().get(id).map_or(&[], |row| self.regions_of(row))
    }

    /// The texture that the vertex shader reads.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }
}

const _: () = assert!(RegionTable::MAX_PAGES <= 1 << u16::BITS, "a row holds its page in a u16");
