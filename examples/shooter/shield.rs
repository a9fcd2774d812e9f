//! The bubble around a ship that nothing can harm.

use std::f32::consts::{FRAC_PI_2, TAU};

use spritekiln::prelude::*;

const RADIUS: f32 = 46.0;
const GLOW_WIDTH: f32 = 14.0;
const GAUGE_WIDTH: f32 = 3.0;
const GLOW: Color = Color::hex(0x3f8efc).with_alpha(0.5);
const GAUGE: Color = Color::hex(0xbfe6ff);

/// `charge` runs from 1 down to 0, and an arc shows how much of it is left.
pub fn draw(list: &mut DrawList, ship: Vec2, charge: f32) {
    if charge <= 0.0 {
        return;
    }
    let glow = Shape::ring(RADIUS, GLOW_WIDTH).softened(GLOW_WIDTH);
    let gauge = Shape::arc(RADIUS, GAUGE_WIDTH, -FRAC_PI_2, charge * TAU).with_round_ends();
    for (shape, color) in [(glow, GLOW), (gauge, GAUGE)] {
        list.push(Sprite::new(shape).at(ship).tinted(color).blend(BlendMode::Add).layer(3));
    }
}
