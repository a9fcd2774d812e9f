//! What a box meets on a map.

use glam::{Affine2, IVec2, Vec2};
use spritekiln_core::{HitShape, Rect};

use super::{Cell, TileMap};

/// A box stops this far short of a wall, so that rounding never leaves it inside.
const SKIN: f32 = 1.0 / 64.0;

impl TileMap {
    /// The cells with tiles whose outlines overlap an area of the world. Parallax plays no part.
    pub fn touching(&self, layer: usize, area: Rect) -> impl Iterator<Item = (IVec2, Cell)> {
        let area = area.translated(-self.offset(layer));
        let near = self
            .layers
            .get(layer)
            .into_iter()
            .flat_map(move |layer| layer.cells.within(self.layout.cells_around(area)));
        near.filter(move |(cell, _)| self.layout.cell_shape(*cell).overlaps(&HitShape::Rect(area)))
    }

    /// The collision shapes of the tile in a cell, flipped as it is, in the world.
    pub fn hit_shapes(&self, layer: usize, cell: impl Into<IVec2>) -> impl Iterator<Item = HitShape> {
        let cell = cell.into();
        let held = self.get(layer, cell).and_then(|content| Some((content, self.tile(content.tile())?)));
        held.into_iter().flat_map(move |(content, tile)| {
            let to_world = Affine2::from_translation(self.offset(layer))
                * self.pose(cell, content, tile)
                * Affine2::from_translation(tile.size / -2.0);
            tile.areas().map(move |shape| shape.transformed(to_world))
        })
    }

    /// Whether an area of the world overlaps the collision shapes of a layer's tiles. A tile with none is solid all over.
    pub fn blocks(&self, layer: usize, area: Rect) -> bool {
        self.touching(layer, area).any(|(cell, _)| {
            let mut shapes = self.hit_shapes(layer, cell).peekable();
            shapes.peek().is_none() || shapes.any(|shape| shape.overlaps(&area.into()))
        })
    }

    /// How much of a motion a box can make before a layer [blocks](Self::blocks) it: first along x, then along y.
    /// An axis that is free gives its part back unchanged. However fast, the box passes through nothing.
    pub fn slide(&self, layer: usize, mut body: Rect, motion: impl Into<Vec2>) -> Vec2 {
        let motion = Some(motion.into()).filter(|motion| motion.is_finite()).unwrap_or_default();
        let steps = Vec2::AXES.map(|axis| {
            let (step, length) = (axis * motion.signum(), axis.dot(motion).abs());
            let is_free = |distance: f32| !self.blocks(layer, body.union(body.translated(step * distance)));
            let mut free = length;
            if !is_free(length) {
                // Each round halves the doubt, down to the precision of a float.
                let add_half = |free: f32, round: i32| {
                    Some(free + length * 0.5f32.powi(round))
                        .filter(|further| is_free(*further))
                        .unwrap_or(free)
                };
                free = ((1..=24).fold(0.0, add_half) - SKIN).max(0.0);
            }
            body = body.translated(step * free);
            step * free
        });
        steps[0] + steps[1]
    }
}
