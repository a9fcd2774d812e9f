//! Generated sprites, of which no two are alike, so that none can share texels.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

use crate::Outcome;

/// Multiplying by an odd number gives each of the first 2^24 stars a colour of its own.
const COLOR_STRIDE: u32 = 0x9e_3779;
const RGB_MASK: u32 = 0xff_ffff;
const DISC: Color = Color::hex(0x20304a);

/// A star on a disc that is `size` units across.
pub fn drawing(number: usize, size: f32) -> Outcome<Drawing> {
    let mut random = fastrand::Rng::with_seed(number as u64);
    let radius = size / 2.0;
    let corners = 2 * random.u32(5..10);
    let points = (0..corners).map(|corner| {
        let reach = if corner % 2 == 0 { 0.95 } else { 0.3 + 0.3 * random.f32() };
        Vec2::from_angle(TAU * corner as f32 / corners as f32) * radius * reach
    });
    let color = Color::hex((number as u32).wrapping_mul(COLOR_STRIDE) & RGB_MASK);
    let star = Group::new().fill(Path::circle(Vec2::ZERO, radius), DISC).fill(Path::polygon(points), color);
    Ok(Drawing::new(star)?)
}

/// A library of `count` stars, and their ids.
pub fn library(count: usize, size: f32) -> Outcome<(Library, Vec<SpriteId>)> {
    let mut library = Library::new();
    let mut ids = Vec::new();
    for number in 0..count {
        ids.push(library.insert(number.to_string(), drawing(number, size)?)?);
    }
    Ok((library, ids))
}
