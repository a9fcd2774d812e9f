//! Keeps runs of layers as large pictures, for the renderer to compose once.

use std::ops::Range;

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::FxHashMap;
use spritekiln_core::internal::{Composite, Composition, DrawListExt, PixelRect};
use spritekiln_core::{Camera, DrawList, Rect};

use super::TileMap;
use crate::backdrop::on_lattice;

/// With its gutter a chunk is 1024 pixels, which every device can hold.
const CHUNK_PIXELS: i32 = 1022;
/// A chunk or a scale is forgotten after this many draws without it. So this many views can share a map.
const PATIENCE: u64 = 8;
/// Further out, pixels cannot be told apart in 32 bits.
const FARTHEST_PIXEL: f32 = (1 << 22) as f32;

/// The bits of a camera's scale, and whether it snaps.
type Zoom = (u32, bool);

#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    /// By zoom, first layer and place.
    chunks: FxHashMap<(Zoom, usize, IVec2), Chunk>,
    zooms: Vec<(Zoom, u64)>,
    draws: u64,
}

#[derive(Clone, Debug)]
struct Chunk {
    /// `None` if no tile reaches it.
    composite: Option<Composite>,
    area: Rect,
    last_drawn: u64,
}

fn zoom(camera: &Camera) -> Zoom {
    (camera.pixels_per_unit().to_bits(), camera.is_snapped())
}

impl Cache {
    /// Returns whether to use the cache. While a zoom is changing, its pictures would never be used again.
    pub fn begin(&mut self, camera: &Camera) -> bool {
        self.draws += 1;
        self.chunks.retain(|_, chunk| chunk.last_drawn + PATIENCE >= self.draws);
        let is_steady = self.zooms.is_empty() || self.zooms.iter().any(|(other, _)| *other == zoom(camera));
        self.zooms.retain(|(other, last)| *other != zoom(camera) && last + PATIENCE > self.draws);
        self.zooms.push((zoom(camera), self.draws));
        is_steady
            && (camera.center() * camera.pixels_per_unit()).abs().cmplt(Vec2::splat(FARTHEST_PIXEL)).all()
    }
}

impl TileMap {
    /// Says whether runs of tile layers are composed into cached pictures of 1024 x 1024 pixels, and drawn
    /// as a few quads. It is on by default. An edit redoes only the pictures that it is in, and a layer with
    /// animated tiles is always drawn tile by tile.
    pub fn set_cached(&mut self, is_on: bool) {
        self.cache = is_on.then(|| self.cache.take().unwrap_or_default());
    }

    /// Drops the cached pictures of an area, or all of them.
    pub(super) fn forget(&mut self, area: Option<Rect>) {
        if let Some(cache) = &mut self.cache {
            cache.chunks.retain(|_, chunk| area.is_some_and(|area| !chunk.area.overlaps(area)));
        }
    }

    pub(super) fn draw_cached(
        &mut self,
        list: &mut DrawList,
        camera: &Camera,
        layers: Range<usize>,
        drift: Vec2,
    ) {
        let Some(mut cache) = self.cache.take() else { return };
        let view = camera.visible_area().translated(-drift);
        let [first, last] = [view.min, view.max].map(|corner| {
            let pixel = (corner * camera.pixels_per_unit())
                .clamp(Vec2::splat(-2.0 * FARTHEST_PIXEL), Vec2::splat(2.0 * FARTHEST_PIXEL));
            (pixel / CHUNK_PIXELS as f32).floor().as_ivec2()
        });
        for place in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
            let key = (zoom(camera), layers.start, place);
            let chunk =
                cache.chunks.remove(&key).unwrap_or_else(|| self.compose(camera, layers.clone(), place));
            if let Some(composite) = &chunk.composite {
                list.push_composite(composite, drift, self.looks[layers.start].draw_layer);
            }
            cache.chunks.insert(key, Chunk { last_drawn: cache.draws, ..chunk });
        }
        self.cache = Some(cache);
    }

    fn compose(&mut self, camera: &Camera, layers: Range<usize>, place: IVec2) -> Chunk {
        let (window, scale) = (
            PixelRect::new(place * CHUNK_PIXELS, UVec2::splat(CHUNK_PIXELS as u32)),
            camera.pixels_per_unit(),
        );
        let pixels = window.expanded(IVec2::splat(4)).to_rect();
        let area = Rect { min: pixels.min / scale, max: pixels.max / scale };
        let mut list = DrawList::new();
        for layer in layers {
            if self.looks[layer].is_visible {
                let shift = on_lattice(self.looks[layer].offset);
                self.draw_cells(&mut list, layer, area.translated(-shift), shift, scale);
            }
        }
        let composite = (!list.is_empty())
            .then(|| Composite::new(Composition { list, window, scale, snaps: camera.is_snapped() }));
        Chunk { composite, area, last_drawn: 0 }
    }
}
