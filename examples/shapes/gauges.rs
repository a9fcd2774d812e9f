//! Health bars and cooldown rings.

use std::f32::consts::{FRAC_PI_2, TAU};

use spritekiln::prelude::*;

/// The angle of twelve o'clock.
pub const TOP: f32 = -FRAC_PI_2;
const TROUGH: Color = Color::hex(0x14203a).with_alpha(0.85);
const RIM: f32 = 3.0;
const BAR_LENGTH: f32 = 22.0;
const THICKNESS: f32 = 4.0;
const HEALTHY: Color = Color::hex(0x7df06a);
const WOUNDED: Color = Color::hex(0xffb02e);

/// `health` runs from 0 to 1.
pub fn draw_health(frame: &mut Frame, middle: Vec2, health: f32) {
    let left = middle - Vec2::X * BAR_LENGTH / 2.0;
    let right = middle + Vec2::X * BAR_LENGTH / 2.0;
    let color = if health > 0.5 { HEALTHY } else { WOUNDED };
    frame.draw(Sprite::capsule(left, right, THICKNESS + RIM).tinted(TROUGH));
    frame.draw(Sprite::capsule(left, left.lerp(right, health), THICKNESS).tinted(color));
}

/// `charge` runs from 0 to 1.
pub fn draw_cooldown(frame: &mut Frame, middle: Vec2, radius: f32, charge: f32, color: Color) {
    let arc = Shape::arc(radius, THICKNESS, TOP, charge * TAU).with_round_ends();
    frame.draw(Sprite::new(Shape::ring(radius, THICKNESS + RIM)).at(middle).tinted(TROUGH));
    frame.draw(Sprite::new(arc).at(middle).tinted(color));
}
