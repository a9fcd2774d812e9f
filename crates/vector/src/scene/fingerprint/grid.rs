//! Snaps points to a grid, so that copies of a drawing agree in spite of their places and rounding error.

use glam::DVec2;

use crate::stable_hash::{StableHash, StableHasher};

/// Positions count as equal within about this share of the drawing's size.
const PRECISION: f64 = 1.0 / 65_536.0;
/// The step doubles where the size times this factor is a power of two. Artists favour round sizes, and the
/// factor moves the thresholds away from those, so that rounding error in a size does not change the step.
const THRESHOLD_SHIFT: f64 = 0.93;
/// The exponent field of an IEEE 754 double.
const EXPONENT_BITS: u64 = 0x7ff << 52;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    step: f64,
    /// The first point that was snapped. All others are measured from it, so a drawing's place does not count.
    origin: Option<DVec2>,
}

/// A position in whole steps from a grid's origin.
pub(super) struct GridPoint {
    x: i64,
    y: i64,
}

impl Grid {
    /// The grid for a drawing whose longer side is `size`.
    pub fn for_size(size: f32) -> Self {
        let step = floor_to_power_of_two(f64::from(size) * THRESHOLD_SHIFT) * PRECISION;
        Self { step, origin: None }
    }

    pub fn step(&self) -> f64 {
        self.step
    }

    /// The grid with the same origin and a step that is `factor` times as long.
    pub fn coarsened(self, factor: f64) -> Self {
        Self { step: self.step * factor, ..self }
    }

    /// The grid point nearest to `point`. The first call sets the origin.
    pub fn snap(&mut self, point: DVec2) -> GridPoint {
        let origin = *self.origin.get_or_insert(point);
        let steps = (point - origin) / self.step;
        GridPoint { x: steps.x.round() as i64, y: steps.y.round() as i64 }
    }
}

impl StableHash for GridPoint {
    fn stable_hash(&self, hasher: &mut StableHasher) {
        hasher.write(&self.x);
        hasher.write(&self.y);
    }
}

/// Clears the mantissa. Unlike `log2` and `exp2`, this gives the same bits on every platform.
fn floor_to_power_of_two(value: f64) -> f64 {
    f64::from_bits(value.to_bits() & EXPONENT_BITS)
}
