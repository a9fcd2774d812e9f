//! Describes a timeline, and chooses the times at which it is sampled.
//!
//! Times are in the file's own frames, from 0.

use std::ops::Range;

use spritekiln_core::Rect;

/// Editors write 48.99999 for 49 frames, and 49.00001 too, so times this close count as equal.
const FRAME_TOLERANCE: f64 = 1e-2;
/// Times are rounded to a millionth of a frame, so that a whole frame never falls just short of itself.
const TICKS_PER_FRAME: f64 = 1e6;

/// Which frames the caller wants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playback {
    pub frames: Option<Range<f32>>,
    pub rate: Option<f32>,
}

impl Playback {
    pub(super) fn validate(&self) -> Result<(), &'static str> {
        if let Some(frames) = &self.frames {
            let is_valid = 0.0 <= frames.start && frames.start < frames.end && frames.end.is_finite();
            if !is_valid {
                return Err("the range of frames must start at 0 or later, and end after that");
            }
        }
        if let Some(rate) = self.rate {
            let is_valid = rate.is_normal() && rate > 0.0;
            if !is_valid {
                return Err("the frame rate must be a number above 0");
            }
        }
        Ok(())
    }
}

/// All that is known of a timeline before its frames are drawn.
pub(crate) struct TimelineInfo {
    pub name: String,
    /// The number of frames. A still drawing has no length, and gets no clip.
    pub length: Option<f64>,
    /// Frames a second.
    pub frame_rate: f64,
    pub labels: Vec<Label>,
    /// The bounds that every frame gets. The default is the smallest rectangle that holds them all.
    pub bounds: Option<Rect>,
    /// The part of the bounds that stretches, for a nine-slice.
    pub scaling_grid: Option<Rect>,
}

/// A SWF's frame label or a Lottie's marker.
pub(crate) struct Label {
    pub name: String,
    /// A label whose span is not empty also becomes a clip of its own.
    pub span: Range<f64>,
}

/// The evenly spaced times at which a timeline is drawn, one for each frame of its clip.
pub(super) struct SampleTimes {
    start: f64,
    end: f64,
    stride: f64,
    pub count: u64,
}

impl SampleTimes {
    pub fn new(timeline: &TimelineInfo, playback: &Playback) -> Self {
        let Some(length) = timeline.length else {
            return Self { start: 0.0, end: 1.0, stride: 1.0, count: 1 };
        };
        let Range { start, end } = match &playback.frames {
            Some(frames) => f64::from(frames.start)..f64::from(frames.end),
            None => 0.0..length,
        };
        let stride = playback.rate.map_or(1.0, |rate| timeline.frame_rate / f64::from(rate));
        let count = ((end - start) / stride - FRAME_TOLERANCE).ceil().max(1.0) as u64;
        Self { start, end, stride, count }
    }

    pub fn time(&self, index: u64) -> f64 {
        let time = self.start + index as f64 * self.stride;
        (time * TICKS_PER_FRAME).round() / TICKS_PER_FRAME
    }

    /// How long the sample at `time` shows. The last sample may be cut short.
    pub fn duration(&self, time: f64) -> f64 {
        self.stride.min(self.end - time)
    }

    pub fn contains(&self, time: f64) -> bool {
        (self.start - FRAME_TOLERANCE..self.end).contains(&time)
    }

    /// The index of the first sample at or after `time`, or the count if no sample is that late.
    pub fn first_index_from(&self, time: f64) -> usize {
        let index = ((time - self.start) / self.stride - FRAME_TOLERANCE).ceil().max(0.0) as usize;
        index.min(self.count as usize)
    }
}
