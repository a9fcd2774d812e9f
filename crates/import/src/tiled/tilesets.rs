//! Makes the tiles of a map from its tilesets.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2, UVec2, Vec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Clip, Error, Result, Sampling, SpriteId};
use spritekiln_files::limits;
use spritekiln_world::map::{Tile, TileId, TileMap};
use tiled::{FillMode, TileRenderSize};

use super::geometry::isometric;
use super::images::Images;
use super::objects::{object, properties};

/// The tiles of one tileset, by their numbers in it.
pub(super) type Tiles = BTreeMap<u32, TileId>;

/// `room` is how many more tiles the map may have.
pub(super) fn add(
    tileset: &tiled::Tileset,
    sampling: Sampling,
    images: &mut Images<'_>,
    map: &mut TileMap,
    room: &mut usize,
) -> Result<Tiles> {
    let sprites = sprites(tileset, sampling, images, room)?;
    let mut tiles = Tiles::new();
    for (&number, &sprite) in &sprites {
        let mut tile = Tile::new(images.library, sprite);
        let (own_size, cell) = (tile.size, map.layout().cell_size());
        if tileset.tile_render_size == TileRenderSize::Grid {
            tile.size = if tileset.fill_mode == FillMode::Stretch {
                cell
            } else {
                own_size * (cell / own_size).min_element()
            };
            tile.offset = (cell - tile.size) * Vec2::new(0.5, -0.5);
        }
        let scale = tile.size / own_size;
        tile.offset += IVec2::new(tileset.offset_x, tileset.offset_y).as_vec2() * scale;
        (tile.name, tile.properties) =
            (format!("{}/{number}", tileset.name), properties(&tileset.properties));
        if let Some(data) = tileset.get_tile(number) {
            tile.class.clone_from(&data.user_type);
            tile.properties.extend(properties(&data.properties));
            let shapes = data.collision.iter().flat_map(|shapes| shapes.object_data());
            let to_image = images.feed.isometric_grids.get(&tileset.name).map_or(Affine2::IDENTITY, |grid| {
                isometric(*grid, Vec2::new(grid.x / 2.0, own_size.y - grid.y))
            });
            tile.shapes = shapes.map(|shape| object(shape, Affine2::from_scale(scale) * to_image)).collect();
            match data
                .animation
                .as_deref()
                .filter(|frames| !frames.is_empty())
                .map(|frames| clip(frames, &sprites))
            {
                Some(Ok(clip)) => tile = tile.animated(images.library, &clip),
                Some(Err(cause)) => {
                    images.notes.warn(format!("tile {}", tile.name), format!("{cause}, so it stands still"))
                }
                None => {}
            }
        }
        tiles.insert(number, map.add_tile(tile));
    }
    Ok(tiles)
}

fn clip(frames: &[tiled::Frame], sprites: &BTreeMap<u32, SpriteId>) -> Result<Clip, String> {
    // As in the editor, an animation stops on a frame that has no duration.
    let stop = frames.iter().position(|frame| frame.duration == 0);
    let timed = frames[..stop.map_or(frames.len(), |stop| stop + 1)].iter().map(|frame| {
        let sprite = sprites
            .get(&frame.tile_id)
            .ok_or_else(|| format!("its animation names the unknown tile {}", frame.tile_id))?;
        Ok((*sprite, frame.duration.max(1) as f32 / 1000.0))
    });
    let clip = Clip::new(timed.collect::<Result<Vec<_>, String>>()?).map_err(|error| error.to_string())?;
    Ok(clip.repeated(stop.is_some().into()))
}

fn sprites(
    tileset: &tiled::Tileset,
    sampling: Sampling,
    images: &mut Images<'_>,
    room: &mut usize,
) -> Result<BTreeMap<u32, SpriteId>> {
    let mut parts: Vec<(u32, Option<String>, PixelRect)> = Vec::new();
    let mut claim = |count: u64, file: &str| {
        let cause = || format!("it takes the map past the limit of {} tiles", limits::MAP_TILES);
        let left = usize::try_from(count).ok().and_then(|count| room.checked_sub(count));
        left.map(|left| *room = left)
            .ok_or_else(|| Error::file(file, Some(&format!("tileset {}", tileset.name)), cause()))
    };
    let stated = |image: &tiled::Image| {
        IVec2::new(image.width, image.height)
            .as_vec2()
            .min(Vec2::splat(limits::SHEET_NUMBER as f32))
            .as_uvec2()
    };
    if let Some(image) = &tileset.image {
        let (name, size) = images.open(image)?.unzip();
        let (cel, margin, spacing) = (
            UVec2::new(tileset.tile_width, tileset.tile_height),
            u64::from(tileset.margin),
            u64::from(tileset.spacing),
        );
        let step = cel.as_u64vec2() + spacing;
        let fit =
            (size.unwrap_or(stated(image)).as_u64vec2() + spacing).saturating_sub([margin; 2].into()) / step;
        claim(fit.element_product(), &images.feed.file)?;
        let corner =
            |number: u64| (glam::U64Vec2::new(number % fit.x, number / fit.x) * step + margin).as_ivec2();
        parts.extend(
            (0..fit.element_product())
                .map(|number| (number as u32, name.clone(), PixelRect::new(corner(number), cel))),
        );
    }
    let own: BTreeMap<u32, tiled::Tile<'_>> = tileset.tiles().filter(|_| tileset.image.is_none()).collect();
    claim(own.len() as u64, &images.feed.file)?;
    for (number, tile) in own {
        let Some((image, part)) = tile.image.as_ref().zip(tile.image_rect) else { continue };
        let (name, size) = images.open(image)?.unzip();
        let whole = PixelRect::new(IVec2::ZERO, size.unwrap_or(stated(image)).max(UVec2::ONE));
        // With no rectangle of its own, it is the whole image, even if that has changed in size.
        let (corner, size) = (IVec2::new(part.x, part.y), IVec2::new(part.width, part.height));
        let area = PixelRect { min: corner, max: corner.saturating_add(size) }.intersection(whole);
        let is_whole = corner == IVec2::ZERO && size == IVec2::new(image.width, image.height);
        parts.push((number, name, if is_whole || area.is_empty() { whole } else { area }));
    }
    parts
        .into_iter()
        .map(|(number, name, area)| Ok((number, images.sprite(name.as_deref(), area, sampling)?)))
        .collect()
}
