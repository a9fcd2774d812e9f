//! Sine and cosine, at a third of the cost of the standard ones. Those would be most of a turning sprite's work.

use std::f64::consts::{FRAC_1_PI, PI};

use glam::{Vec2, Vec4, Vec4Swizzles};

/// Adding this to a double leaves its nearest whole number in its lowest bits.
const ROUNDER: f64 = (3u64 << 51) as f64;
/// Past this many radians, a double is too coarse to take the whole turns away.
const MAX_RADIANS: f32 = 1e8;
const SIGN_SHIFT: u32 = 31;

// The Taylor series of the cosine, and of the sine over the angle, have these factorials as divisors.
// Each constant holds two neighbouring terms of both series, and is named for the power of the angle in the first.
const POWER_0: Vec4 = coefficients([1.0, 2.0], [1.0, 6.0]);
const POWER_4: Vec4 = coefficients([24.0, 720.0], [120.0, 5040.0]);
const POWER_8: Vec4 = coefficients([40_320.0, 3_628_800.0], [362_880.0, 39_916_800.0]);
const POWER_12: Vec4 =
    coefficients([479_001_600.0, 87_178_291_200.0], [6_227_020_800.0, 1_307_674_368_000.0]);

/// Puts the positive terms of the two series in x and y, and the negative terms that follow them in z and w.
const fn coefficients(cosine: [f32; 2], sine: [f32; 2]) -> Vec4 {
    Vec4::new(1.0 / cosine[0], 1.0 / sine[0], -1.0 / cosine[1], -1.0 / sine[1])
}

/// The unit vector at an angle, to within 3 parts in 10 million.
#[inline]
pub(crate) fn heading(radians: f32) -> Vec2 {
    if radians.abs() > MAX_RADIANS {
        return Vec2::from_angle(radians);
    }
    let half_turns = f64::from(radians) * FRAC_1_PI + ROUNDER;
    let remainder = (f64::from(radians) - (half_turns - ROUNDER) * PI) as f32;

    // Horner's rule in the fourth power sums four lanes at once.
    let square = remainder * remainder;
    let fourth = Vec4::splat(square * square);
    let mut sums = POWER_12 * fourth + POWER_8;
    sums = sums * fourth + POWER_4;
    sums = sums * fourth + POWER_0;
    let series = sums.xy() + sums.zw() * square;

    // An odd number of half turns negates the result, so their lowest bit becomes the sign.
    let sign = f32::from_bits(1f32.to_bits() | ((half_turns.to_bits() as u32) << SIGN_SHIFT));
    series * Vec2::new(sign, sign * remainder)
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
