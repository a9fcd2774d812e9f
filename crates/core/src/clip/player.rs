//! Steps through a clip, and reports its labels and its end.

use std::ops::Range;

use super::frames::TIME_TOLERANCE;
use super::numbered::Place;
use crate::{Clip, SpriteId};

/// A player has this time once it is past the last run. A time of its own keeps the player at 12 bytes.
const PAST_THE_END: f32 = f32::MAX;

/// One step reports the labels of no more runs than this, so that a loop over its events always ends soon.
const MAX_REPORTED_RUNS: u64 = 1000;

/// A place in a [`Clip`]. It is 12 bytes and does not hold the clip, so any number can share one.
///
/// ```
/// # use spritekiln_core::*;
/// # let frames = [Library::new().insert("a", Drawing::default())?; 5];
/// let attack = Clip::from_sprites(frames, 10.0)?.labeled(2, "hit")?.once();
/// let mut player = ClipPlayer::new();
/// let events: Vec<ClipEvent> = player.advance(&attack, 2.0).collect();
/// assert_eq!(events, [ClipEvent::Label("hit"), ClipEvent::Finished]);
/// let sprite = Sprite::new(player.sprite(&attack));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipPlayer {
    /// Seconds into the present run, or [`PAST_THE_END`].
    time: f32,
    speed: f32,
    /// The runs before the present one. They are not counted in a clip that loops.
    runs: u16,
    stage: Stage,
    is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// The labels of the present frame have not fired yet.
    Arriving,
    Playing,
    Finished,
}

/// Something that happened in a step of a [`ClipPlayer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipEvent<'a> {
    /// A frame with this label was reached.
    Label(&'a str),
    /// The last frame of a clip that does not loop has had its time.
    Finished,
}

impl Default for ClipPlayer {
    fn default() -> Self {
        Self::new()
    }
}

impl ClipPlayer {
    /// At the start, at normal speed.
    pub const fn new() -> Self {
        Self { time: 0.0, speed: 1.0, runs: 0, stage: Stage::Arriving, is_paused: false }
    }

    /// Moves on, and gives what happened, in order: each label once for each time that it was reached.
    /// A step that starts the clip again more than 1,000 times reports 1,000 of those runs, and still ends in the
    /// right place. The player moves whether or not the events are read.
    pub fn advance<'a>(
        &mut self,
        clip: &'a Clip,
        seconds: f32,
    ) -> impl Iterator<Item = ClipEvent<'a>> + use<'a> {
        let step = f64::from(seconds) * f64::from(self.speed);
        let is_moving = !self.is_paused && self.stage != Stage::Finished && step.is_finite() && step >= 0.0;
        let reached = if is_moving { self.step(clip, step) } else { 0..0 };
        let finish = (is_moving && self.is_finished()).then_some(ClipEvent::Finished);

        let frame_count = clip.frames().len() as u64;
        let labels = reached.flat_map(move |frame| &clip.frames()[(frame % frame_count) as usize].labels);
        labels.map(|label| ClipEvent::Label(label)).chain(finish)
    }

    /// Moves on, and returns the frames whose labels fire. Their numbers count on through later runs.
    fn step(&mut self, clip: &Clip, seconds: f64) -> Range<u64> {
        let mut first = clip.frame_at(f64::from(self.time)) as u64;
        if self.stage == Stage::Playing {
            // The labels of the present frame have already fired.
            first += 1;
        }
        let new_runs = self.move_to(clip, f64::from(self.time) + seconds);
        self.stage = if self.time == PAST_THE_END { Stage::Finished } else { Stage::Playing };
        if !clip.has_labels() {
            return 0..0;
        }
        let last = clip.frame_at(f64::from(self.time)) as u64;
        let frames_in_runs = new_runs.min(MAX_REPORTED_RUNS) * clip.frames().len() as u64;
        first..frames_in_runs + last + 1
    }

    /// Moves to a time that counts from the start of the present run, and returns how many new runs were begun.
    fn move_to(&mut self, clip: &Clip, time: f64) -> u64 {
        let new_runs = ((time + TIME_TOLERANCE) / clip.length()).floor();
        if let Some(plays) = clip.plays() {
            let runs_left = plays.saturating_sub(self.runs).max(1);
            if new_runs >= f64::from(runs_left) {
                self.time = PAST_THE_END;
                self.runs = self.runs + runs_left - 1;
                return u64::from(runs_left - 1);
            }
            self.runs += new_runs as u16;
        } else {
            self.runs = 0;
        }
        self.time = (time - new_runs * clip.length()).clamp(-TIME_TOLERANCE, clip.length()) as f32;
        new_runs as u64
    }

    /// Jumps to a time from the start of the clip. Labels on the way do not fire; those of the frame
    /// that it lands on fire in the next step.
    pub fn seek(&mut self, clip: &Clip, seconds: f32) {
        self.restart();
        self.move_to(clip, f64::from(seconds.max(0.0)).min(f32::MAX.into()));
    }

    /// Goes back to the start, and keeps the speed. Call it when the player changes to another clip.
    pub fn restart(&mut self) {
        self.time = 0.0;
        self.runs = 0;
        self.stage = Stage::Arriving;
    }

    /// Sets a factor on each step. Below 0 it counts as 0; [`Clip::reversed`] plays backwards.
    pub fn set_speed(&mut self, factor: f32) {
        self.speed = factor.max(0.0);
    }

    /// The factor on each step.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// While it is paused, steps do nothing.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether a clip that does not loop has come to its end.
    pub fn is_finished(&self) -> bool {
        self.stage == Stage::Finished
    }

    /// Seconds into the present run.
    pub fn seconds(&self, clip: &Clip) -> f32 {
        self.time.clamp(0.0, clip.seconds())
    }

    /// The position of the present frame in [`Clip::frames`].
    pub fn frame(&self, clip: &Clip) -> usize {
        if self.time == PAST_THE_END { clip.resting_frame() } else { clip.frame_at(f64::from(self.time)) }
    }

    pub(super) fn place(&self, clip: &Clip) -> Place {
        if self.time == PAST_THE_END {
            return Place::AtRest;
        }
        let is_last_run = clip.plays().is_some_and(|plays| self.runs >= plays - 1);
        Place::InRun { time: f64::from(self.time), is_last_run }
    }

    /// The sprite to draw.
    pub fn sprite(&self, clip: &Clip) -> SpriteId {
        clip.frames()[self.frame(clip)].sprite
    }
}
