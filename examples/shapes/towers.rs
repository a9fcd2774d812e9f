//! The towers' ranges, their charge and their beams.

use spritekiln::prelude::*;

use super::army::Soldier;
use super::gauges;

pub const PLACES: [Vec2; 2] = [vec2(425.0, 262.0), vec2(520.0, 462.0)];
pub const ICE: Color = Color::hex(0x8ff0ff);
const TO_MUZZLE: Vec2 = vec2(0.0, -62.0);
const TO_CHEST: Vec2 = vec2(0.0, -14.0);

const RANGE: f32 = 112.0;
const RANGE_PIXELS: f32 = 1.5;
const RANGE_FILL: Color = Color::hex(0xf4ffd8).with_alpha(0.12);
const SECTOR: Color = Color::WHITE.with_alpha(0.22);
const SECTOR_SWEEP: f32 = 0.7;
const SECTOR_SPEED: f32 = 0.9;

const BEAM_WIDTH: f32 = 3.0;
const BEAM_GLOW_WIDTH: f32 = 11.0;
const ORB_RADIUS: f32 = 6.0;
const COOLDOWN_RADIUS: f32 = 15.0;
const CHARGE_SECONDS: f32 = 1.5;

pub fn draw_ranges(frame: &mut Frame) {
    let range = Shape::circle(RANGE);
    for place in PLACES {
        // Adding the place keeps the towers out of step.
        let sector = Shape::pie(RANGE, frame.seconds() * SECTOR_SPEED + place.y, SECTOR_SWEEP);
        frame.draw(Sprite::new(range).at(place).tinted(RANGE_FILL));
        frame.draw(Sprite::new(sector).at(place).tinted(SECTOR));
        frame.draw(Sprite::new(range.outlined_in_pixels(RANGE_PIXELS)).at(place));
    }
}

pub fn draw_attacks(frame: &mut Frame, soldiers: &[Soldier]) {
    let charge = (frame.seconds() / CHARGE_SECONDS).fract();
    for place in PLACES {
        let muzzle = place + TO_MUZZLE;
        match soldiers.iter().find(|soldier| soldier.place.distance(place) < RANGE) {
            Some(target) => draw_beam(frame, muzzle, target.place + TO_CHEST),
            None => gauges::draw_cooldown(frame, muzzle, COOLDOWN_RADIUS, charge, ICE),
        }
        draw_orb(frame, muzzle, ICE);
    }
}

fn draw_beam(frame: &mut Frame, from: Vec2, to: Vec2) {
    let glow = Shape::capsule(from.distance(to), BEAM_GLOW_WIDTH).softened(BEAM_GLOW_WIDTH);
    frame.draw(Sprite::new(glow).at(from.midpoint(to)).rotated((to - from).to_angle()).tinted(ICE));
    frame.draw(Sprite::capsule(from, to, BEAM_WIDTH));
    draw_orb(frame, to, ICE);
}

/// A bright ball in a glow.
pub fn draw_orb(frame: &mut Frame, place: Vec2, color: Color) {
    let glow = Shape::circle(1.8 * ORB_RADIUS).softened(2.5 * ORB_RADIUS);
    frame.draw(Sprite::new(glow).at(place).tinted(color));
    frame.draw(Sprite::new(Shape::circle(ORB_RADIUS)).at(place).tinted(color.mix(Color::WHITE, 0.75)));
}
