//! A ghost of overlapping shapes. It fades as a group, so that its parts do not show through each other.

use spritekiln::prelude::*;

pub const HAUNT: Vec2 = vec2(330.0, 445.0);
const HOVER_HEIGHT: f32 = 20.0;
const BOB_HEIGHT: f32 = 3.0;
const FADE_SPEED: f32 = 1.3;
const GLOW: Color = Color::hex(0x7a4ae0);
const GLOW_RADIUS: f32 = 30.0;
const SHEET: Color = Color::hex(0xf6f0ff);
const FACE: Color = Color::hex(0x38246a);

/// The two ends, the width and the colour of each capsule that it is made of.
const PARTS: [([f32; 2], [f32; 2], f32, Color); 9] = [
    ([0.0, -8.0], [0.0, 4.0], 27.0, SHEET),
    ([-9.0, 0.0], [-9.0, 16.0], 9.0, SHEET),
    ([0.0, 0.0], [0.0, 18.0], 9.0, SHEET),
    ([9.0, 0.0], [9.0, 16.0], 9.0, SHEET),
    ([-8.0, 3.0], [-19.0, -4.0], 7.0, SHEET),
    ([8.0, 3.0], [19.0, -4.0], 7.0, SHEET),
    ([-5.0, -10.0], [-5.0, -7.0], 4.5, FACE),
    ([5.0, -10.0], [5.0, -7.0], 4.5, FACE),
    ([0.0, 0.0], [0.0, 2.0], 5.0, FACE),
];

pub fn draw(frame: &mut Frame) {
    let phase = frame.seconds() * FADE_SPEED;
    let middle = HAUNT - Vec2::Y * (HOVER_HEIGHT + BOB_HEIGHT * (2.0 * phase).sin());
    let glow = Shape::circle(GLOW_RADIUS).softened(GLOW_RADIUS);
    frame.draw(Sprite::new(glow).at(HAUNT).stretched([1.0, 0.6]).tinted(GLOW));

    let fading = GroupStyle::new().opacity(0.45 + 0.35 * phase.sin());
    frame.grouped(&fading, |frame| {
        for (from, to, width, color) in PARTS {
            let part = Sprite::capsule(middle + Vec2::from(from), middle + Vec2::from(to), width);
            frame.draw(part.tinted(color));
        }
    });
}
