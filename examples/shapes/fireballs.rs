//! The fireballs that the camp lobs over the river. Each trail is a rope that tapers and fades.

use std::f32::consts::PI;

use spritekiln::prelude::*;

use super::towers;

pub const FIRE: Color = Color::hex(0xff9a26);
const EMBER: Color = Color::hex(0xf5321e);
const CAMP: Vec2 = vec2(915.0, 170.0);
/// Where each one lands, how high it is lobbed, and the share of a flight that it is ahead by.
const SHOTS: [(Vec2, f32, f32); 2] = [(vec2(505.0, 235.0), 105.0, 0.42), (vec2(598.0, 425.0), 95.0, 0.24)];
const FLIGHT_SECONDS: f32 = 2.4;

/// A trail covers this share of a flight.
const TRAIL_SHARE: f32 = 0.45;
const TRAIL_STEPS: u8 = 32;
const TRAIL_WIDTHS: [f32; 2] = [2.0, 14.0];
const MARK_RADIUS: f32 = 22.0;
const MARK_PIXELS: f32 = 2.0;
const MARK_SQUASH: Vec2 = vec2(1.0, 0.6);

pub fn draw(frame: &mut Frame) {
    for (target, height, lead) in SHOTS {
        let flown = (frame.seconds() / FLIGHT_SECONDS + lead).fract();
        let place_at = |share: f32| CAMP.lerp(target, share) - Vec2::Y * height * (share * PI).sin();
        let tail = (flown - TRAIL_SHARE).max(0.0);
        let step = (flown - tail) / f32::from(TRAIL_STEPS);
        let points = (0..=TRAIL_STEPS).map(|index| place_at(tail + step * f32::from(index)));
        let fading =
            Rope::new(TRAIL_WIDTHS[0]).tapered_to(TRAIL_WIDTHS[1]).colored(EMBER.with_alpha(0.0), FIRE);

        draw_mark(frame, target, flown);
        frame.draw(Sprite::new(&Mesh::rope(points, fading)));
        towers::draw_orb(frame, place_at(flown), FIRE);
    }
}

/// The mark on the ground fills as its fireball nears.
fn draw_mark(frame: &mut Frame, target: Vec2, flown: f32) {
    let on_ground = |shape: Shape| Sprite::new(shape).at(target).stretched(MARK_SQUASH);
    frame.draw(on_ground(Shape::circle(MARK_RADIUS * flown)).tinted(FIRE.with_alpha(0.6)));
    frame.draw(on_ground(Shape::circle(MARK_RADIUS).outlined_in_pixels(MARK_PIXELS)).tinted(EMBER));
}
