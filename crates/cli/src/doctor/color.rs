//! The arithmetic of colours that expectations are worked out in. A colour is premultiplied sRGB, from 0 to 1.

use spritekiln::Color;
use spritekiln::glam::{Vec3, Vec4};

pub const MAX_LEVEL: f32 = 255.0;

pub const CLEAR: Vec4 = Vec4::ZERO;
pub const WHITE: Vec4 = Vec4::ONE;
// The channels of each of these differ, so that a swap of two shows.
pub const ORANGE: Vec4 = opaque(240, 140, 40);
pub const TEAL: Vec4 = opaque(30, 170, 200);
pub const PLUM: Vec4 = opaque(150, 50, 110);
/// What every scene is drawn over.
pub const BACKDROP: Vec4 = opaque(40, 60, 90);

pub const fn opaque(red: u8, green: u8, blue: u8) -> Vec4 {
    Vec4::new(red as f32 / MAX_LEVEL, green as f32 / MAX_LEVEL, blue as f32 / MAX_LEVEL, 1.0)
}

pub fn over(top: Vec4, bottom: Vec4) -> Vec4 {
    top + bottom * (1.0 - top.w)
}

/// An opaque colour whose channels are a function of the same channel of two opaque colours.
pub fn mix_channels(first: Vec4, second: Vec4, mix: fn(f32, f32) -> f32) -> Vec4 {
    let channels = [0, 1, 2].map(|channel| mix(first[channel], second[channel]));
    Vec3::from(channels).extend(1.0)
}

/// The colour as a picture holds it: with straight alpha, from 0 to 255.
pub fn straight_levels(color: Vec4) -> Vec4 {
    if color.w == 0.0 {
        return CLEAR;
    }
    let straight = color.truncate() / color.w;
    straight.extend(color.w) * MAX_LEVEL
}

/// Rounds to whole levels. What is out of range stops at 0 or 255.
pub fn to_bytes(levels: Vec4) -> [u8; 4] {
    levels.round().to_array().map(|level| level as u8)
}

pub fn to_color(color: Vec4) -> Color {
    to_bytes(straight_levels(color)).into()
}

/// The colour in SVG's syntax.
pub fn css(color: Vec4) -> String {
    let [red, green, blue, alpha] = to_color(color).to_array();
    format!("#{red:02x}{green:02x}{blue:02x}{alpha:02x}")
}

/// sRGB's transfer function, from IEC 61966-2-1.
pub fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

/// The inverse of [`to_linear`].
pub fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.0031308 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
