//! Clips whose frames are numbers in place of sprites. A puppet's timeline is played through one, so that it gets
//! the sections, labels and players of any other clip.

use super::frames::TIME_TOLERANCE;
use crate::{Clip, ClipPlayer, Result, SpriteId};

/// Seconds in an `f32` are this coarse, as a share of a frame, so an earlier time counts as the frame's start.
const START_TOLERANCE: f64 = 1e-3;

/// A moment of a clip.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// It is `time` seconds into a run.
    InRun { time: f64, is_last_run: bool },
    /// The clip has finished.
    AtRest,
}

/// Makes and reads numbered clips.
pub trait NumberedClip: Sized {
    /// From the number of each frame and the seconds that it lasts.
    ///
    /// # Errors
    /// As for [`Clip::new`].
    fn numbered(frames: impl IntoIterator<Item = (usize, f32)>) -> Result<Self>;

    /// Whether it is a numbered clip.
    fn is_numbered(&self) -> bool;

    /// The number at a time. It has a fraction on the way from one frame to the next.
    fn number_at(&self, seconds: f32) -> f64;

    /// The same for where a player is.
    fn number_of(&self, player: &ClipPlayer) -> f64;

    /// The number of the frame at a position, or of the last.
    fn number_of_frame(&self, frame: usize) -> f64;
}

#[doc(hidden)]
impl NumberedClip for Clip {
    fn numbered(frames: impl IntoIterator<Item = (usize, f32)>) -> Result<Self> {
        Self::new(frames.into_iter().map(|(number, seconds)| (SpriteId::carrying(number as u32), seconds)))
    }

    fn is_numbered(&self) -> bool {
        self.frames()[0].sprite.index() == SpriteId::NONE.index()
    }

    fn number_at(&self, seconds: f32) -> f64 {
        number_in(self, self.place_at(seconds))
    }

    fn number_of(&self, player: &ClipPlayer) -> f64 {
        number_in(self, player.place(self))
    }

    fn number_of_frame(&self, frame: usize) -> f64 {
        f64::from(self.frames()[frame.min(self.frames().len() - 1)].sprite.carried())
    }
}

impl Clip {
    pub(super) fn place_at(&self, seconds: f32) -> Place {
        let seconds = f64::from(seconds);
        let plays = self.plays().map(f64::from);
        match plays {
            Some(_) if seconds < 0.0 => Place::InRun { time: 0.0, is_last_run: false },
            Some(plays) if seconds + TIME_TOLERANCE >= self.length() * plays => Place::AtRest,
            _ => Place::InRun {
                time: (seconds + TIME_TOLERANCE).rem_euclid(self.length()) - TIME_TOLERANCE,
                is_last_run: plays.is_some_and(|plays| seconds >= self.length() * (plays - 1.0)),
            },
        }
    }
}

fn number_in(clip: &Clip, place: Place) -> f64 {
    let Place::InRun { time, is_last_run } = place else {
        return clip.number_of_frame(clip.resting_frame());
    };
    let frame = clip.frame_at(time);
    let share = (time - clip.times()[frame]) / f64::from(clip.frames()[frame].seconds);
    let number = clip.number_of_frame(frame);
    if share >= START_TOLERANCE {
        number + share.min(1.0) * direction(clip, frame, is_last_run)
    } else {
        number
    }
}

/// 1 if the numbers rise during a frame, -1 if they fall, and 0 if they stand still.
fn direction(clip: &Clip, frame: usize, is_last_run: bool) -> f64 {
    let last = clip.frames().len() - 1;
    let step_to = |next: usize| clip.number_of_frame(next) - clip.number_of_frame(frame);
    let step = if frame < last {
        step_to(frame + 1)
    } else if is_last_run {
        step_to(clip.resting_frame())
    } else if step_to(0) == -(last as f64) {
        // A loop runs on to the end of its last frame, where an animator repeats its first pose.
        1.0
    } else {
        step_to(0)
    };
    if step.abs() == 1.0 { step } else { 0.0 }
}
