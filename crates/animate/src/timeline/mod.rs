//! A puppet's timeline as plain data: bones that move, and the slots that hang on them.

pub mod bone;
pub mod curve;
pub mod motion;
pub mod slot;

use spritekiln_core::Rect;

use self::bone::Bone;
use self::slot::Slot;

/// A time stays this many of the file's frames short of the next frame. Layers end a little before their last time.
const END_MARGIN: f64 = 2e-3;

/// All that poses one puppet.
#[derive(Clone, Debug)]
pub struct Timeline {
    /// Each comes after its parent and its container. The contents of a bone follow it directly.
    pub bones: Vec<Bone>,
    /// From the bottom up.
    pub slots: Vec<Slot>,
    /// When its frames are.
    pub frames: FrameTimes,
    /// The stage or the composition in the puppet's space, if the file has one. A pivot marker moves it.
    pub bounds: Option<Rect>,
}

/// The evenly spaced frames at which live parts change. Times are in the file's own frames.
#[derive(Clone, Copy, Debug)]
pub struct FrameTimes {
    /// The time of the first.
    pub start: f64,
    /// The end of the last, which may be cut short.
    pub end: f64,
    /// From one to the next.
    pub stride: f64,
    /// How many there are.
    pub count: u64,
}

impl FrameTimes {
    /// Times are rounded to a millionth of a frame, so that a whole frame never falls just short of itself.
    const TICKS_PER_FRAME: f64 = 1e6;

    /// When a frame starts.
    #[inline]
    pub fn time(&self, frame: u64) -> f64 {
        let time = self.start + frame as f64 * self.stride;
        (time * Self::TICKS_PER_FRAME).round() / Self::TICKS_PER_FRAME
    }

    /// How long the frame that starts at `time` lasts.
    #[inline]
    pub fn duration(&self, time: f64) -> f64 {
        self.stride.min(self.end - time)
    }

    /// The time at a frame's number, which may have a fraction.
    #[inline]
    pub(crate) fn time_between(&self, number: f64) -> f64 {
        let frame = number as u64;
        let start = self.time(frame);
        let duration = self.duration(start);
        start + ((number - frame as f64) * duration).min(duration - END_MARGIN).max(0.0)
    }
}
