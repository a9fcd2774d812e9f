//! The size of a page, its mip levels and its gutter, and how large art is cut to fit.

use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::PixelRect;

/// Pages are RGBA8.
const TEXEL_BYTES: u64 = 4;

/// What all the regions of an atlas must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AtlasFormat {
    page_side: u32,
    mip_levels: u32,
}

impl AtlasFormat {
    /// The most mip levels. Each doubles the gutter, and the bake cuts its tiles at multiples of the widest gutter.
    pub const MAX_MIP_LEVELS: u32 = 4;

    /// `mip_levels` counts the levels below the full size. The side is rounded down to a multiple of the gutter.
    pub fn new(page_side: u32, mip_levels: u32) -> Self {
        let mip_levels = mip_levels.min(Self::MAX_MIP_LEVELS);
        Self { page_side: (page_side >> mip_levels) << mip_levels, mip_levels }
    }

    /// The longest side of a page.
    pub fn page_side(self) -> u32 {
        self.page_side
    }

    /// The levels below the full size.
    pub fn mip_levels(self) -> u32 {
        self.mip_levels
    }

    /// The clear texels on each side of a sprite: one texel of the smallest level, so that smooth
    /// sampling fades its edge to nothing and never reaches a neighbour.
    pub fn gutter(self) -> u32 {
        1 << self.mip_levels
    }

    /// The memory of this many texels, with their mip levels.
    pub fn bytes(self, texels: u64) -> u64 {
        let mut bytes: u64 = 0;
        for level in 0..=self.mip_levels {
            // Each level has a quarter of the texels of the last.
            let level_texels = texels >> (2 * level);
            bytes = bytes.saturating_add(level_texels.saturating_mul(TEXEL_BYTES));
        }
        bytes
    }

    /// The most texels whose memory, with their mip levels, is within `bytes`.
    pub fn texels_in(self, bytes: u64) -> u64 {
        let block = u64::from(self.gutter()).pow(2);
        bytes / self.bytes(block) * block
    }

    /// What is drawn of a window: all but half a gutter on every side.
    pub fn quad(self, window: PixelRect) -> Rect {
        window.to_rect().expanded(Vec2::splat(self.gutter() as f32 / -2.0))
    }

    /// The window of art that paints `content`, if it were left in one piece.
    pub fn whole_piece(self, content: PixelRect) -> PixelRect {
        self.with_far_gutter(self.area_to_cut(content))
    }

    /// The windows to bake for art that paints `content`: one, unless it is larger than a page.
    ///
    /// Each is drawn half a gutter smaller on every side. Neighbours overlap by a gutter, so their quads
    /// meet on texels that both hold, and filtering shows no seam.
    pub fn pieces(self, content: PixelRect) -> impl Iterator<Item = PixelRect> {
        self.pieces_of_part(content, content).map(|(_, window)| window)
    }

    /// Those of the [pieces](Self::pieces) of `content` whose quads overlap an area.
    pub fn pieces_over(self, content: PixelRect, area: Rect) -> impl Iterator<Item = PixelRect> {
        let step = self.page_side - self.gutter();
        let all = self.area_to_cut(content);
        let area = area.intersection(content.to_rect());
        let first_quad = all.min.as_dvec2() + f64::from(self.gutter()) / 2.0;
        let in_cells = |point: Vec2| (point.as_dvec2() - first_quad) / f64::from(step);
        let cells = if area.is_empty() {
            PixelRect::default()
        } else {
            PixelRect {
                min: in_cells(area.min).floor().as_ivec2(),
                max: in_cells(area.max).ceil().as_ivec2(),
            }
        };
        let tiles = cells.tiles(1).map(move |cell| cell.scaled(step).translated(all.min).intersection(all));
        tiles.filter(|tile| !tile.is_empty()).map(move |tile| self.with_far_gutter(tile))
    }

    fn with_far_gutter(self, tile: PixelRect) -> PixelRect {
        PixelRect::new(tile.min, tile.size() + UVec2::splat(self.gutter()))
    }

    /// Those of the [pieces](Self::pieces) of `content` that a part of it needs, each with its column and row, and
    /// cut down to that part.
    pub fn pieces_of_part(
        self,
        content: PixelRect,
        part: PixelRect,
    ) -> impl Iterator<Item = (IVec2, PixelRect)> {
        let step = self.page_side - self.gutter();
        let origin = self.area_to_cut(content).min;
        let needed = self.area_to_cut(part);
        let cells = if needed.is_empty() {
            needed
        } else {
            PixelRect {
                min: (needed.min - origin) / step as i32,
                max: (needed.max - 1 - origin) / step as i32 + 1,
            }
        };
        cells.tiles(1).map(move |cell| {
            let tile = cell.scaled(step).translated(origin).intersection(needed);
            (cell.min, self.with_far_gutter(tile))
        })
    }

    /// The content, grown to whole gutters and by one more at the top and left. Each piece adds the gutter at its
    /// own bottom and right.
    fn area_to_cut(self, content: PixelRect) -> PixelRect {
        if content.is_empty() {
            return PixelRect::default();
        }
        let gutter = IVec2::splat(self.gutter() as i32);
        PixelRect {
            min: (content.min.div_euclid(gutter) - 1) * gutter,
            max: (content.max + gutter - 1).div_euclid(gutter) * gutter,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quads_of_the_pieces_cover_the_art_once() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let format = AtlasFormat::new(130, random.u32(0..5));
            let content =
                PixelRect::new(IVec2::new(-41, 7), UVec2::new(random.u32(1..700), random.u32(1..700)));
            let gutter = format.gutter();
            let mut covered = 0.0;
            for window in format.pieces(content) {
                assert!(window.size().max_element() <= 130);
                assert_eq!((window.min % gutter as i32, window.size() % gutter), (IVec2::ZERO, UVec2::ZERO));
                covered += format.quad(window).intersection(content.to_rect()).size().element_product();
            }
            assert_eq!(covered, content.area() as f32);
        }
        assert_eq!(AtlasFormat::new(128, 2).pieces(PixelRect::default()).count(), 0);
    }
}
