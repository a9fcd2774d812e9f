//! The surface that the parts draw on, and what they watch while a replay plays.

use spritekiln::app::Replay;
use spritekiln::prelude::*;

use crate::report::{Limit, Unit};
use crate::{Outcome, memory};

pub const SURFACE: [u32; 2] = [1920, 1080];
pub const SIZE: Vec2 = vec2(SURFACE[0] as f32, SURFACE[1] as f32);
pub const REPLAY_FRAME_RATE: f32 = 60.0;
/// Enough frames for a zoom to count as being at rest.
pub const SETTLING_FRAMES: u32 = 30;
pub const BYTES_PER_MEBIBYTE: u64 = 1 << 20;

const BYTES_PER_TEXEL: u64 = 4;
const MISSING_LIMIT: Limit = Limit::new(0.0, Unit::Frames);

/// An app whose design units are the surface's pixels.
pub fn app() -> App {
    App::new("Residency", SIZE)
}

pub fn atlas_mebibytes(replay: &Replay) -> f64 {
    let atlas = replay.frame().renderer().atlas_texture();
    let texels =
        u64::from(atlas.width()) * u64::from(atlas.height()) * u64::from(atlas.depth_or_array_layers());
    (texels * BYTES_PER_TEXEL) as f64 / BYTES_PER_MEBIBYTE as f64
}

/// The worst that a run of frames has shown.
pub struct Playback {
    pub largest_atlas_mebibytes: f64,
    frames_with_missing_art: u32,
}

impl Playback {
    /// Plays the frames one by one, and draws the last.
    pub fn watch(replay: &mut Replay, frames: u32) -> Outcome<Self> {
        let mut playback =
            Self { largest_atlas_mebibytes: atlas_mebibytes(replay), frames_with_missing_art: 0 };
        for _ in 0..frames {
            replay.play(1)?;
            playback.note_atlas(replay);
            if replay.frame().stats().missing > 0 {
                playback.frames_with_missing_art += 1;
            }
        }
        replay.picture()?;
        playback.note_atlas(replay);
        Ok(playback)
    }

    fn note_atlas(&mut self, replay: &Replay) {
        self.largest_atlas_mebibytes = self.largest_atlas_mebibytes.max(atlas_mebibytes(replay));
    }

    /// Prints a row, and returns whether no art was missing.
    pub fn print_missing(&self) -> bool {
        MISSING_LIMIT.print("frames with missing art", self.frames_with_missing_art.into())
    }
}

/// The process's memory at one moment, to measure its growth from.
pub struct Baseline {
    mebibytes: f64,
}

impl Baseline {
    pub fn now() -> Self {
        Self { mebibytes: memory::present_mebibytes() }
    }

    /// The peak counts, so memory that was taken and given back does too.
    pub fn growth_mebibytes(&self) -> f64 {
        memory::peak_mebibytes() - self.mebibytes
    }
}
