//! Makes cells of an IntGrid's values, so that a game queries them as it does tiles.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::internal::{AssetExt, Bitmap};
use spritekiln_core::{Asset, Color, Result, Sampling, SpriteId};
use spritekiln_world::map::{Cell, Property, Tile, TileId};

use super::level::{MapBuilder, PlacedCell};
use super::scalars::Int;
use super::schema::Layer;

/// The sprite that all values share. Each tints it with its colour.
const SQUARE_NAME: &str = "IntGrid value";

/// What a layer's definition says of one value.
struct Value<'a> {
    number: i32,
    identifier: &'a str,
    group: Option<&'a str>,
    color: Color,
}

impl<'a> MapBuilder<'a, '_> {
    /// Puts a layer's values in the map's layer at `position`.
    pub(super) fn add_values(&mut self, position: usize, source: &Layer, element: &str) -> Result<()> {
        // Every value gets its tile, so that a game can name one that this level does not use.
        let mut tiles = HashMap::new();
        for value in self.defined_values(source, element)? {
            tiles.insert(value.number, self.add_value_tile(&value, source, element)?);
        }
        let mut cells = Vec::new();
        for (cell, number) in filled_cells(source).map_err(|cause| self.context.error(element, cause))? {
            let tile = match tiles.get(&number) {
                Some(&tile) => tile,
                None => {
                    let value = Value { number, identifier: "", group: None, color: Color::BLACK };
                    let tile = self.add_value_tile(&value, source, element)?;
                    tiles.insert(number, tile);
                    tile
                }
            };
            cells.push(PlacedCell { depth: 0, cell, content: Cell::new(tile) });
        }
        self.fill(position, position, cells, element)
    }

    fn defined_values(&mut self, source: &Layer, element: &str) -> Result<Vec<Value<'a>>> {
        let Some(definition) = self.lookup.definition(source) else { return Ok(Vec::new()) };
        let groups = &definition.int_grid_values_groups;
        self.context.count(element, |budget| budget.count_elements(groups.len()))?;
        let group_names: HashMap<Int, &str> =
            groups.iter().filter_map(|group| Some((group.uid, group.identifier.as_deref()?))).collect();
        let values = definition.int_grid_values.iter().zip(1..).map(|(value, order)| Value {
            number: value.value.map_or(order, |number| number.0),
            identifier: value.identifier.as_deref().unwrap_or_default(),
            group: value.group_uid.and_then(|uid| group_names.get(&uid).copied()),
            color: value.color.0,
        });
        Ok(values.collect())
    }

    fn add_value_tile(&mut self, value: &Value<'_>, source: &Layer, element: &str) -> Result<TileId> {
        let square = self.white_square()?;
        let mut tile = Tile::new(self.context.images.library, square);
        tile.name = format!("{}/{}", source.identifier, value.number);
        tile.class = value.identifier.to_owned();
        tile.tags.extend(value.group.map(str::to_owned));
        tile.size = Vec2::splat(source.grid_size.0 as f32);
        // As in the editor, a layer that has tiles shows those in place of its colours.
        tile.tint = if source.tileset_uid.is_some() { value.color.with_alpha(0.0) } else { value.color };
        tile.properties.insert("value".to_owned(), Property::Int(value.number));
        self.add_tile(tile, element)
    }

    fn white_square(&mut self) -> Result<SpriteId> {
        if let Some(sprite) = self.context.images.library.find(SQUARE_NAME) {
            return Ok(sprite);
        }
        let bitmap = Bitmap::straight(UVec2::ONE, vec![Color::WHITE.to_array()]);
        let asset = Asset::from_bitmap(Arc::new(bitmap), IVec2::ZERO, 1.0).with_sampling(Sampling::Nearest);
        self.context.images.insert(SQUARE_NAME.to_owned(), asset)
    }
}

/// The cells that have a value, with that value.
fn filled_cells(source: &Layer) -> Result<Vec<(IVec2, i32)>, String> {
    let size = Int::pair([source.columns, source.rows]).max(IVec2::ZERO);
    let count = size.as_u64vec2().element_product();
    let cell_at = |index: i32| IVec2::new(index % size.x, index / size.x);

    if let Some(values) = source.int_grid_csv.as_ref().filter(|values| !values.is_empty()) {
        if values.len() as u64 != count {
            return Err(format!(
                "it is {} x {}, which is {count} cells, but its data has {}",
                size.x,
                size.y,
                values.len()
            ));
        }
        let filled = values.iter().zip(0..).filter(|(value, _)| value.0 != 0);
        return Ok(filled.map(|(value, index)| (cell_at(index), value.0)).collect());
    }
    let mut cells = Vec::new();
    for listed in source.int_grid.iter().flatten().filter(|listed| listed.v.0 >= 0) {
        let index = listed.coord_id.0;
        if index < 0 || index as u64 >= count {
            return Err(format!("it is {} x {}, so it has no cell {index}", size.x, size.y));
        }
        cells.push((cell_at(index), listed.v.0 + 1));
    }
    Ok(cells)
}
