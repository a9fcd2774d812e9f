//! The keyframes of one property.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use crate::lottie::Keyframe;

#[derive(Clone, Default)]
pub struct Track {
    /// In order of time.
    pub keyframes: Arc<[Keyframe]>,
    pub max_len: usize,
}

impl Track {
    pub fn new(keyframes: Vec<Keyframe>) -> Self {
        let max_len = keyframes.iter().map(|keyframe| keyframe.value.len()).max().unwrap_or(0);
        Self { keyframes: keyframes.into(), max_len }
    }

    pub fn keyframes(&self) -> &[Keyframe] {
        &self.keyframes
    }

    /// The most numbers that the value has at any time.
    pub fn max_len(&self) -> usize {
        self.max_len
    }

    /// An upper bound on the numbers in all its keyframes.
    pub fn number_count(&self) -> usize {
        self.keyframes.len() * self.max_len.max(1)
    }

    pub fn any_number(&self, test: impl Fn(f64) -> bool) -> bool {
        self.keyframes.iter().flat_map(|keyframe| &keyframe.value).any(|number| test(*number))
    }

    /// The spans of time in which the value changes. A jump is an empty span.
    pub fn changes(&self) -> impl Iterator<Item = Range<f64>> {
        self.keyframes.windows(2).filter_map(|pair| pair[0].change_until(&pair[1]))
    }

    pub fn clamp_time(&self, time: f64) -> f64 {
        match (self.keyframes.first(), self.keyframes.last()) {
            (Some(first), Some(last)) => time.max(first.time).min(last.time),
            _ => time,
        }
    }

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
}
