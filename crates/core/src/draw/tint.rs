//! Combines tints.

use crate::Color;

/// Multiplies two tints, channel by channel.
pub fn multiply_tints(one: Color, other: Color) -> Color {
    let one = one.to_array();
    let other = other.to_array();
    Color::from(std::array::from_fn(|channel| multiply_channels(one[channel], other[channel])))
}

/// Multiplies two channels in which 255 stands for 1, and rounds to the nearest value.
fn multiply_channels(one: u8, other: u8) -> u8 {
    const MAX: u32 = u8::MAX as u32;
    ((u32::from(one) * u32::from(other) + MAX / 2) / MAX) as u8
}
