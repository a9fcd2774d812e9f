//! Places the tiles of a layer, whether they were painted or made by rules.

use glam::{BVec2, IVec2, UVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Color, Result};
use spritekiln_world::map::Cell;

use super::level::{MapBuilder, PlacedCell, TileKey};
use super::scalars::{Float, Int};
use super::schema::Layer;
use super::stacking::Stacking;
use super::tilesets::Region;

const FLIP_X: i32 = 1;
const FLIP_Y: i32 = 2;

impl MapBuilder<'_, '_> {
    /// Puts a layer's tiles in the map's layers from `first` up. Those that are added join the layer at `group`.
    pub(super) fn add_tiles(
        &mut self,
        group: usize,
        first: usize,
        source: &Layer,
        element: &str,
    ) -> Result<()> {
        if source.auto_layer_tiles.is_empty() && source.grid_tiles.is_empty() {
            return Ok(());
        }
        let found = source.tileset_uid.and_then(|uid| Some((uid, self.tilesets.tile_side(uid)?)));
        let Some((tileset, side)) = found else {
            self.context.warn(element, "the project does not have its tileset, so its tiles are left out");
            return Ok(());
        };
        let grid = source.grid_size.0;
        let pivot = self.tile_pivot(source);
        let mut stacking = Stacking::new(side.max(grid));
        let mut cells = Vec::new();
        for tile in source.auto_layer_tiles.iter().chain(&source.grid_tiles) {
            let position = Int::pair(tile.position);
            let flips = BVec2::new(tile.flips.0 & FLIP_X != 0, tile.flips.0 & FLIP_Y != 0);
            // A tile of another size than its cell is placed by the pivot, and is mirrored about the cell.
            let pivot = Vec2::select(flips, 1.0 - pivot, pivot);
            let top_left = position + (pivot * (grid - side) as f32).floor().as_ivec2();
            let cell = position.div_euclid(IVec2::splat(grid));
            // A map stands each tile on the bottom left corner of its cell.
            let standing = cell * grid + IVec2::new(0, grid - side);
            let key = TileKey {
                region: Region {
                    tileset,
                    area: PixelRect::new(Int::pair(tile.source), UVec2::splat(side as u32)),
                },
                offset: top_left - standing,
                tint: Color::WHITE.with_alpha(tile.alpha.fraction()),
            };
            let Some(id) = self.tile_id(key, element)? else { continue };
            let depth = stacking.push(cell, top_left.min(position));
            cells.push(PlacedCell {
                depth,
                cell,
                content: Cell::new(id).flipped_x(flips.x).flipped_y(flips.y),
            });
        }
        self.fill(group, first, cells, element)
    }

    /// The point that a tile shares with its cell, as a share of each. Only a layer of painted tiles has one.
    fn tile_pivot(&self, source: &Layer) -> Vec2 {
        match self.lookup.definition(source) {
            Some(definition) if &*source.kind == "Tiles" => {
                Vec2::from([definition.tile_pivot_x, definition.tile_pivot_y].map(Float::fraction))
            }
            _ => Vec2::ZERO,
        }
    }
}
