//! Makes a map of the layers that the `tiled` crate has read.

use std::collections::{BTreeSet, HashMap};

use glam::{BVec2, IVec2, UVec2, Vec2, vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{BlendMode, Color, Error, Library, Result, Sampling};
use spritekiln_files::limits;
use spritekiln_world::Backdrop;
use spritekiln_world::map::{Cell, MapLayer, MapObject, TileMap};
use tiled::{DrawOrder, LayerType, Orientation};

use super::cells::blocks;
use super::feed::Feed;
use super::images::Images;
use super::objects::{attach_tile, color, object, properties};
use super::tilesets::{self, Tiles};
use super::{Options, geometry};

/// A gid's flags are above these bits.
const GID_BITS: u32 = (1 << 28) - 1;
/// An infinite map's bounds are those of the blocks of this size that have tiles, as in the editor.
const EDITOR_CHUNK: IVec2 = IVec2::splat(16);

struct Converter<'a> {
    source: &'a tiled::Map,
    options: &'a Options,
    images: Images<'a>,
    map: TileMap,
    /// By the tileset's address, since a template can bring one that the map does not list.
    tilesets: HashMap<*const tiled::Tileset, Tiles>,
    room: usize,
    /// The cells that have tiles.
    used: Option<PixelRect>,
}

pub(super) fn convert(
    source: &tiled::Map,
    feed: &Feed,
    options: &Options,
    library: &mut Library,
) -> Result<TileMap> {
    let sides = [source.tile_width, source.tile_height, source.width, source.height];
    if sides[..2].contains(&0) || sides.iter().any(|side| *side > limits::SHEET_NUMBER) {
        let cause = format!(
            "its tiles must have a size above 0, and no size may pass the limit of {}",
            limits::SHEET_NUMBER
        );
        return Err(Error::file(&feed.file, Some("<map>"), cause));
    }
    let (map, images) = (TileMap::new(geometry::layout(source)), Images::new(feed, library, &options.group));
    let mut converter = Converter {
        source,
        options,
        images,
        map,
        tilesets: HashMap::new(),
        room: limits::MAP_TILES,
        used: None,
    };
    feed.warnings.iter().for_each(|(element, cause)| converter.images.notes.warn(element, cause));
    source.tilesets().iter().try_for_each(|tileset| converter.tiles(tileset).map(drop))?;
    source.layers().try_for_each(|layer| converter.add_layer(layer, None))?;

    let Converter { mut map, images, used, .. } = converter;
    let block = match used.unwrap_or(PixelRect::new(IVec2::ZERO, UVec2::ONE)) {
        _ if !source.infinite() => PixelRect::new(IVec2::ZERO, UVec2::new(source.width, source.height)),
        block if used.is_none() => block,
        PixelRect { min, max } => PixelRect {
            min: min.div_euclid(EDITOR_CHUNK) * EDITOR_CHUNK,
            max: ((max - 1).div_euclid(EDITOR_CHUNK) + 1) * EDITOR_CHUNK,
        },
    };
    (map.bounds, map.background) =
        (geometry::bounds(map.layout(), block), source.background_color.map(color));
    (map.parallax_origin, map.properties) =
        (vec2(source.parallax_origin_x, source.parallax_origin_y), properties(&source.properties));
    images.library.reload(images.notes)?;
    Ok(map)
}

impl Converter<'_> {
    fn tiles(&mut self, tileset: &tiled::Tileset) -> Result<&Tiles> {
        if !self.tilesets.contains_key(&std::ptr::from_ref(tileset)) {
            // Any other sampling softens slanting edges, and what is under two of them would show.
            let sampling = if self.source.orientation == Orientation::Orthogonal {
                self.options.sampling
            } else {
                Sampling::Nearest
            };
            let tiles = tilesets::add(tileset, sampling, &mut self.images, &mut self.map, &mut self.room)?;
            self.tilesets.insert(tileset, tiles);
        }
        Ok(&self.tilesets[&std::ptr::from_ref(tileset)])
    }

    fn add_layer(&mut self, source: tiled::Layer<'_>, group: Option<usize>) -> Result<()> {
        let (mut layer, element) = (MapLayer::new(&source.name), format!("layer {}", source.name));
        let tint = source.tint_color.map_or(Color::WHITE, color);
        (layer.class, layer.group, layer.is_visible) = (source.user_type.clone(), group, source.visible);
        (layer.tint, layer.properties) =
            (tint.with_alpha(tint.alpha() * source.opacity), properties(&source.properties));
        (layer.offset, layer.parallax) =
            (vec2(source.offset_x, source.offset_y), vec2(source.parallax_x, source.parallax_y));
        layer.blend = match &*source.blend_mode {
            "normal" => BlendMode::Normal,
            "add" => BlendMode::Add,
            "multiply" => BlendMode::Multiply,
            "screen" => BlendMode::Screen,
            "exclusion" => BlendMode::Invert,
            other => {
                self.images.notes.warn(
                    &element,
                    format!("sprites have no blend mode `{other}`, so it is drawn as normal"),
                );
                BlendMode::Normal
            }
        };
        match source.layer_type() {
            LayerType::Image(picture) => {
                layer.image = picture
                    .image
                    .as_ref()
                    .map(|image| self.image(image, BVec2::new(picture.repeat_x, picture.repeat_y)))
                    .transpose()?
                    .flatten()
            }
            LayerType::Objects(objects) => {
                let mut sources: Vec<tiled::Object<'_>> = objects.objects().collect();
                if objects.draw_order == DrawOrder::TopDown {
                    sources.sort_by(|one, other| one.y.total_cmp(&other.y));
                }
                layer.objects = sources.iter().map(|source| self.object(source)).collect::<Result<_>>()?;
            }
            LayerType::Tiles(_) | LayerType::Group(_) => {}
        }
        let position = self.map.add_layer(layer);
        match source.layer_type() {
            LayerType::Group(inner) => {
                inner.layers().try_for_each(|layer| self.add_layer(layer, Some(position)))
            }
            LayerType::Tiles(_) => self
                .fill(position, source.id(), &element)
                .map_err(|cause| Error::file(&self.images.feed.file, Some(&element), cause)),
            _ => Ok(()),
        }
    }

    fn image(&mut self, image: &tiled::Image, repeats: BVec2) -> Result<Option<Backdrop>> {
        let Some((name, size)) = self.images.open(image)? else { return Ok(None) };
        let sprite =
            self.images.sprite(Some(&name), PixelRect::new(IVec2::ZERO, size), self.options.sampling)?;
        Ok(Some(Backdrop::new(self.images.library, sprite).repeating(repeats.x, repeats.y)))
    }

    fn object(&mut self, source: &tiled::Object<'_>) -> Result<MapObject> {
        let mut object = object(source, geometry::projection(self.source));
        let element = format!("object {} {}", object.id, object.name).trim_end().to_owned();
        if object.text.is_some() {
            self.images
                .notes
                .warn(&element, "a map does not draw text; the game can read it from the object");
        }
        let Some(placed) = source.get_tile() else { return Ok(object) };
        let (tileset, id) =
            (placed.get_tileset(), self.tiles(placed.get_tileset())?.get(&placed.id()).copied());
        match id.and_then(|id| Some((id, self.map.tile(id)?))) {
            Some((id, tile)) => {
                let cell = Cell::new(id)
                    .flipped_x(placed.flip_h)
                    .flipped_y(placed.flip_v)
                    .flipped_diagonally(placed.flip_d);
                let own_size = self.images.library.get(tile.sprite()).map_or(Vec2::ONE, |asset| asset.size());
                attach_tile(
                    &mut object,
                    source,
                    (cell, tile),
                    (tileset, own_size),
                    self.source.orientation == Orientation::Isometric,
                );
            }
            None => self.images.notes.warn(
                element,
                format!("the tileset {} has no tile {}, so nothing is drawn", tileset.name, placed.id()),
            ),
        }
        Ok(object)
    }

    fn fill(&mut self, layer: usize, id: u32, element: &str) -> Result<(), String> {
        let feed = self.images.feed;
        let mut tilesets: Vec<(u32, &Tiles)> = feed
            .first_gids
            .iter()
            .copied()
            .zip(
                self.source.tilesets().iter().map(|tileset| &self.tilesets[&std::sync::Arc::as_ptr(tileset)]),
            )
            .collect();
        tilesets.sort_by_key(|(first_gid, _)| *first_gid);
        let look_up = |gid: u32| {
            let (first_gid, tiles) =
                tilesets[..tilesets.partition_point(|(first_gid, _)| *first_gid <= gid)].last()?;
            tiles.get(&(gid - first_gid)).copied()
        };
        let (mut unknown, mut last) = (BTreeSet::new(), (0, None));
        for block in feed.tile_layers.get(id as usize).map(blocks).transpose()?.unwrap_or_default() {
            let bytes = block.gids()?;
            self.map.fill(layer, block.first, block.size, |cell| {
                let place = (cell - block.first).as_uvec2();
                let bits = u32::from_le_bytes(
                    bytes.as_chunks().0[place.y as usize * block.size.x as usize + place.x as usize],
                );
                let gid = Some(bits & GID_BITS).filter(|gid| *gid > 0)?;
                last = if last.0 == gid { last } else { (gid, look_up(gid)) };
                if last.1.is_none() && unknown.len() < 8 {
                    unknown.insert(gid);
                }
                let used = self.used.get_or_insert(PixelRect::new(cell, UVec2::ONE));
                *used = PixelRect { min: used.min.min(cell), max: used.max.max(cell + 1) };
                let [turn, diagonal, y, x] = [28, 29, 30, 31].map(|bit| bits >> bit & 1 == 1);
                Some(
                    Cell::new(last.1?)
                        .flipped_x(x)
                        .flipped_y(y)
                        .flipped_diagonally(diagonal)
                        .turned_120(turn),
                )
            });
        }
        if !unknown.is_empty() {
            self.images.notes.warn(
                element,
                format!("no tileset has these tile ids, so their cells are empty: {unknown:?}"),
            );
        }
        Ok(())
    }
}
