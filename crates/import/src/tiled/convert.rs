//! Makes a `TileMap` of the map that the `tiled` crate has read, layer by layer.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2, vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{BlendMode, Color, Error, Library, Result, Sampling};
use spritekiln_files::limits;
use spritekiln_world::Backdrop;
use spritekiln_world::map::{Cell, MapLayer, MapObject, TileId, TileMap};
use tiled::{DrawOrder, LayerType, Orientation};

use super::cells;
use super::images::open_image;
use super::objects::{self, PlacedTile, color, properties};
use super::reader::MapReader;
use super::tilesets::{Tiles, TilesetConverter};
use super::{Options, geometry};
use crate::map_images::Images;

/// An infinite map's bounds are those of the blocks of this size that have tiles, as in the editor.
const EDITOR_CHUNK: IVec2 = IVec2::splat(16);
/// A warning lists no more than this many of a layer's unknown tile ids.
const LISTED_UNKNOWN_IDS: usize = 8;

pub(super) fn convert(
    source: &tiled::Map,
    reader: &MapReader,
    options: &Options,
    library: &mut Library,
) -> Result<TileMap> {
    check_sizes(source, &reader.file)?;
    let mut converter = Converter {
        source,
        reader,
        options,
        images: Images::new(&reader.file, &reader.links, library, &options.group),
        map: TileMap::new(geometry::layout(source)),
        tilesets: HashMap::new(),
        tiles_left: limits::MAP_TILES,
        used_cells: None,
    };
    for warning in &reader.warnings {
        converter.images.warnings.warn(&warning.element, &warning.cause);
    }
    for tileset in source.tilesets() {
        converter.tiles(tileset)?;
    }
    for layer in source.layers() {
        converter.add_layer(layer, None)?;
    }
    converter.finish()
}

fn check_sizes(source: &tiled::Map, file: &str) -> Result<()> {
    let sizes = [source.tile_width, source.tile_height, source.width, source.height];
    if source.tile_width == 0
        || source.tile_height == 0
        || sizes.iter().any(|size| *size > limits::SHEET_NUMBER)
    {
        let cause = format!(
            "its tiles must have a size above 0, and no size may pass the limit of {}",
            limits::SHEET_NUMBER
        );
        return Err(Error::file(file, Some("<map>"), cause));
    }
    Ok(())
}

struct Converter<'a> {
    source: &'a tiled::Map,
    reader: &'a MapReader,
    options: &'a Options,
    images: Images<'a>,
    map: TileMap,
    /// Tilesets are known by their address, since a template can bring one that the map does not list.
    tilesets: HashMap<*const tiled::Tileset, Tiles>,
    /// How many more tiles the tilesets may define.
    tiles_left: usize,
    /// The box around the cells that have tiles.
    used_cells: Option<PixelRect>,
}

impl Converter<'_> {
    fn finish(self) -> Result<TileMap> {
        let cells = self.cell_bounds();
        let Self { source, mut map, images, .. } = self;
        map.bounds = geometry::bounds(map.layout(), cells);
        map.background = source.background_color.map(color);
        map.parallax_origin = vec2(source.parallax_origin_x, source.parallax_origin_y);
        map.properties = properties(&source.properties);
        images.library.reload(images.warnings)?;
        Ok(map)
    }

    /// The block of cells that the map's bounds are the box around.
    fn cell_bounds(&self) -> PixelRect {
        if !self.source.infinite() {
            return PixelRect::new(IVec2::ZERO, UVec2::new(self.source.width, self.source.height));
        }
        match self.used_cells {
            Some(PixelRect { min, max }) => PixelRect {
                min: min.div_euclid(EDITOR_CHUNK) * EDITOR_CHUNK,
                max: ((max - 1).div_euclid(EDITOR_CHUNK) + 1) * EDITOR_CHUNK,
            },
            None => PixelRect::new(IVec2::ZERO, UVec2::ONE),
        }
    }

    /// The tiles of a tileset, which are added to the map the first time that they are asked for.
    fn tiles(&mut self, tileset: &tiled::Tileset) -> Result<&Tiles> {
        let address = std::ptr::from_ref(tileset);
        if !self.tilesets.contains_key(&address) {
            // Any sampling but the nearest softens slanting edges, so the background would show between tiles.
            let sampling = match self.source.orientation {
                Orientation::Orthogonal => self.options.sampling,
                _ => Sampling::Nearest,
            };
            let converter = TilesetConverter {
                tileset,
                sampling,
                reader: self.reader,
                images: &mut self.images,
                tiles_left: &mut self.tiles_left,
            };
            let tiles = converter.add_to(&mut self.map)?;
            self.tilesets.insert(address, tiles);
        }
        Ok(&self.tilesets[&address])
    }

    /// `group` is the position in the map of the group layer that holds this one.
    fn add_layer(&mut self, source: tiled::Layer<'_>, group: Option<usize>) -> Result<()> {
        let element = format!("layer {}", source.name);
        let tint = source.tint_color.map_or(Color::WHITE, color);
        let mut layer = MapLayer::new(&source.name);
        layer.class = source.user_type.clone();
        layer.group = group;
        layer.is_visible = source.visible;
        layer.tint = tint.with_alpha(tint.alpha() * source.opacity);
        layer.properties = properties(&source.properties);
        layer.offset = vec2(source.offset_x, source.offset_y);
        layer.parallax = vec2(source.parallax_x, source.parallax_y);
        layer.blend = self.blend_mode(&source.blend_mode, &element);

        match source.layer_type() {
            LayerType::Image(image_layer) => {
                layer.image = self.backdrop(&image_layer)?;
                self.map.add_layer(layer);
            }
            LayerType::Objects(object_layer) => {
                layer.objects = self.objects(&object_layer)?;
                self.map.add_layer(layer);
            }
            LayerType::Group(group_layer) => {
                let position = self.map.add_layer(layer);
                for child in group_layer.layers() {
                    self.add_layer(child, Some(position))?;
                }
            }
            LayerType::Tiles(_) => {
                let position = self.map.add_layer(layer);
                let result = self.fill(position, source.id(), &element);
                result.map_err(|cause| Error::file(&self.reader.file, Some(&element), cause))?;
            }
        }
        Ok(())
    }

    fn blend_mode(&mut self, name: &str, element: &str) -> BlendMode {
        match name {
            "normal" => BlendMode::Normal,
            "add" => BlendMode::Add,
            "multiply" => BlendMode::Multiply,
            "screen" => BlendMode::Screen,
            "exclusion" => BlendMode::Invert,
            other => {
                let cause = format!("sprites have no blend mode `{other}`, so it is drawn as normal");
                self.images.warnings.warn(element, cause);
                BlendMode::Normal
            }
        }
    }

    fn backdrop(&mut self, layer: &tiled::ImageLayer<'_>) -> Result<Option<Backdrop>> {
        let Some(source) = &layer.image else { return Ok(None) };
        let Some(image) = open_image(&mut self.images, self.reader, source)? else { return Ok(None) };
        let area = PixelRect::new(IVec2::ZERO, image.size);
        let sprite = self.images.sprite(Some(&image.name), area, self.options.sampling)?;
        Ok(Some(Backdrop::new(self.images.library, sprite).repeating(layer.repeat_x, layer.repeat_y)))
    }

    /// The objects of a layer, in the order to draw them.
    fn objects(&mut self, layer: &tiled::ObjectLayer<'_>) -> Result<Vec<MapObject>> {
        let mut objects = Vec::new();
        for source in layer.objects() {
            objects.push(self.object(&source)?);
        }
        // The editor sorts by the y on screen, which in an isometric map is not the y in the file.
        if layer.draw_order == DrawOrder::TopDown {
            objects.sort_by(|one, other| one.position.y.total_cmp(&other.position.y));
        }
        Ok(objects)
    }

    fn object(&mut self, source: &tiled::Object<'_>) -> Result<MapObject> {
        let mut object = objects::object(source, geometry::projection(self.source));
        let element = format!("object {} {}", object.id, object.name).trim_end().to_owned();
        if object.text.is_some() {
            let cause = "a map does not draw text; the game can read it from the object";
            self.images.warnings.warn(&element, cause);
        }
        let Some(object_tile) = source.get_tile() else { return Ok(object) };
        let tileset = object_tile.get_tileset();
        let id = self.tiles(tileset)?.get(&object_tile.id()).copied();
        if let Some(id) = id
            && let Some(tile) = self.map.tile(id)
        {
            let cell = Cell::new(id)
                .flipped_x(object_tile.flip_h)
                .flipped_y(object_tile.flip_v)
                .flipped_diagonally(object_tile.flip_d);
            let image_size = self.images.library.get(tile.sprite()).map_or(Vec2::ONE, |asset| asset.size());
            let placed = PlacedTile { cell, tile, tileset, image_size };
            objects::attach_tile(&mut object, source, &placed, self.source.orientation);
        } else {
            let cause =
                format!("the tileset {} has no tile {}, so nothing is drawn", tileset.name, object_tile.id());
            self.images.warnings.warn(element, cause);
        }
        Ok(object)
    }

    /// Sets the cells of the layer at `position` in the map, from the data that was kept back under `id`.
    fn fill(&mut self, position: usize, id: u32, element: &str) -> Result<(), String> {
        let reader = self.reader;
        let Some(data) = reader.tile_layers.get(id as usize) else { return Ok(()) };
        let tiles = self.source.tilesets().iter().map(|tileset| &self.tilesets[&Arc::as_ptr(tileset)]);
        let mut lookup = TileLookup::new(&reader.first_gids, tiles);
        let mut unknown = BTreeSet::new();
        for block in cells::blocks(data)? {
            let gids = block.decode()?;
            self.map.fill(position, block.first, block.size, |cell| {
                let gid = gids.get(cell);
                if gid.id() == 0 {
                    return None;
                }
                let used = self.used_cells.get_or_insert(PixelRect::new(cell, UVec2::ONE));
                *used = PixelRect { min: used.min.min(cell), max: used.max.max(cell + 1) };
                let tile = lookup.find(gid.id());
                if tile.is_none() && unknown.len() < LISTED_UNKNOWN_IDS {
                    unknown.insert(gid.id());
                }
                tile.map(|tile| gid.cell(tile))
            });
        }
        if !unknown.is_empty() {
            let cause = format!("no tileset has these tile ids, so their cells are empty: {unknown:?}");
            self.images.warnings.warn(element, cause);
        }
        Ok(())
    }
}

/// Finds tiles by their global ids. Neighbouring cells often hold the same tile, so the last answer is kept.
struct TileLookup<'a> {
    /// Each tileset's first global id and its tiles, in the order of those ids.
    tilesets: Vec<(u32, &'a Tiles)>,
    last_id: u32,
    last_tile: Option<TileId>,
}

impl<'a> TileLookup<'a> {
    fn new(first_gids: &[u32], tiles: impl Iterator<Item = &'a Tiles>) -> Self {
        let mut tilesets: Vec<(u32, &Tiles)> = first_gids.iter().copied().zip(tiles).collect();
        tilesets.sort_by_key(|(first_gid, _)| *first_gid);
        Self { tilesets, last_id: 0, last_tile: None }
    }

    fn find(&mut self, id: u32) -> Option<TileId> {
        if id != self.last_id {
            self.last_id = id;
            self.last_tile = self.search(id);
        }
        self.last_tile
    }

    fn search(&self, id: u32) -> Option<TileId> {
        let started = self.tilesets.partition_point(|(first_gid, _)| *first_gid <= id);
        let (first_gid, tiles) = self.tilesets[..started].last()?;
        tiles.get(&(id - first_gid)).copied()
    }
}
