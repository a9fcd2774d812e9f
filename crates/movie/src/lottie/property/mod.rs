//! Properties: values that may change with time.
//!
//! Every kind of value is a list of numbers, laid out by [`numbers`](super::values::numbers).

mod keyframe;
mod looping;
mod track;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use kurbo::Vec2;
use spritekiln_animate::internal::Curve;
use spritekiln_core::Color;

pub use self::keyframe::{Easing, Keyframe, MAX_EASED_DIMENSIONS, SpatialTangents};
pub use self::looping::{Loop, LoopKind, LoopSide};
pub use self::track::Track;
use crate::lottie::{NUMBERS_PER_VERTEX, PERCENT, to_color, unit_channels, vector};

/// The most numbers that an expression can compute: those of a colour.
pub const MAX_COMPUTED_LEN: usize = 4;

/// Cloning a property is cheap. Expressions are worked out on loading, so none is left in it.
#[derive(Clone)]
pub enum Property {
    Keyed(Track),
    /// Keyframes that repeat, with the times in which they are played.
    Looped(Arc<Loop>, Range<f64>),
    /// A curve that was fitted to an expression, and how many of its numbers count.
    Computed(Curve<MAX_COMPUTED_LEN>, usize),
}

impl Default for Property {
    fn default() -> Self {
        Self::Keyed(Track::default())
    }
}

impl Property {
    pub fn constant(numbers: Vec<f64>) -> Self {
        Self::Keyed(Track::new(vec![Keyframe::constant(numbers)]))
    }

    /// The most numbers that the value has at any time.
    pub fn max_len(&self) -> usize {
        match self {
            Self::Keyed(track) => track.max_len(),
            Self::Looped(repeating, _) => repeating.track.max_len(),
            Self::Computed(_, len) => *len,
        }
    }

    /// The most vertices that a path has at any time.
    pub fn max_vertices(&self) -> u64 {
        (self.max_len() / NUMBERS_PER_VERTEX) as u64
    }

    /// Whether any keyframe has a number that passes the test.
    pub fn any_number(&self, test: impl Fn(f64) -> bool) -> bool {
        match self {
            Self::Keyed(track) => track.any_number(test),
            Self::Looped(repeating, _) => repeating.track.any_number(test),
            Self::Computed(..) => {
                let mut times = self.changes().into_iter().map(|span| span.end).chain([f64::MIN]);
                times.any(|time| self.numbers(time).iter().any(|number| test(*number)))
            }
        }
    }

    /// The spans of time in which the value changes. A jump is an empty span.
    pub fn changes(&self) -> Vec<Range<f64>> {
        match self {
            Self::Keyed(track) => track.changes().collect(),
            Self::Looped(repeating, times) => repeating.changes(times),
            Self::Computed(curve, _) => curve.changes(),
        }
    }

    pub fn is_animated(&self) -> bool {
        !self.changes().is_empty()
    }

    /// Clamps a time to lie between the first keyframe and the last, if the value rests outside them.
    pub fn clamp_time(&self, time: f64) -> f64 {
        match self {
            Self::Keyed(track) => track.clamp_time(time),
            Self::Looped(..) | Self::Computed(..) => time,
        }
    }

    /// The whole value at a time. It is empty if the file gives none.
    pub fn numbers(&self, time: f64) -> Cow<'_, [f64]> {
        self.first_numbers(time, usize::MAX)
    }

    /// The first `max_len` numbers of the value, so that a needlessly long value costs nothing more.
    pub fn first_numbers(&self, time: f64, max_len: usize) -> Cow<'_, [f64]> {
        match self {
            Self::Keyed(track) => track.first_numbers(time, max_len),
            Self::Looped(repeating, _) => repeating.first_numbers(time, max_len),
            Self::Computed(curve, len) => {
                curve.at(time).into_iter().take(max_len.min(*len)).map(f64::from).collect()
            }
        }
    }

    pub fn scalar(&self, time: f64, default: f64) -> f64 {
        self.first_numbers(time, 1).first().copied().unwrap_or(default)
    }

    pub fn vector(&self, time: f64, default: f64) -> Vec2 {
        vector(&self.first_numbers(time, 2), default)
    }

    /// An angle in radians. The file gives degrees, and the default is 0.
    pub fn radians(&self, time: f64) -> f64 {
        self.scalar(time, 0.0).to_radians()
    }

    /// A percentage as a fraction from 0 to 1. The default is 1.
    pub fn fraction(&self, time: f64) -> f64 {
        self.fraction_or(time, 1.0)
    }

    pub fn fraction_or(&self, time: f64, default: f64) -> f64 {
        (self.scalar(time, default * PERCENT) / PERCENT).clamp(0.0, 1.0)
    }

    /// The red, green and blue of a colour, from 0 to 1.
    pub fn channels(&self, time: f64) -> [f64; 3] {
        unit_channels(&self.first_numbers(time, 3))
    }

    /// A colour's own alpha is ignored, since whatever has a colour has an opacity too.
    pub fn color(&self, time: f64) -> Color {
        let [red, green, blue] = self.channels(time);
        to_color([red, green, blue, 1.0])
    }
}
