//! Case Z1: a zoom on one sprite must not bake the others in the list at that zoom.

use std::cell::Cell;

use spritekiln::prelude::*;

use crate::report::{Limit, Unit};
use crate::stage::{self, Baseline, Playback, SETTLING_FRAMES, SIZE, SURFACE};
use crate::{Outcome, stars};

const SPRITES: usize = 300;
const STAR_SIZE: f32 = 72.0;
const CLOSE_ZOOM: f32 = 12.0;
const GROWTH_LIMIT: Limit = Limit::new(64.0, Unit::Mebibytes);

pub fn run() -> Outcome {
    let (library, ids) = stars::library(SPRITES, STAR_SIZE)?;
    let zoom = Cell::new(1.0);
    let mut replay = stage::app().replay(library, SURFACE, |frame| {
        frame.set_camera(frame.screen().zoomed(zoom.get()).looking_at(Vec2::ZERO));
        // The sprites are a screen apart, so only the first is in view.
        for (place, id) in ids.iter().enumerate() {
            frame.draw(Sprite::new(*id).at([place as f32 * SIZE.x, 0.0]));
        }
    })?;
    Playback::watch(&mut replay, SETTLING_FRAMES)?;
    let atlas_before = stage::atlas_mebibytes(&replay);
    let baseline = Baseline::now();

    zoom.set(CLOSE_ZOOM);
    let playback = Playback::watch(&mut replay, SETTLING_FRAMES)?;
    let change = format!("from zoom 1 to {CLOSE_ZOOM}, with one of {SPRITES} in view");
    GROWTH_LIMIT
        .print(&format!("growth of the atlas {change}"), playback.largest_atlas_mebibytes - atlas_before);
    GROWTH_LIMIT.print("growth of the process", baseline.growth_mebibytes());
    playback.print_missing();
    Ok(())
}
