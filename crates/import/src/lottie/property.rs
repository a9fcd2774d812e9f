//! Properties: values that may change with time.
//!
//! Every kind of value is a list of numbers, laid out by [`numbers`](super::values::numbers).

use std::borrow::Cow;
use std::ops::Range;

use kurbo::Vec2;

use super::keyframe::Keyframe;
use super::values::{NUMBERS_PER_VERTEX, PERCENT, vector};

#[derive(Default)]
pub(super) struct Property {
    /// The keyframes, in order of time.
    keyframes: Vec<Keyframe>,
    max_len: usize,
}

impl Property {
    pub fn new(keyframes: Vec<Keyframe>) -> Self {
        let max_len = keyframes.iter().map(|keyframe| keyframe.value.len()).max().unwrap_or(0);
        Self { keyframes, max_len }
    }

    /// The most numbers that the value has at any time.
    pub fn max_len(&self) -> usize {
        self.max_len
    }

    /// The most vertices that a path has at any time.
    pub fn max_vertices(&self) -> u64 {
        (self.max_len / NUMBERS_PER_VERTEX) as u64
    }

    /// Whether any keyframe has a number that passes the test.
    pub fn any_number(&self, test: impl Fn(f64) -> bool) -> bool {
        self.keyframes.iter().flat_map(|keyframe| &keyframe.value).any(|number| test(*number))
    }

    /// The spans of time in which the value changes. A jump is an empty span.
    pub fn changes(&self) -> impl Iterator<Item = Range<f64>> {
        self.keyframes.windows(2).filter_map(|pair| pair[0].change_until(&pair[1]))
    }

    pub fn is_animated(&self) -> bool {
        self.changes().next().is_some()
    }

    /// Clamps a time to lie between the first keyframe and the last.
    pub fn clamp_time(&self, time: f64) -> f64 {
        match (self.keyframes.first(), self.keyframes.last()) {
            (Some(first), Some(last)) => time.max(first.time).min(last.time),
            _ => time,
        }
    }

    /// The whole value at a time. It is empty if the file gives none.
    pub fn numbers(&self, time: f64) -> Cow<'_, [f64]> {
        self.first_numbers(time, usize::MAX)
    }

    /// The first `max_len` numbers of the value, so that a needlessly long value costs nothing more.
    pub fn first_numbers(&self, time: f64, max_len: usize) -> Cow<'_, [f64]> {
        let next_index = self.keyframes.partition_point(|keyframe| keyframe.time <= time);
        let Some(keyframe) = self.keyframes.get(next_index.saturating_sub(1)) else {
            return Cow::Borrowed(&[]);
        };
        match self.keyframes.get(next_index) {
            Some(next) if time > keyframe.time => keyframe.interpolate(next, time, max_len),
            _ => Cow::Borrowed(keyframe.value_up_to(max_len)),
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
        (self.scalar(time, PERCENT) / PERCENT).clamp(0.0, 1.0)
    }
}
