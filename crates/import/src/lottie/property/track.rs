//! The keyframes of one property.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde_json::Value;
use spritekiln_files::limits;

use super::keyframe::Keyframe;
use crate::json::list;
use crate::lottie::values::numbers;

/// Copying between keyframes stops here, to bound memory. The file is past its limit, and will be refused.
const MAX_COPIED_NUMBERS: usize = limits::JSON_VALUES * 2;

#[derive(Clone, Default)]
pub(in crate::lottie) struct Track {
    /// In order of time.
    keyframes: Arc<[Keyframe]>,
    max_len: usize,
}

impl Track {
    pub fn new(keyframes: Vec<Keyframe>) -> Self {
        let max_len = keyframes.iter().map(|keyframe| keyframe.value.len()).max().unwrap_or(0);
        Self { keyframes: keyframes.into(), max_len }
    }

    /// Reads a property that is animated, static or a bare value. It adds to `copied_numbers` those that one
    /// keyframe takes from another.
    pub fn read(json: &Value, copied_numbers: &mut usize) -> Self {
        let value = if json.is_object() { &json["k"] } else { json };
        let is_animated = list(value).first().is_some_and(|keyframe| keyframe["t"].is_number());
        let mut keyframes = if is_animated {
            list(value).iter().map(Keyframe::read).collect()
        } else {
            vec![Keyframe::constant(numbers(value))]
        };
        complete_keyframes(&mut keyframes, copied_numbers);
        Self::new(keyframes)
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

/// Makes sure that times never fall and that every keyframe has a value. In old files each keyframe
/// holds its own end value, and the last has only a time.
fn complete_keyframes(keyframes: &mut Vec<Keyframe>, copied_numbers: &mut usize) {
    for index in 1..keyframes.len() {
        keyframes[index].time = keyframes[index].time.max(keyframes[index - 1].time);
        if keyframes[index].value.is_empty() {
            keyframes[index].value = keyframes[index - 1].final_value().to_vec();
            *copied_numbers += keyframes[index].value.len();
        }
        if *copied_numbers > MAX_COPIED_NUMBERS {
            keyframes.truncate(index);
            break;
        }
    }
}
