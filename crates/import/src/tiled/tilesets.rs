//! Makes the tiles of a map from its tilesets.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, U64Vec2, UVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Clip, Error, Result, Sampling, SpriteId};
use spritekiln_files::limits;
use spritekiln_world::map::{MapObject, Tile, TileId, TileMap};
use tiled::{FillMode, TileRenderSize};

use super::geometry::isometric;
use super::images::open_image;
use super::objects::{object, properties};
use super::reader::MapReader;
use crate::map_images::Images;

const MILLISECONDS_PER_SECOND: f32 = 1000.0;

/// The tiles of one tileset, by their numbers in it.
pub(super) type Tiles = BTreeMap<u32, TileId>;
/// The sprites of one tileset, by the numbers of their tiles.
type Sprites = BTreeMap<u32, SpriteId>;

/// Where the pixels of a tile are.
struct TileRegion {
    number: u32,
    /// The name that [`Images::open`] gave, or `None` if the image cannot be read.
    image_name: Option<String>,
    area: PixelRect,
}

pub(super) struct TilesetConverter<'a, 'map> {
    pub tileset: &'a tiled::Tileset,
    pub sampling: Sampling,
    pub reader: &'a MapReader,
    pub images: &'a mut Images<'map>,
    /// How many more tiles the map may have.
    pub tiles_left: &'a mut usize,
}

impl TilesetConverter<'_, '_> {
    /// Adds the tileset's sprites to the library, and its tiles to the map.
    pub fn add_to(mut self, map: &mut TileMap) -> Result<Tiles> {
        let regions = match &self.tileset.image {
            Some(image) => self.grid_regions(image)?,
            None => self.collection_regions()?,
        };
        let mut sprites = Sprites::new();
        for region in regions {
            let sprite = self.images.sprite(region.image_name.as_deref(), region.area, self.sampling)?;
            sprites.insert(region.number, sprite);
        }
        let mut tiles = Tiles::new();
        for &number in sprites.keys() {
            let tile = self.tile(number, &sprites, map.layout().cell_size());
            tiles.insert(number, map.add_tile(tile));
        }
        Ok(tiles)
    }

    /// The tiles of a tileset that is one image, cut by a grid.
    fn grid_regions(&mut self, image: &tiled::Image) -> Result<Vec<TileRegion>> {
        let opened = open_image(self.images, self.reader, image)?;
        let image_size = opened.as_ref().map_or(stated_size(image), |opened| opened.size);
        let image_name = opened.map(|opened| opened.name);

        let tile_size = UVec2::new(self.tileset.tile_width, self.tileset.tile_height);
        let margin = U64Vec2::splat(u64::from(self.tileset.margin));
        let spacing = u64::from(self.tileset.spacing);
        let step = tile_size.as_u64vec2() + spacing;
        // The last tile has no spacing after it.
        let fit = (image_size.as_u64vec2() + spacing).saturating_sub(margin) / step;
        self.count_tiles(fit.element_product())?;

        let mut regions = Vec::new();
        for number in 0..fit.element_product() {
            let corner = U64Vec2::new(number % fit.x, number / fit.x) * step + margin;
            let area = PixelRect::new(corner.as_ivec2(), tile_size);
            regions.push(TileRegion { number: number as u32, image_name: image_name.clone(), area });
        }
        Ok(regions)
    }

    /// The tiles of a tileset that is a collection of images, one for each tile.
    fn collection_regions(&mut self) -> Result<Vec<TileRegion>> {
        let tiles: BTreeMap<u32, tiled::Tile<'_>> = self.tileset.tiles().collect();
        self.count_tiles(tiles.len() as u64)?;
        let mut regions = Vec::new();
        for (number, tile) in tiles {
            let Some(image) = &tile.image else { continue };
            let Some(part) = tile.image_rect else { continue };
            let opened = open_image(self.images, self.reader, image)?;
            let image_size = opened.as_ref().map_or(stated_size(image), |opened| opened.size);
            let whole = PixelRect::new(IVec2::ZERO, image_size.max(UVec2::ONE));

            let corner = IVec2::new(part.x, part.y);
            let size = IVec2::new(part.width, part.height);
            let mut area = PixelRect { min: corner, max: corner.saturating_add(size) }.intersection(whole);
            // A tile with no rectangle of its own is the whole image, even if that has changed in size.
            let is_whole = corner == IVec2::ZERO && size == IVec2::new(image.width, image.height);
            if is_whole || area.is_empty() {
                area = whole;
            }
            regions.push(TileRegion { number, image_name: opened.map(|opened| opened.name), area });
        }
        Ok(regions)
    }

    /// Counts tiles against the map's limit, before anything is allocated for them.
    fn count_tiles(&mut self, count: u64) -> Result<()> {
        if count > *self.tiles_left as u64 {
            let element = format!("tileset {}", self.tileset.name);
            let cause = format!("it takes the map past the limit of {} tiles", limits::MAP_TILES);
            return Err(Error::file(&self.reader.file, Some(&element), cause));
        }
        *self.tiles_left -= count as usize;
        Ok(())
    }

    fn tile(&mut self, number: u32, sprites: &Sprites, cell_size: Vec2) -> Tile {
        let tileset = self.tileset;
        let mut tile = Tile::new(self.images.library, sprites[&number]);
        let image_size = tile.size;
        if tileset.tile_render_size == TileRenderSize::Grid {
            tile.size = if tileset.fill_mode == FillMode::Stretch {
                cell_size
            } else {
                image_size * (cell_size / image_size).min_element()
            };
            // A tile stands on the bottom left corner of its cell, so centring moves it right and up.
            tile.offset = (cell_size - tile.size) * Vec2::new(0.5, -0.5);
        }
        let scale = tile.size / image_size;
        tile.offset += IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2() * scale;
        tile.name = format!("{}/{number}", tileset.name);
        tile.properties = properties(&tileset.properties);

        let Some(data) = tileset.get_tile(number) else { return tile };
        tile.class.clone_from(&data.user_type);
        tile.properties.extend(properties(&data.properties));
        tile.shapes = self.collision_shapes(&data, image_size, scale);
        if let Some(frames) = &data.animation
            && !frames.is_empty()
        {
            match animation_clip(frames, sprites) {
                Ok(clip) => tile = tile.animated(self.images.library, &clip),
                Err(cause) => {
                    self.images
                        .warnings
                        .warn(format!("tile {}", tile.name), format!("{cause}, so it stands still"));
                }
            }
        }
        tile
    }

    /// `scale` is from the size of the tile's image to the size that the tile is drawn at.
    fn collision_shapes(&self, data: &tiled::TileData, image_size: Vec2, scale: Vec2) -> Vec<MapObject> {
        let Some(collision) = &data.collision else { return Vec::new() };
        // An isometric grid's diamond lies at the bottom of the image.
        let to_image = match self.reader.isometric_grids.get(&self.tileset.name) {
            Some(&grid) => isometric(grid, Vec2::new(grid.x / 2.0, image_size.y - grid.y)),
            None => Affine2::IDENTITY,
        };
        let projection = Affine2::from_scale(scale) * to_image;
        collision.object_data().iter().map(|shape| object(shape, projection)).collect()
    }
}

/// The size that the file gives for an image, which stands in when the image cannot be read.
fn stated_size(image: &tiled::Image) -> UVec2 {
    let size = IVec2::new(image.width, image.height).as_vec2();
    size.min(Vec2::splat(limits::SHEET_NUMBER as f32)).as_uvec2()
}

fn animation_clip(frames: &[tiled::Frame], sprites: &Sprites) -> Result<Clip, String> {
    let mut timed_frames = Vec::new();
    let mut plays = 0;
    for frame in frames {
        let Some(&sprite) = sprites.get(&frame.tile_id) else {
            return Err(format!("its animation names the unknown tile {}", frame.tile_id));
        };
        timed_frames.push((sprite, frame.duration.max(1) as f32 / MILLISECONDS_PER_SECOND));
        // As in the editor, an animation stops on a frame that has no duration, and does not loop.
        if frame.duration == 0 {
            plays = 1;
            break;
        }
    }
    let clip = Clip::new(timed_frames).map_err(|error| error.to_string())?;
    Ok(clip.repeated(plays))
}
