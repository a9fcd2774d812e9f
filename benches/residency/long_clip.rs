//! Case Z6: a long Lottie must start at once, and play in bounded memory.

use std::collections::HashSet;
use std::time::Instant;

use serde_json::{Value, json};
use spritekiln::app::Replay;
use spritekiln::prelude::*;

use crate::report::{Limit, Unit};
use crate::stage::{self, Baseline, Playback, REPLAY_FRAME_RATE, SIZE, SURFACE};
use crate::{Outcome, samples};

const LONG_FRAMES: u32 = 900;
const SHORT_FRAMES: u32 = 9;
const SIDE: f32 = 400.0;
const DEGREES_PER_FRAME: f32 = 0.37;
const ROUNDS: usize = 5;
const GROWTH_LIMIT: Limit = Limit::new(192.0, Unit::Mebibytes);
const RATIO_LIMIT: Limit = Limit::new(1.5, Unit::Times);

pub fn run() -> Outcome {
    measure_memory()?;
    let [long, short] = samples::alternate(ROUNDS, &mut [LONG_FRAMES, SHORT_FRAMES], |frames| {
        let library = library(*frames)?;
        let started = Instant::now();
        let mut replay = start(library)?;
        replay.play(1)?.picture()?;
        Ok(started.elapsed().as_secs_f64())
    })?;
    RATIO_LIMIT.print_ratio(
        &format!("first picture of {LONG_FRAMES} frames against {SHORT_FRAMES}"),
        long,
        short,
    );
    Ok(())
}

fn measure_memory() -> Outcome {
    // The short clip's replay stays open, so that loading the driver does not count as growth.
    let mut short = start(library(SHORT_FRAMES)?)?;
    Playback::watch(&mut short, SHORT_FRAMES)?;
    let baseline = Baseline::now();

    let playback = Playback::watch(&mut start(library(LONG_FRAMES)?)?, LONG_FRAMES)?;
    let atlas = playback.largest_atlas_mebibytes;
    let label = format!("growth of the process over {LONG_FRAMES} frames (atlas {atlas:.1} MiB)");
    GROWTH_LIMIT.print(&label, baseline.growth_mebibytes());
    playback.print_missing();
    Ok(())
}

/// The replay shows the next frame of the clip in each of its own.
fn start(library: Library) -> Outcome<Replay<'static>> {
    let mut sprites = frames_of_clip(&library)?.into_iter();
    let replay = stage::app().replay(library, SURFACE, move |frame| {
        if let Some(id) = sprites.next() {
            frame.draw(Sprite::new(id).at(SIZE / 2.0));
        }
    })?;
    Ok(replay)
}

fn frames_of_clip(library: &Library) -> Outcome<Vec<SpriteId>> {
    Ok(library.clip("star")?.frames().iter().map(|frame| frame.sprite).collect())
}

fn library(frames: u32) -> Outcome<Library> {
    let mut library = Library::new();
    library.add(lottie::Options::new().file_name("star").parse(lottie_json(frames).to_string())?)?;
    let different: HashSet<SpriteId> = frames_of_clip(&library)?.into_iter().collect();
    if different.len() != frames as usize {
        return Err(format!("only {} of the {frames} frames differ", different.len()).into());
    }
    Ok(library)
}

fn still(value: impl Into<Value>) -> Value {
    json!({ "a": 0, "k": value.into() })
}

fn linear(from: f32, to: f32, frames: u32) -> Value {
    let first = json!({ "t": 0, "s": [from], "o": { "x": 0, "y": 0 }, "i": { "x": 1, "y": 1 } });
    json!({ "a": 1, "k": [first, { "t": frames, "s": [to] }] })
}

/// A star that fills the composition. It changes shape as it turns, so no frame is another one moved.
fn lottie_json(frames: u32) -> Value {
    let radius = SIDE / 2.0;
    let star = json!({
        "ty": "sr", "sy": 1, "pt": still(9), "p": still([radius, radius]),
        "r": linear(0.0, frames as f32 * DEGREES_PER_FRAME, frames),
        "or": still(radius), "os": still(0),
        "ir": linear(0.3 * radius, 0.9 * radius, frames), "is": still(0),
    });
    let fill = json!({ "ty": "fl", "c": still([0.95, 0.6, 0.2, 1.0]), "o": still(100) });
    let layer = json!({ "ty": 4, "ip": 0, "op": frames, "st": 0, "ks": {}, "shapes": [star, fill] });
    json!({ "v": "5.7.0", "fr": REPLAY_FRAME_RATE, "ip": 0, "op": frames, "w": SIDE, "h": SIDE, "layers": [layer] })
}
