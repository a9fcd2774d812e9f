//! Makes the map of one level, layer by layer.

use std::collections::HashMap;

use glam::{IVec2, UVec2, Vec2};
use spritekiln_core::{Color, Rect, Result};
use spritekiln_world::map::{CHUNK_SIDE, Cell, Layout, MapLayer, Tile, TileId, TileMap};

use super::context::Context;
use super::document::Document;
use super::scalars::{Float, Int};
use super::schema::{EntityDefinition, Layer, LayerDefinition, Level};
use super::tilesets::{Region, Tilesets};

/// The editor's default, for a level with no layer.
const DEFAULT_GRID_SIZE: i32 = 16;

/// What a level refers to in the rest of its project.
pub(super) struct Lookup<'a> {
    layers: HashMap<Int, &'a LayerDefinition>,
    pub entities: HashMap<Int, &'a EntityDefinition>,
    pub entity_ids: &'a HashMap<String, u32>,
}

impl<'a> Lookup<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            layers: document.definitions.layers.iter().map(|layer| (layer.uid, layer)).collect(),
            entities: document.definitions.entities.iter().map(|entity| (entity.uid, entity)).collect(),
            entity_ids: &document.entity_ids,
        }
    }

    pub fn definition(&self, layer: &Layer) -> Option<&'a LayerDefinition> {
        self.layers.get(&layer.layer_def_uid?).copied()
    }
}

/// One way in which a level draws a region. A cell has no offset or opacity, so each way is a kind of tile.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TileKey {
    pub region: Region,
    pub offset: IVec2,
    pub tint: Color,
}

impl From<Region> for TileKey {
    fn from(region: Region) -> Self {
        Self { region, offset: IVec2::ZERO, tint: Color::WHITE }
    }
}

/// A cell to set, in one of a run of layers.
pub(super) struct PlacedCell {
    /// How far its layer lies above the first of the run.
    pub depth: u32,
    pub cell: IVec2,
    pub content: Cell,
}

impl PlacedCell {
    fn chunk(&self) -> IVec2 {
        self.cell.div_euclid(IVec2::splat(CHUNK_SIDE))
    }

    fn chunk_key(&self) -> (u32, [i32; 2]) {
        (self.depth, self.chunk().to_array())
    }
}

pub(super) struct MapBuilder<'a, 'project> {
    pub level: &'a Level,
    pub lookup: &'a Lookup<'a>,
    pub tilesets: &'a mut Tilesets<'project>,
    pub context: &'a mut Context<'project>,
    pub map: TileMap,
    tile_ids: HashMap<TileKey, Option<TileId>>,
}

impl<'a, 'project> MapBuilder<'a, 'project> {
    pub fn new(
        level: &'a Level,
        lookup: &'a Lookup<'a>,
        tilesets: &'a mut Tilesets<'project>,
        context: &'a mut Context<'project>,
    ) -> Self {
        let layers_of_cells = level.layers().iter().filter(|layer| &*layer.kind != "Entities");
        let finest = layers_of_cells.map(|layer| layer.grid_size.0).min();
        let map = TileMap::new(square_cells(finest.unwrap_or(DEFAULT_GRID_SIZE)));
        Self { level, lookup, tilesets, context, map, tile_ids: HashMap::new() }
    }

    pub fn build(mut self) -> Result<TileMap> {
        let level = self.level;
        let size = Int::pair([level.px_wid, level.px_hei]).max(IVec2::ZERO);
        self.map.bounds = Rect::new(Vec2::ZERO, size.as_vec2());
        self.map.parallax_origin = self.map.bounds.center();
        self.map.background = level.bg_color.map(|color| color.0);
        self.add_background_image()?;
        for layer in level.layers().iter().rev() {
            self.add_layer(layer)?;
        }
        let element = format!("level {}", level.identifier);
        let cell_size = self.map.layout().cell_size();
        self.map.properties = self.properties(&level.field_instances, cell_size, &element)?;
        Ok(self.map)
    }

    fn add_layer(&mut self, source: &Layer) -> Result<()> {
        let element = format!("level {}, layer {}", self.level.identifier, source.identifier);
        let mut layer = self.empty_layer(source);
        match &*source.kind {
            "Entities" => {
                layer.objects = self.objects(source)?;
                self.map.add_layer(layer);
            }
            "IntGrid" => {
                // With no tileset, an IntGrid is data, and its colours are only for the editor.
                layer.is_visible &= source.tileset_uid.is_some();
                let position = self.map.add_layer(layer);
                self.add_values(position, source, &element)?;
                self.add_tiles(position, position + 1, source, &element)?;
            }
            "Tiles" | "AutoLayer" => {
                let position = self.map.add_layer(layer);
                self.add_tiles(position, position, source, &element)?;
            }
            other => {
                self.context.warn(&element, format!("its type `{other}` is not known, so it is left empty"));
                self.map.add_layer(layer);
            }
        }
        Ok(())
    }

    fn empty_layer(&mut self, source: &Layer) -> MapLayer {
        let mut layer = MapLayer::new(&*source.identifier);
        layer.class = source.kind.to_string();
        layer.layout = Some(square_cells(source.grid_size.0)).filter(|layout| layout != self.map.layout());
        layer.is_visible = source.visible.unwrap_or(true);
        layer.tint = Color::WHITE.with_alpha(source.opacity.fraction());
        layer.offset = Int::pair([source.offset_x, source.offset_y]).as_vec2();
        if let Some(definition) = self.lookup.definition(source) {
            // LDtk's factor is the share of the camera's motion that a layer follows.
            let factor = Float::pair([definition.parallax_factor_x, definition.parallax_factor_y]);
            layer.parallax = 1.0 - factor;
            if definition.parallax_scaling && factor.x != 0.0 {
                let cause = "its parallax moves it but does not scale it; turn off its scaling in LDtk to see the same there";
                self.context.warn(&format!("layer {}", source.identifier), cause);
            }
        }
        layer
    }

    /// The map's tile for a key, which is added the first time that it is asked for.
    pub fn tile_id(&mut self, key: TileKey, element: &str) -> Result<Option<TileId>> {
        if let Some(&id) = self.tile_ids.get(&key) {
            return Ok(id);
        }
        let mut id = None;
        if let Some(shared) = self.tilesets.tile(key.region, element, self.context)? {
            let mut tile = shared.clone();
            tile.offset = key.offset.as_vec2();
            tile.tint = key.tint;
            if key != TileKey::from(key.region) {
                // `tile_named` must give the tile as its tileset has it.
                tile.name += " (placed)";
            }
            id = Some(self.add_tile(tile, element)?);
        }
        self.tile_ids.insert(key, id);
        Ok(id)
    }

    pub fn add_tile(&mut self, tile: Tile, element: &str) -> Result<TileId> {
        self.context.count(element, |budget| budget.count_tile(&tile))?;
        Ok(self.map.add_tile(tile))
    }

    /// Sets cells in the layer at `first` and in those above it. Any that the map lacks join the layer at `group`.
    pub fn fill(
        &mut self,
        group: usize,
        first: usize,
        mut cells: Vec<PlacedCell>,
        element: &str,
    ) -> Result<()> {
        // A map sets a whole chunk in little more time than one cell.
        cells.sort_by_key(PlacedCell::chunk_key);
        let chunks = cells.chunk_by(|one, other| one.chunk_key() == other.chunk_key());
        self.context.count(element, |budget| budget.count_chunks(chunks.clone().count()))?;
        for chunk in chunks {
            let position = first + chunk[0].depth as usize;
            while self.map.layers().len() <= position {
                self.add_to_group(group);
            }
            let corner = chunk[0].chunk() * CHUNK_SIDE;
            let index = |cell: IVec2| (cell - corner).dot(IVec2::new(1, CHUNK_SIDE)) as usize;
            let mut contents = [None; CHUNK_SIDE.pow(2) as usize];
            for placed in chunk {
                contents[index(placed.cell)] = Some(placed.content);
            }
            self.map.fill(position, corner, UVec2::splat(CHUNK_SIDE as u32), |cell| contents[index(cell)]);
        }
        Ok(())
    }

    fn add_to_group(&mut self, group: usize) {
        let layers = self.map.layers();
        let mut layer = MapLayer::new(format!("{}/{}", layers[group].name, layers.len() - group));
        layer.group = Some(group);
        layer.layout = layers[group].layout;
        self.map.add_layer(layer);
    }
}

fn square_cells(side: i32) -> Layout {
    Layout::orthogonal(Vec2::splat(side as f32))
}
