//! Collisions between a box and a map's tiles.

use glam::{Affine2, IVec2, Vec2};
use spritekiln_core::{HitShape, Occluders, Rect};

use super::{Cell, TileMap, tile_pose};

/// A box stops this far short of a wall, so that rounding never leaves it inside.
const SKIN: f32 = 1.0 / 64.0;
/// Each round of a bisection settles one bit of a distance, and an `f32` has this many.
const BISECTION_ROUNDS: i32 = f32::MANTISSA_DIGITS as i32;

impl TileMap {
    /// The cells with tiles whose outlines overlap an area of the world. Parallax plays no part.
    pub fn touching(&self, layer: usize, area: Rect) -> impl Iterator<Item = (IVec2, Cell)> {
        let area = area.translated(-self.offset(layer));
        let layout = self.layer_layout(layer);
        let range = layout.cells_around(area);
        let near = self.layers.get(layer).into_iter().flat_map(move |layer| layer.cells.within(range));
        near.filter(move |(cell, _)| layout.cell_shape(*cell).overlaps(&HitShape::Rect(area)))
    }

    fn solid_cells(&self, layer: usize, area: Rect) -> impl Iterator<Item = IVec2> {
        let is_solid = |content: Cell| self.tile(content.tile()).is_none_or(|tile| tile.is_solid);
        self.touching(layer, area).filter(move |(_, content)| is_solid(*content)).map(|(cell, _)| cell)
    }

    /// The collision shapes of the tile in a cell, flipped as it is, in the world.
    pub fn hit_shapes(&self, layer: usize, cell: impl Into<IVec2>) -> impl Iterator<Item = HitShape> {
        let cell = cell.into();
        let held = self.get(layer, cell).and_then(|content| Some((content, self.tile(content.tile())?)));
        held.into_iter().flat_map(move |(content, tile)| {
            let to_world = Affine2::from_translation(self.offset(layer))
                * tile_pose(self.layer_layout(layer), cell, content, tile)
                * Affine2::from_translation(tile.size / -2.0);
            tile.areas().map(move |shape| shape.transformed(to_world))
        })
    }

    /// The shapes that [block](Self::blocks) in a layer's cells around an area of the world, to cast shadows from a
    /// [`Light`](spritekiln_core::Light). Keep the result for as long as those cells stay as they are.
    pub fn occluders(&self, layer: usize, area: Rect) -> Occluders {
        let mut occluders = Occluders::new();
        for cell in self.solid_cells(layer, area) {
            let mut shapes = self.hit_shapes(layer, cell).peekable();
            if shapes.peek().is_none() {
                occluders.push(
                    self.layer_layout(layer)
                        .cell_shape(cell)
                        .transformed(Affine2::from_translation(self.offset(layer))),
                );
            }
            occluders.extend(shapes);
        }
        occluders
    }

    /// Whether an area of the world overlaps the collision shapes of a layer's tiles. A tile with none
    /// is solid all over, and one that is [not solid](Self::set_solid) blocks nothing.
    pub fn blocks(&self, layer: usize, area: Rect) -> bool {
        self.solid_cells(layer, area).any(|cell| {
            let mut shapes = self.hit_shapes(layer, cell).peekable();
            let is_solid_all_over = shapes.peek().is_none();
            is_solid_all_over || shapes.any(|shape| shape.overlaps(&area.into()))
        })
    }

    /// How much of a motion a box can make before a layer [blocks](Self::blocks) it: first along x, then along y.
    /// An axis that is free gives its part back unchanged. However fast, the box passes through nothing.
    pub fn slide(&self, layer: usize, mut body: Rect, motion: impl Into<Vec2>) -> Vec2 {
        let motion = motion.into();
        let motion = if motion.is_finite() { motion } else { Vec2::ZERO };
        let along_x = self.slide_along(layer, body, Vec2::X, motion);
        body = body.translated(along_x);
        let along_y = self.slide_along(layer, body, Vec2::Y, motion);
        along_x + along_y
    }

    /// The part of a motion along one axis that a box can make.
    fn slide_along(&self, layer: usize, body: Rect, axis: Vec2, motion: Vec2) -> Vec2 {
        let direction = axis * motion.signum();
        let length = axis.dot(motion).abs();
        // The whole swept box is tested, so that a fast body cannot skip a wall.
        let is_free = |distance: f32| !self.blocks(layer, body.union(body.translated(direction * distance)));
        if is_free(length) {
            return direction * length;
        }
        let mut free = 0.0;
        for round in 1..=BISECTION_ROUNDS {
            let further = free + length * 0.5f32.powi(round);
            if is_free(further) {
                free = further;
            }
        }
        direction * (free - SKIN).max(0.0)
    }
}
