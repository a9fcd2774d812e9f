//! What the numbers of a property stand for.

use kurbo::Vec2;
use spritekiln_core::Color;

/// A Bézier path has a point and two tangents for each vertex.
pub const NUMBERS_PER_VERTEX: usize = 6;
/// Opacities, scales and many other values are given in percent.
pub const PERCENT: f64 = 100.0;
/// Numbers are clamped to this size, so that arithmetic on them stays finite.
pub const MAX_NUMBER: f64 = 1e9;
/// Channels run from 0 to 1, but in old files to 255. A channel above this marks a colour as one of those.
const MAX_UNIT_CHANNEL: f64 = 2.0;

pub fn clamp_number(number: f64) -> f64 {
    if number.is_nan() { 0.0 } else { number.clamp(-MAX_NUMBER, MAX_NUMBER) }
}

/// The red, green and blue of a colour, from 0 to 1.
pub fn unit_channels(color: &[f64]) -> [f64; 3] {
    let full_scale =
        if color.iter().take(3).any(|channel| *channel > MAX_UNIT_CHANNEL) { 255.0 } else { 1.0 };
    std::array::from_fn(|index| color.get(index).map_or(0.0, |channel| channel / full_scale))
}

/// Converts channels that run from 0 to 1.
pub fn to_color(rgba: [f64; 4]) -> Color {
    Color::from(rgba.map(|channel| (channel * 255.0).round() as u8))
}

/// The first two numbers as a vector. A lone number, or else the default, stands for both.
pub fn vector(numbers: &[f64], default: f64) -> Vec2 {
    let x = numbers.first().copied().unwrap_or(default);
    let y = numbers.get(1).copied().unwrap_or(x);
    Vec2::new(x, y)
}
