//! Where the frames of some art lie on the pages of its sheet.

use spritekiln::Rect;
use spritekiln::glam::{UVec2, Vec2};

/// The frames of a clip share pages of this size, so that Bevy can batch its players.
const PAGE_SIDE: u32 = 2048;
/// Clear texels around each frame. They keep its neighbours out of the filter, and let a turned sprite's edge fade out.
const MARGIN: u32 = 1;
/// Bounds that pass a texel's edge by less than this pass it only by rounding.
const SLACK: f32 = 1e-3;
const TEXEL_BYTES: u64 = 4;

/// What lies on the corner of a texel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Grid {
    /// The pivot, since that is what places a sprite.
    Pivot,
    /// The top left of the bounds, since that is what places a node.
    #[cfg_attr(not(feature = "ui"), allow(dead_code))]
    Corner,
}

/// A sheet is all the frames of some art at one scale, each in a cell of the same size.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub scale: f32,
    grid: Grid,
    /// The point of the art that lies on the corner of a texel.
    pub origin: Vec2,
    /// The texels from a cell's top left to the origin.
    pub origin_in_cell: Vec2,
    pub cell_size: UVec2,
    frame_count: u32,
    columns: u32,
    rows: u32,
}

impl Layout {
    pub fn new(bounds: Rect, frame_count: usize, grid: Grid, scale: f32, max_side: u32) -> Self {
        let origin = if grid == Grid::Corner { bounds.min } else { Vec2::ZERO };
        let min = ((bounds.min - origin) * scale + SLACK).floor() - MARGIN as f32;
        let max = ((bounds.max - origin) * scale - SLACK).ceil() + MARGIN as f32;
        let cell_size = (max - min).as_uvec2().max(UVec2::splat(2 * MARGIN + 1));
        let most_cells = (UVec2::splat(PAGE_SIDE.min(max_side)) / cell_size).max(UVec2::ONE);
        let frame_count = frame_count as u32;
        let columns = most_cells.x.min(frame_count);
        Self {
            scale,
            grid,
            origin,
            origin_in_cell: -min,
            cell_size,
            frame_count,
            columns,
            rows: most_cells.y,
        }
    }

    /// The largest scale at which a cell surely has no side over this.
    pub fn max_scale(bounds: Rect, max_side: u32) -> f32 {
        max_side.saturating_sub(2 * MARGIN + 2).max(1) as f32 / bounds.size().max_element()
    }

    /// The part of the art that a cell holds.
    pub fn area(&self) -> Rect {
        Rect::new(self.origin - self.origin_in_cell / self.scale, self.cell_size.as_vec2() / self.scale)
    }

    pub fn page_count(&self) -> u32 {
        self.frame_count.div_ceil(self.columns * self.rows)
    }

    pub fn frames_on(&self, page: u32) -> std::ops::Range<u32> {
        let first = page * self.columns * self.rows;
        first..(first + self.columns * self.rows).min(self.frame_count)
    }

    pub fn page_size(&self, page: u32) -> UVec2 {
        let cell_count = self.frames_on(page).len() as u32;
        self.cell_size * UVec2::new(cell_count.min(self.columns), cell_count.div_ceil(self.columns))
    }

    pub fn bytes(&self) -> u64 {
        let texels = |page: u32| self.page_size(page).as_u64vec2().element_product();
        let last = self.page_count() - 1;
        (u64::from(last) * texels(0) + texels(last)) * TEXEL_BYTES
    }

    /// A frame's page, and its cell there. After a reload a frame can be past the last one.
    pub fn cell(&self, frame: u32) -> (u32, Rect) {
        let frame = frame.min(self.frame_count - 1);
        let place = UVec2::new(frame % self.columns, frame / self.columns % self.rows);
        let cell = Rect::new((place * self.cell_size).as_vec2(), self.cell_size.as_vec2());
        (frame / (self.columns * self.rows), cell)
    }

    /// The part of a cell that Bevy draws. A node's box is that of the art, so it has no room for the margin.
    pub fn drawn_part(&self, cell: Rect) -> Rect {
        if self.grid == Grid::Corner { cell.expanded([-(MARGIN as f32); 2]) } else { cell }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_hold_the_art_and_lie_apart_on_their_pages() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..300 {
            let mut number = |most: f32| random.f32() * most + 0.01;
            let bounds =
                Rect::new([number(200.0) - 100.0, number(200.0) - 100.0], [number(300.0), number(300.0)]);
            let scale = number(8.0).min(Layout::max_scale(bounds, 1024));
            let grid = random.choice([Grid::Pivot, Grid::Corner]).unwrap();
            let frame_count = random.u32(1..40);
            let layout = Layout::new(bounds, frame_count as usize, grid, scale, 1024);
            assert!(layout.area().encloses(bounds.expanded([0.99 / scale; 2])), "{layout:?}");

            let mut bytes = 0;
            for page in 0..layout.page_count() {
                let size = layout.page_size(page);
                assert!(size.max_element() <= 1024, "{layout:?}");
                bytes += u64::from(size.x * size.y * 4);
                let cells = Vec::from_iter(layout.frames_on(page).map(|frame| layout.cell(frame)));
                for (index, (cell_page, cell)) in cells.iter().enumerate() {
                    assert_eq!(*cell_page, page);
                    assert!(Rect::new([0.0; 2], size.as_vec2()).encloses(*cell));
                    assert!(
                        cells[..index].iter().all(|(_, other)| !other.expanded([-0.5; 2]).overlaps(*cell))
                    );
                }
            }
            assert_eq!(layout.frames_on(layout.page_count() - 1).end, frame_count);
            assert_eq!(layout.bytes(), bytes);
        }
    }
}
