//! Cuts large art into cells, so that only those in view need be baked.

use glam::Vec2;
use spritekiln_core::Rect;
use spritekiln_core::internal::PixelRect;

use crate::packing::format::AtlasFormat;

/// A smaller cell would be mostly gutter.
const MIN_CELL_GUTTERS: u32 = 4;
const MIN_CELL_SIDE: u32 = 16;

/// When art is cut, and into what. Sides are in texels, gutters included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cut {
    /// Art that is no longer than this stays in one piece.
    whole_side: u32,
    /// A format whose pages are the cells.
    cells: AtlasFormat,
}

impl Cut {
    pub fn new(whole_side: u32, cell_side: u32, format: AtlasFormat) -> Self {
        let cell_side = cell_side.max(MIN_CELL_SIDE).max(MIN_CELL_GUTTERS * format.gutter());
        Self {
            whole_side: whole_side.max(cell_side),
            cells: AtlasFormat::new(cell_side, format.mip_levels()),
        }
    }

    /// The cut for art that is baked at half the scale, this many times over.
    pub fn halved(self, times: u32) -> Self {
        let halve = |side: u32| side.checked_shr(times).unwrap_or(0);
        Self::new(halve(self.whole_side), halve(self.cell_side()), self.cells)
    }

    pub fn cell_side(self) -> u32 {
        self.cells.page_side()
    }

    pub fn keeps_whole(self, content: PixelRect) -> bool {
        self.cells.whole_piece(content).size().max_element() <= self.whole_side
    }

    /// The windows that some areas of art need, row by row. All are in texels.
    pub fn windows(self, content: PixelRect, areas: impl Iterator<Item = Rect>) -> Vec<PixelRect> {
        let mut windows = Vec::new();
        for area in areas {
            if self.keeps_whole(content) {
                return vec![self.cells.whole_piece(content)];
            }
            windows.extend(self.cells.pieces_over(content, area));
        }
        windows.sort_by_key(|window| [window.min.y, window.min.x]);
        windows.dedup();
        windows
    }

    /// About how many texels those windows have. It depends on the areas' sizes and not on their places, so it
    /// holds still while a view pans.
    pub fn estimate(self, content: PixelRect, areas: impl Iterator<Item = Rect>) -> u64 {
        let whole = self.cells.whole_piece(content);
        if self.keeps_whole(content) {
            return whole.area();
        }
        let cell = Vec2::splat(self.cell_side() as f32);
        let texels: f32 =
            areas.map(|area| (area.size() + cell).min(whole.size().as_vec2()).element_product()).sum();
        whole.area().min(texels as u64)
    }
}

#[cfg(test)]
mod tests {
    use glam::{IVec2, UVec2};

    use super::*;

    #[test]
    fn the_cells_cover_an_area_once_and_each_is_needed() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..300 {
            let format = AtlasFormat::new(2048, random.u32(..5));
            let cut = Cut::new(256, 128, format);
            let content = PixelRect::new(IVec2::new(-4001, 77), UVec2::new(9000, random.u32(1..3000)));
            let mut number = |most: u32| random.u32(..most * 4) as f32 / 4.0;
            let corner = content.min.as_vec2() + Vec2::new(number(9000), number(content.size().y));
            let area =
                Rect::new(corner, [1.0 + number(700), 1.0 + number(700)]).intersection(content.to_rect());

            let mut covered = 0.0;
            for window in cut.windows(content, [area, area].into_iter()) {
                let shown = format.quad(window).intersection(area).size().element_product();
                assert!(shown > 0.0 && window.size().max_element() <= 128);
                covered += f64::from(shown);
            }
            assert!((covered / f64::from(area.size().element_product()) - 1.0).abs() < 1e-6);
        }
    }
}
