//! Case Z10: the cached images of a large tile map must stay inside the atlas's budget.

use std::cell::Cell;

use spritekiln::prelude::*;

use crate::report::{Limit, Unit};
use crate::stage::{self, BYTES_PER_MEBIBYTE, Baseline, Playback, SURFACE};
use crate::{Outcome, stars};

const BUDGET_MEBIBYTES: u64 = 64;
/// A bake's scratch memory lies outside the budget, and is usually under this.
const SCRATCH_MEBIBYTES: u64 = 64;
const ATLAS_LIMIT: Limit = Limit::new(BUDGET_MEBIBYTES as f64, Unit::Mebibytes);
const GROWTH_LIMIT: Limit = Limit::new((BUDGET_MEBIBYTES + SCRATCH_MEBIBYTES) as f64, Unit::Mebibytes);

const LAYERS: usize = 8;
const CELLS_ACROSS: u32 = 1024;
const TILE_SIZE: f32 = 32.0;
const TILE_KINDS: usize = 16;
/// The share of cells that hold a tile, in each layer over the ground.
const UPPER_DENSITY: f32 = 0.2;
const FRAMES: u32 = 300;
/// The nearest layer moves this far in a frame, which is some six screens in all.
const STEP: Vec2 = vec2(40.0, 17.0);

pub fn run() -> Outcome {
    let (library, ids) = stars::library(TILE_KINDS, TILE_SIZE)?;
    let mut map = map(&library, &ids);
    let options = BakeOptions::new(1.0).budget(BUDGET_MEBIBYTES * BYTES_PER_MEBIBYTE, OverBudget::LowerScale);
    let shows_map = Cell::new(false);
    let mut position = Vec2::ZERO;
    let mut replay = stage::app().bake_options(options).replay(library, SURFACE, |frame| {
        if shows_map.get() {
            position += STEP;
            frame.set_camera(frame.screen().looking_at(position));
            frame.draw_map(&mut map);
        }
    })?;
    // An empty frame comes first, so that the images of the map's first screen count as growth.
    Playback::watch(&mut replay, 1)?;
    let baseline = Baseline::now();

    shows_map.set(true);
    let playback = Playback::watch(&mut replay, FRAMES)?;
    let label = format!("largest atlas in {FRAMES} frames of {LAYERS} layers");
    ATLAS_LIMIT.print(&label, playback.largest_atlas_mebibytes);
    GROWTH_LIMIT.print("growth of the process", baseline.growth_mebibytes());
    playback.print_missing();
    Ok(())
}

/// Each layer has a parallax of its own, so no two can share their cached images.
fn map(library: &Library, ids: &[SpriteId]) -> TileMap {
    let mut map = TileMap::new(Layout::orthogonal([TILE_SIZE; 2]));
    map.set_cached(true);
    let tiles: Vec<_> = ids.iter().map(|id| map.add_tile(Tile::new(library, *id))).collect();
    let mut random = fastrand::Rng::with_seed(10);
    for number in 0..LAYERS {
        let mut layer = MapLayer::new(number.to_string());
        layer.parallax = Vec2::splat((number + 1) as f32 / LAYERS as f32);
        let layer = map.add_layer(layer);
        let density = if number == 0 { 1.0 } else { UPPER_DENSITY };
        map.fill(layer, [-(CELLS_ACROSS as i32) / 2; 2], [CELLS_ACROSS; 2], |_| {
            let is_filled = random.f32() < density;
            is_filled.then(|| tiles[random.usize(..tiles.len())].into())
        });
    }
    map
}
