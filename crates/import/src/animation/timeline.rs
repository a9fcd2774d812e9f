//! Describes a timeline, and chooses the times at which it is sampled.
//!
//! Times are in the file's own frames, from 0.

use std::ops::Range;

use spritekiln_animate::internal::FrameTimes;
use spritekiln_core::Rect;

/// Editors write 48.99999 for 49 frames, and 49.00001 too, so times this close count as equal.
const FRAME_TOLERANCE: f64 = 1e-2;
/// The times of a still drawing.
pub(crate) const ONE_FRAME: FrameTimes = FrameTimes { start: 0.0, end: 1.0, stride: 1.0, count: 1 };

/// Which frames the caller wants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playback {
    pub frames: Option<Range<f32>>,
    pub rate: Option<f32>,
    /// Whether they are wanted as puppets, and not as whole frames.
    pub as_puppets: bool,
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

impl TimelineInfo {
    /// The times at which it is drawn, one for each frame of its clip.
    pub(super) fn frame_times(&self, playback: &Playback) -> FrameTimes {
        let Some(length) = self.length else { return ONE_FRAME };
        let Range { start, end } = match &playback.frames {
            Some(frames) => f64::from(frames.start)..f64::from(frames.end),
            None => 0.0..length,
        };
        let stride = playback.rate.map_or(1.0, |rate| self.frame_rate / f64::from(rate));
        let count = ((end - start) / stride - FRAME_TOLERANCE).ceil().max(1.0) as u64;
        FrameTimes { start, end, stride, count }
    }

    /// The seconds that a frame shows for.
    pub(super) fn seconds_of(&self, times: &FrameTimes, frame: u64) -> f32 {
        (times.duration(times.time(frame)) / self.frame_rate) as f32
    }

    /// The labels that start among some frames.
    pub(super) fn labels_in(&self, times: &FrameTimes) -> impl Iterator<Item = PlacedLabel<'_>> {
        let is_inside =
            |label: &&Label| (times.start - FRAME_TOLERANCE..times.end).contains(&label.span.start);
        self.labels.iter().filter(is_inside).map(|label| {
            let start = first_frame_from(times, label.span.start).min(times.count as usize - 1);
            let end = first_frame_from(times, label.span.end);
            let has_section = label.span.end > label.span.start && end > start;
            PlacedLabel { name: &label.name, start, section: has_section.then_some(start..end) }
        })
    }
}

/// A label, by the positions of frames.
pub(super) struct PlacedLabel<'a> {
    pub name: &'a str,
    pub start: usize,
    /// The frames of the clip that it becomes, if it has a duration.
    pub section: Option<Range<usize>>,
}

/// The position of the first frame at or after `time`, or the count if no frame is that late.
fn first_frame_from(times: &FrameTimes, time: f64) -> usize {
    let index = ((time - times.start) / times.stride - FRAME_TOLERANCE).ceil().max(0.0) as usize;
    index.min(times.count as usize)
}
