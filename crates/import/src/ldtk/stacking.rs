//! Spreads a list of tiles that overlap over layers that hold one tile in each cell.

use std::collections::HashMap;

use glam::IVec2;

/// When a tile is drawn: layer by layer, and then row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct DrawOrder {
    depth: u32,
    row: i32,
    column: i32,
}

/// Gives each tile the lowest layer in which it is drawn after the earlier tiles that are near it.
pub(super) struct Stacking {
    /// The side of the square that a tile and its cell fit in.
    side: i32,
    /// The last tile to be drawn in each bucket. Buckets are squares of that side, so a tile touches at most four.
    last_drawn: HashMap<IVec2, DrawOrder>,
}

impl Stacking {
    pub fn new(side: i32) -> Self {
        Self { side, last_drawn: HashMap::new() }
    }

    /// Adds a tile on top, and gives its layer. `corner` is the top left of its square.
    pub fn push(&mut self, cell: IVec2, corner: IVec2) -> u32 {
        let first = corner.div_euclid(IVec2::splat(self.side));
        let last = (corner + self.side - 1).div_euclid(IVec2::splat(self.side));
        let buckets = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));

        let mut order = DrawOrder { depth: 0, row: cell.y, column: cell.x };
        if let Some(&under) = buckets.clone().filter_map(|bucket| self.last_drawn.get(&bucket)).max() {
            order.depth = under.depth;
            if order <= under {
                order.depth += 1;
            }
        }
        self.last_drawn.extend(buckets.map(|bucket| (bucket, order)));
        order.depth
    }
}
