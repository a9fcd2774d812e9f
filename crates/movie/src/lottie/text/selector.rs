//! Range selectors, which say how strongly an animator works on each letter.

use std::f64::consts::TAU;

use kurbo::Point;

use crate::lottie::{Easing, PERCENT, Property, Unit, UnitCounts};

/// A range is never narrower than this many units, since positions in it are divided by its width.
const MIN_WIDTH: f64 = 1e-9;

pub struct Selector {
    pub unit: Unit,
    /// Whether the range counts units, and not percent of them all.
    pub is_by_index: bool,
    pub shape: RangeShape,
    /// If it is set, the units are taken in a random order.
    pub seed: Option<Property>,
    pub start: Property,
    pub end: Property,
    pub offset: Property,
    pub amount: Property,
    pub ease_low: Property,
    pub ease_high: Property,
    pub smoothness: Property,
}

#[derive(Clone, Copy)]
pub enum RangeShape {
    Square,
    RampUp,
    RampDown,
    Triangle,
    Round,
    Smooth,
}

impl Selector {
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
