//! Keyframes, and interpolation between them with easing and spatial tangents.

use std::borrow::Cow;
use std::ops::Range;

use kurbo::{CubicBez, ParamCurve, ParamCurveArclen, Point, Vec2};

use crate::lottie::{arc_length_accuracy, vector};

/// A value of up to this many numbers, such as a colour, may ease each one separately. A path may not.
pub const MAX_EASED_DIMENSIONS: usize = 4;
/// This many bisections solve an easing curve to the precision of an `f32`.
const EASING_BISECTIONS: u32 = 24;

#[derive(Default)]
pub struct Keyframe {
    pub time: f64,
    pub value: Vec<f64>,
    /// The value at the next keyframe. Only old files give it here, so it is often empty.
    pub end_value: Vec<f64>,
    pub is_hold: bool,
    /// One easing for each dimension, or one for all of them.
    pub easings: Vec<Easing>,
    pub spatial_tangents: Option<SpatialTangents>,
}

/// The handles of a cubic Bézier from (0, 0) to (1, 1), where x is time and y is the value.
pub struct Easing {
    pub out_handle: Point,
    pub in_handle: Point,
}

/// The tangents of the curve that a position follows to the next keyframe.
pub struct SpatialTangents {
    pub out_tangent: Vec2,
    pub in_tangent: Vec2,
}

impl Keyframe {
    /// The only keyframe of a property that is not animated.
    pub fn constant(value: Vec<f64>) -> Self {
        Self { value, ..Self::default() }
    }

    /// A keyframe whose value stays until the next.
    pub fn held(time: f64, value: Vec<f64>) -> Self {
        Self { time, value, is_hold: true, ..Self::default() }
    }

    /// The value that a next keyframe takes if it has none of its own.
    pub fn final_value(&self) -> &[f64] {
        if self.end_value.is_empty() || self.is_hold { &self.value } else { &self.end_value }
    }

    /// When the value changes between this keyframe and the next, if it does. A jump takes no time.
    pub fn change_until(&self, next: &Self) -> Option<Range<f64>> {
        let end = if self.end_value.is_empty() { &next.value } else { &self.end_value };
        let is_held = self.is_hold || end.len() != self.value.len();
        if !is_held && (*end != self.value || self.spatial_tangents.is_some()) {
            return Some(self.time..next.time);
        }
        (self.value != next.value).then_some(next.time..next.time)
    }

    /// The first `max_len` numbers of the keyframe's own value.
    pub fn value_up_to(&self, max_len: usize) -> &[f64] {
        &self.value[..self.value.len().min(max_len)]
    }

    /// The first `max_len` numbers of the value at a time between this keyframe and the next.
    pub fn interpolate(&self, next: &Self, time: f64, max_len: usize) -> Cow<'_, [f64]> {
        let start = self.value_up_to(max_len);
        let end = if self.end_value.is_empty() { &next.value } else { &self.end_value };
        if self.is_hold || end.len() != self.value.len() {
            return Cow::Borrowed(start);
        }
        let progress = (time - self.time) / (next.time - self.time);
        let eased: Vec<f64> = self.easings.iter().map(|easing| easing.apply(progress)).collect();
        let common_fraction = eased.first().copied().unwrap_or(progress);

        if let Some(tangents) = &self.spatial_tangents {
            let from = vector(&self.value, 0.0).to_point();
            let to = vector(end, 0.0).to_point();
            let point = tangents.point_between(from, to, common_fraction);
            return Cow::Owned(vec![point.x, point.y]);
        }

        let mut value = Vec::with_capacity(start.len());
        for (dimension, (from, to)) in start.iter().zip(end).enumerate() {
            let fraction = match eased.get(dimension) {
                Some(&fraction) if end.len() <= MAX_EASED_DIMENSIONS => fraction,
                _ => common_fraction,
            };
            value.push(from + (to - from) * fraction);
        }
        Cow::Owned(value)
    }
}

impl Easing {
    /// Maps the fraction of the time that has passed to the fraction of the change that is made.
    pub fn apply(&self, progress: f64) -> f64 {
        let curve = CubicBez::new(Point::ZERO, self.out_handle, self.in_handle, Point::new(1.0, 1.0));
        // Time only rises along the curve, so bisection works even where the curve is flat. Newton's method
        // can fail there.
        let mut t = 0.5;
        let mut step = 0.25;
        for _ in 0..EASING_BISECTIONS {
            t += (progress - curve.eval(t).x).signum() * step;
            step /= 2.0;
        }
        curve.eval(t).y
    }
}

impl SpatialTangents {
    /// The point at a fraction of the curve's length.
    fn point_between(&self, from: Point, to: Point, fraction: f64) -> Point {
        let curve = CubicBez::new(from, from + self.out_tangent, to + self.in_tangent, to);
        let accuracy = arc_length_accuracy(curve.into());
        let clamped = fraction.clamp(0.0, 1.0);
        let t = curve.inv_arclen(curve.arclen(accuracy) * clamped, accuracy);
        // An easing that overshoots goes on in a straight line.
        let overshoot = (to - from) * (fraction - clamped);
        curve.eval(t) + overshoot
    }
}
