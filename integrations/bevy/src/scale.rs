//! Chooses the scale to bake with, so that a moving zoom does not bake in every frame.

use std::time::Duration;

/// A scale that has not changed for this long is at rest.
const REST: Duration = Duration::from_millis(200);
const STEPS_TO_AN_OCTAVE: f32 = 2.0;
/// One step of the ladder.
pub(crate) const STEP: f32 = std::f32::consts::SQRT_2;
/// Scales that differ by less than this share differ only by rounding, as under a turning transform.
const TOLERANCE: f32 = 1e-4;

/// The nearest step of the ladder that is not under this scale.
pub(crate) fn step_above(scale: f32) -> f32 {
    (((scale * (1.0 - TOLERANCE)).log2() * STEPS_TO_AN_OCTAVE).ceil() / STEPS_TO_AN_OCTAVE).exp2()
}

/// Follows one scale over time.
#[derive(Default)]
pub(crate) struct ScaleWatch {
    last: Option<f32>,
    rests_at: Duration,
}

impl ScaleWatch {
    /// The scale itself at first and once it rests, and a step of the ladder while it changes.
    pub fn follow(&mut self, scale: f32, now: Duration) -> f32 {
        let last = *self.last.get_or_insert(scale);
        if (scale - last).abs() > last * TOLERANCE {
            self.last = Some(scale);
            self.rests_at = now + REST;
        }
        if self.is_moving(now) { step_above(scale) } else { last }
    }

    pub fn is_moving(&self, now: Duration) -> bool {
        now < self.rests_at
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_at_least_the_scale_and_less_than_a_step_over_it() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let scale = (random.f32() * 20.0 - 10.0).exp2();
            assert!((0.999..STEP).contains(&(step_above(scale) / scale)), "{scale}");
        }
        assert_eq!([0.5, 0.999_99, 1.0, 1.000_01, 2.0].map(step_above), [0.5, 1.0, 1.0, 1.0, 2.0]);
    }

    #[test]
    fn a_scale_is_exact_at_first_and_at_rest() {
        let mut watch = ScaleWatch::default();
        let scales = [(1.25, 0), (1.5, 10), (1.7, 20), (1.7, 200), (1.7, 230)]
            .map(|(scale, time)| watch.follow(scale, Duration::from_millis(time)));
        assert_eq!(scales, [1.25, 2.0, 2.0, 2.0, 1.7]);
    }
}
