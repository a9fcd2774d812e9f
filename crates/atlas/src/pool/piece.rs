//! One rectangle of texels in the atlas.

use glam::{IVec2, UVec2};
use spritekiln_core::internal::PixelRect;

use crate::art::grid::TexelGrid;
use crate::art::source::{ArtKey, SourceArt};
use crate::packing::allocator::Slot;
use crate::packing::format::AtlasFormat;

/// Names a piece of a pool. No id is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PieceId(pub(super) u64);

#[cfg(test)]
impl PieceId {
    pub(crate) fn numbered(number: u64) -> Self {
        Self(number)
    }
}

/// Which texels of which art.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceKey {
    /// The art.
    pub art: ArtKey,
    /// The grid of the copy that it is a piece of.
    pub grid: TexelGrid,
    /// The texels on that grid, gutter included.
    pub window: PixelRect,
    /// Whether the copy is cut into cells that are smaller than a page.
    pub is_cell: bool,
}

impl PieceKey {
    pub(crate) fn has_same_texels(&self, other: &Self) -> bool {
        self.window == other.window && self.art == other.art && self.grid == other.grid
    }

    /// The work of baking it, in pixels that the GPU draws.
    pub(crate) fn pixels(&self) -> u64 {
        self.window.area() * self.grid.pixels_per_texel()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PieceKind {
    Sprite,
    Glyph,
    MapChunk,
}

impl PieceKind {
    pub fn of(art: &SourceArt) -> Self {
        if art.is_glyph() { Self::Glyph } else { Self::Sprite }
    }
}

#[derive(Debug)]
pub(crate) struct Piece {
    pub key: PieceKey,
    pub kind: PieceKind,
    pub slot: Slot,
    pub(super) is_ready: bool,
    /// Whether it is to be freed once nothing holds it.
    pub(super) is_discarded: bool,
    pub(super) holds: u32,
    /// The frame in which it was baked or last released.
    pub(super) last_needed: u64,
}

impl Piece {
    pub(super) fn reserved(key: PieceKey, kind: PieceKind, slot: Slot) -> Self {
        Self { key, kind, slot, is_ready: false, is_discarded: false, holds: 0, last_needed: 0 }
    }

    pub fn region(&self, format: AtlasFormat) -> AtlasRegion {
        let gutter = format.gutter();
        AtlasRegion {
            page: self.slot.page,
            position: self.slot.rect.min.as_uvec2() + gutter,
            size: self.key.window.size() - 2 * gutter,
            offset: self.key.window.min + gutter as i32,
            scale: self.key.grid.scale.max_element(),
        }
    }
}

/// Where a sprite's texels are, without their gutter. Large art has several.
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
