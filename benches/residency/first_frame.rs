//! The time to the first picture, with a large library against a small one.

use std::time::Instant;

use spritekiln::prelude::*;

use crate::report::{Limit, Unit};
use crate::stage::{self, SURFACE};
use crate::{Outcome, samples, stars};

const MANY: usize = 30_000;
const FEW: usize = 3_000;
const IN_VIEW: usize = 100;
const COLUMNS: usize = 10;
const STAR_SIZE: f32 = 64.0;
const PITCH: f32 = 96.0;
const ROUNDS: usize = 5;
const RATIO_LIMIT: Limit = Limit::new(1.5, Unit::Times);

pub fn run() -> Outcome {
    // The first run fills the driver's shader cache.
    seconds_to_first_picture(IN_VIEW)?;
    let [many, few] = samples::alternate(ROUNDS, &mut [MANY, FEW], |count| seconds_to_first_picture(*count))?;
    RATIO_LIMIT.print_ratio(&format!("{MANY} sprites loaded against {FEW}"), many, few);
    Ok(())
}

fn seconds_to_first_picture(count: usize) -> Outcome<f64> {
    let (library, ids) = stars::library(count, STAR_SIZE)?;
    // The sprites in view come from all over the library, so a bake of only its start does not cover them.
    let in_view: Vec<SpriteId> = ids.into_iter().step_by(count / IN_VIEW).collect();

    let started = Instant::now();
    let mut replay = stage::app().replay(library, SURFACE, |frame| {
        for (place, id) in in_view.iter().enumerate() {
            let cell = vec2((place % COLUMNS) as f32, (place / COLUMNS) as f32);
            frame.draw(Sprite::new(*id).at((cell + 1.0) * PITCH));
        }
    })?;
    replay.play(1)?.picture()?;
    let seconds = started.elapsed().as_secs_f64();

    match replay.frame().stats().missing {
        0 => Ok(seconds),
        missing => Err(format!("the first picture lacks {missing} of its sprites").into()),
    }
}
