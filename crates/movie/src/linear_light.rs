//! Approximates a gradient that interpolates in linear light by one that interpolates in sRGB.

use std::f32::consts::PI;

use spritekiln_core::Color;

/// The span between two stops is cut into this many spans that interpolate in sRGB.
const LINEAR_SPANS: u8 = 32;

// The sRGB transfer function (IEC 61966-2-1) is a straight line near black, and a power curve above that.
const SRGB_THRESHOLD: f32 = 0.04045;
const LINEAR_THRESHOLD: f32 = 0.003_130_8;
const LINE_SLOPE: f32 = 12.92;
const CURVE_OFFSET: f32 = 0.055;
const CURVE_SCALE: f32 = 1.055;
const CURVE_EXPONENT: f32 = 2.4;

/// Gives stops that, interpolated in sRGB, look like `stops` interpolated in linear light.
pub fn mixed_in_linear_light(stops: Vec<(f32, Color)>) -> Vec<(f32, Color)> {
    if stops.len() < 2 {
        return stops;
    }
    let mut subdivided = Vec::new();
    for pair in stops.windows(2) {
        let (start_offset, start_color) = pair[0];
        let (end_offset, end_color) = pair[1];
        for step in 0..=LINEAR_SPANS {
            // Stops lie closer together at the ends, where one of the colours may be dark and change fast.
            let fraction = 0.5 - 0.5 * (f32::from(step) / f32::from(LINEAR_SPANS) * PI).cos();
            let offset = lerp(start_offset, end_offset, fraction);
            subdivided.push((offset, lerp_in_linear_light(start_color, end_color, fraction)));
        }
    }
    subdivided
}

fn lerp_in_linear_light(start: Color, end: Color, fraction: f32) -> Color {
    let start = start.to_f32();
    let end = end.to_f32();
    let [red, green, blue] = std::array::from_fn(|channel| {
        let linear = lerp(srgb_to_linear(start[channel]), srgb_to_linear(end[channel]), fraction);
        (linear_to_srgb(linear) * 255.0).round() as u8
    });
    Color::rgb(red, green, blue).with_alpha(lerp(start[3], end[3], fraction))
}

fn lerp(start: f32, end: f32, fraction: f32) -> f32 {
    start + (end - start) * fraction
}

fn srgb_to_linear(srgb: f32) -> f32 {
    if srgb <= SRGB_THRESHOLD {
        srgb / LINE_SLOPE
    } else {
        ((srgb + CURVE_OFFSET) / CURVE_SCALE).powf(CURVE_EXPONENT)
    }
}

fn linear_to_srgb(linear: f32) -> f32 {
    if linear <= LINEAR_THRESHOLD {
        linear * LINE_SLOPE
    } else {
        CURVE_SCALE * linear.powf(1.0 / CURVE_EXPONENT) - CURVE_OFFSET
    }
}
