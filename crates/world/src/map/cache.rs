//! Cuts runs of tile layers into chunks, each of which the renderer draws into its atlas once.
//!
//! The atlas decides how long a chunk lasts. A map only remembers which chunk shows which area, so that it can name
//! the same one again.

use std::ops::Range;
use std::sync::{Arc, Weak};

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use spritekiln_core::internal::{CachedMapChunk, DrawListExt, GenerationalId, PixelRect};
use spritekiln_core::{Camera, DrawList, Rect};

use super::TileMap;
use crate::backdrop::on_lattice;

const CHUNK_PIXELS: i32 = (CachedMapChunk::SIDE - 2 * CachedMapChunk::GUTTER) as i32;
/// Tiles this many pixels outside a chunk are drawn too, since their soft edges can reach it or its gutter.
const CHUNK_MARGIN_PIXELS: i32 = 4;
/// A zoom is steady if one of this many draws before had it too. So this many views can share a map.
const REMEMBERED_ZOOMS: usize = 8;
/// Further from the origin than this, pixels cannot be told apart in an `f32`.
const FARTHEST_PIXEL: f32 = (1 << 22) as f32;

/// The chunks of a map that something still holds.
#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    entries: FxHashMap<ChunkKey, CacheEntry>,
    /// The zooms of the last draws, the latest last.
    recent_zooms: Vec<Zoom>,
}

/// All of a camera that changes the pixels of a chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Zoom {
    scale_bits: u32,
    is_snapped: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ChunkKey {
    zoom: Zoom,
    first_layer: usize,
    /// The column and row in the grid of chunks.
    coordinates: IVec2,
}

#[derive(Clone, Debug)]
struct CacheEntry {
    chunk: Weak<CachedMapChunk>,
    /// An edit in this area of the map makes the chunk out of date.
    area: Rect,
}

impl Zoom {
    fn of(camera: &Camera) -> Self {
        Self { scale_bits: camera.pixels_per_unit().to_bits(), is_snapped: camera.is_snapped() }
    }
}

impl Cache {
    /// Starts a draw, and returns whether it should use the cache. While a zoom is changing it should not,
    /// because its chunks would never be used again.
    pub fn begin(&mut self, camera: &Camera) -> bool {
        self.entries.retain(|_, entry| entry.chunk.strong_count() > 0);

        let zoom = Zoom::of(camera);
        let is_steady = self.recent_zooms.is_empty() || self.recent_zooms.contains(&zoom);
        if self.recent_zooms.len() == REMEMBERED_ZOOMS {
            self.recent_zooms.remove(0);
        }
        self.recent_zooms.push(zoom);

        let center_pixel = camera.center() * camera.pixels_per_unit();
        let is_near_origin = center_pixel.abs().cmplt(Vec2::splat(FARTHEST_PIXEL)).all();
        is_steady && is_near_origin
    }
}

/// The column and row of the chunk that holds a point of the map.
fn chunk_at(point: Vec2, camera: &Camera) -> IVec2 {
    let limit = Vec2::splat(2.0 * FARTHEST_PIXEL);
    let pixel = (point * camera.pixels_per_unit()).clamp(-limit, limit);
    (pixel / CHUNK_PIXELS as f32).floor().as_ivec2()
}

/// The area of the map whose tiles can show in a chunk.
fn area_of(window: PixelRect, scale: f32) -> Rect {
    let pixels = window.expanded(IVec2::splat(CHUNK_MARGIN_PIXELS)).to_rect();
    Rect { min: pixels.min / scale, max: pixels.max / scale }
}

impl TileMap {
    /// Says whether runs of tile layers are composed into pictures of 512 x 512 pixels in the atlas, and drawn
    /// as a few quads. It is on by default. An edit redoes only the pictures that it is in, and a layer with
    /// animated tiles is always drawn tile by tile. Such tiles stay on the GPU, which plays their clips.
    pub fn set_cached(&mut self, is_on: bool) {
        if !is_on {
            self.cache = None;
        } else if self.cache.is_none() {
            self.cache = Some(Cache::default());
        }
    }

    /// Drops the cached chunks of an area, or all of them.
    pub(super) fn forget(&mut self, area: Option<Rect>) {
        let Some(cache) = &mut self.cache else { return };
        match area {
            Some(area) => cache.entries.retain(|_, entry| !entry.area.overlaps(area)),
            None => cache.entries.clear(),
        }
    }

    /// Adds the chunks of a run of layers that the camera sees, and builds those that are not in the cache.
    pub(super) fn draw_cached(
        &mut self,
        list: &mut DrawList,
        camera: &Camera,
        layers: Range<usize>,
        parallax_offset: Vec2,
    ) {
        // Building a chunk borrows the whole map, so the cache is taken out of it meanwhile.
        let Some(mut cache) = self.cache.take() else { return };
        let view = camera.visible_area().translated(-parallax_offset);
        let first = chunk_at(view.min, camera);
        let last = chunk_at(view.max, camera);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let coordinates = IVec2::new(x, y);
                let key = ChunkKey { zoom: Zoom::of(camera), first_layer: layers.start, coordinates };
                let known = cache.entries.get(&key).and_then(|entry| entry.chunk.upgrade());
                let chunk = known.unwrap_or_else(|| {
                    let chunk = self.build_chunk(camera, layers.clone(), coordinates);
                    let area = area_of(chunk.window, chunk.scale);
                    cache.entries.insert(key, CacheEntry { chunk: Arc::downgrade(&chunk), area });
                    chunk
                });
                list.push_map_chunk(&chunk, parallax_offset, self.looks[layers.start].draw_layer);
            }
        }
        self.cache = Some(cache);
    }

    fn build_chunk(
        &mut self,
        camera: &Camera,
        layers: Range<usize>,
        coordinates: IVec2,
    ) -> Arc<CachedMapChunk> {
        let window = PixelRect::new(coordinates * CHUNK_PIXELS, UVec2::splat(CHUNK_PIXELS as u32));
        let scale = camera.pixels_per_unit();
        let area = area_of(window, scale);
        let first_layer = layers.start;
        let mut list = DrawList::new();
        for layer in layers {
            if self.looks[layer].is_visible {
                let shift = on_lattice(self.looks[layer].offset);
                self.draw_cells(&mut list, layer, area.translated(-shift), shift, scale);
            }
        }
        let id = GenerationalId::unique();
        Arc::new(CachedMapChunk { id, first_layer, list, window, scale, is_snapped: camera.is_snapped() })
    }
}
