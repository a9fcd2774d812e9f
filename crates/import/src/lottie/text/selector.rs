//! Range selectors, which say how strongly an animator works on each letter.

use std::f64::consts::TAU;

use kurbo::Point;
use serde_json::Value;

use super::layout::{Unit, UnitCounts};
use crate::lottie::property::{Easing, Property};
use crate::lottie::reader::Reader;
use crate::lottie::values::{PERCENT, integer, is_set};

const UNITS_INDEX: i64 = 2;
/// A range is never narrower than this many units, since positions in it are divided by its width.
const MIN_WIDTH: f64 = 1e-9;

pub(super) struct Selector {
    pub unit: Unit,
    /// Whether the range counts units, and not percent of them all.
    is_by_index: bool,
    shape: RangeShape,
    /// If it is set, the units are taken in a random order.
    seed: Option<Property>,
    start: Property,
    end: Property,
    offset: Property,
    amount: Property,
    ease_low: Property,
    ease_high: Property,
    smoothness: Property,
}

#[derive(Clone, Copy)]
enum RangeShape {
    Square,
    RampUp,
    RampDown,
    Triangle,
    Round,
    Smooth,
}

impl Selector {
    pub fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        if is_set(&json["t"]) {
            reader.warn("an expression selector is not run, so its animator works on all the text");
        }
        let unit = match integer(&json["b"]) {
            Some(2) => Unit::LetterButSpace,
            Some(3) => Unit::Word,
            Some(4) => Unit::Line,
            _ => Unit::Letter,
        };
        let shape = match integer(&json["sh"]) {
            Some(2) => RangeShape::RampUp,
            Some(3) => RangeShape::RampDown,
            Some(4) => RangeShape::Triangle,
            Some(5) => RangeShape::Round,
            Some(6) => RangeShape::Smooth,
            _ => RangeShape::Square,
        };
        let mut read = |key: &str| reader.property(&json[key]);
        Self {
            unit,
            is_by_index: integer(&json["r"]) == Some(UNITS_INDEX),
            shape,
            seed: is_set(&json["rn"]).then(|| read("rs")),
            start: read("s"),
            end: read("e"),
            offset: read("o"),
            amount: read("a"),
            ease_low: read("ne"),
            ease_high: read("xe"),
            smoothness: read("sm"),
        }
    }

    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        let own = [
            &self.start,
            &self.end,
            &self.offset,
            &self.amount,
            &self.ease_low,
            &self.ease_high,
            &self.smoothness,
        ];
        own.into_iter().chain(&self.seed)
    }

    /// The strength for each unit, which is from 0 to 1 unless the amount is negative.
    pub fn strengths(&self, counts: &UnitCounts, time: f64) -> Vec<f64> {
        let count = counts[self.unit as usize];
        let units_per_step = if self.is_by_index { 1.0 } else { count as f64 / PERCENT };
        let offset = self.offset.scalar(time, 0.0);
        let one = (self.start.scalar(time, 0.0) + offset) * units_per_step;
        let whole = if self.is_by_index { count as f64 } else { PERCENT };
        let other = (self.end.scalar(time, whole) + offset) * units_per_step;

        let amount = (self.amount.scalar(time, PERCENT) / PERCENT).clamp(-1.0, 1.0);
        let smoothness = self.smoothness.fraction(time).max(MIN_WIDTH);
        let easing = self.easing(time);
        let strength = |index: usize| {
            let coverage = self.shape.coverage(index as f64, one.min(other), one.max(other), smoothness);
            let is_partial = coverage > 0.0 && coverage < 1.0;
            amount * if is_partial { easing.apply(coverage) } else { coverage }
        };
        let mut strengths: Vec<f64> = (0..count).map(strength).collect();
        if let Some(seed) = &self.seed {
            fastrand::Rng::with_seed(seed.scalar(time, 0.0) as u64).shuffle(&mut strengths);
        }
        strengths
    }

    /// A positive ease slows the change near its end of the range, and a negative one hastens it.
    fn easing(&self, time: f64) -> Easing {
        let [low, high] =
            [&self.ease_low, &self.ease_high].map(|ease| (ease.scalar(time, 0.0) / PERCENT).clamp(-1.0, 1.0));
        Easing {
            out_handle: Point::new(low.max(0.0), (-low).max(0.0)),
            in_handle: Point::new(1.0 - high.max(0.0), 1.0 - (-high).max(0.0)),
        }
    }
}

impl RangeShape {
    /// How much a range selects the unit that lies from `index` to one more.
    fn coverage(self, index: f64, start: f64, end: f64, smoothness: f64) -> f64 {
        let position = ((index + 0.5 - start) / (end - start).max(MIN_WIDTH)).clamp(0.0, 1.0);
        let from_middle = position * 2.0 - 1.0;
        match self {
            Self::Square => {
                let overlap = (end.min(index + 1.0) - start.max(index)).max(0.0);
                ((overlap - 0.5) / smoothness + 0.5).clamp(0.0, 1.0)
            }
            Self::RampUp => position,
            Self::RampDown => 1.0 - position,
            Self::Triangle => 1.0 - from_middle.abs(),
            Self::Round => (1.0 - from_middle * from_middle).sqrt(),
            Self::Smooth => (1.0 - (position * TAU).cos()) / 2.0,
        }
    }
}
