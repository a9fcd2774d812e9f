//! Sine and cosine, at a fraction of the cost of the standard ones. Those would be most of a turning sprite's work.
//!
//! A table gives the nearest of 512 angles, and two terms of a series give the rest. Each step of a longer series
//! would have to wait for the one before it.

use std::f64::consts::TAU;

use glam::Vec2;

/// Adding this to a double leaves its nearest whole number in its lowest bits.
const ROUNDER: f64 = (3u64 << 51) as f64;
/// Past this many radians, a double is too coarse to take the whole turns away.
const MAX_RADIANS: f32 = 1e8;
const STEPS_PER_TURN: usize = 512;
const RADIANS_PER_STEP: f64 = TAU / STEPS_PER_TURN as f64;

/// The unit vector at each step of a turn.
const HEADINGS: &[Vec2; STEPS_PER_TURN] = &headings();

/// Works out the first quarter of a turn, and turns that for the others, so that each quarter turn is exact.
const fn headings() -> [Vec2; STEPS_PER_TURN] {
    const QUARTER: usize = STEPS_PER_TURN / 4;
    let mut table = [Vec2::ZERO; STEPS_PER_TURN];
    let mut step = 0;
    while step < STEPS_PER_TURN {
        table[step] = if step < QUARTER {
            heading_by_series(step as f64 * RADIANS_PER_STEP)
        } else {
            Vec2::new(-table[step - QUARTER].y, table[step - QUARTER].x)
        };
        step += 1;
    }
    table
}

/// The standard functions cannot make a constant. This sums the series of `exp(i * radians)`.
const fn heading_by_series(radians: f64) -> Vec2 {
    const TERMS: u32 = 20;
    let mut sum = [0.0; 2];
    let mut term = [1.0, 0.0];
    let mut power = 1;
    while power <= TERMS {
        sum = [sum[0] + term[0], sum[1] + term[1]];
        let factor = radians / power as f64;
        term = [-term[1] * factor, term[0] * factor];
        power += 1;
    }
    Vec2::new(sum[0] as f32, sum[1] as f32)
}

/// The unit vector at an angle, to within 3 parts in 10 million.
#[inline]
pub fn heading(radians: f32) -> Vec2 {
    if radians.abs() > MAX_RADIANS {
        return Vec2::from_angle(radians);
    }
    let steps = f64::from(radians) * RADIANS_PER_STEP.recip();
    let rounded = steps + ROUNDER;
    let nearest = HEADINGS[rounded.to_bits() as usize % STEPS_PER_TURN];
    let rest = (steps - (rounded - ROUNDER)) as f32;

    let by_rest = nearest.perp() * RADIANS_PER_STEP as f32;
    let by_rest_squared = nearest * (RADIANS_PER_STEP * RADIANS_PER_STEP / -2.0) as f32;
    nearest + (by_rest + by_rest_squared * rest) * rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_standard_functions() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200_000 {
            let radians = (random.f32() - 0.5) * 10f32.powi(random.i32(-3..12));
            let exact = glam::DVec2::from_angle(radians.into());
            assert!(heading(radians).as_dvec2().abs_diff_eq(exact, 3e-7), "{radians}");
        }
        assert!(heading(0.0) == Vec2::X && heading(f32::NAN).is_nan() && heading(f32::INFINITY).is_nan());
    }
}
