//! Braziers and crystals: coloured point lights that flicker.

use spritekiln::prelude::*;

const FIRE: Color = Color::hex(0xff8a1c);
const BRAZIERS: [Vec2; 3] = [vec2(150.0, 130.0), vec2(520.0, 76.0), vec2(395.0, 455.0)];
const CRYSTALS: [(Vec2, Color); 3] = [
    (vec2(130.0, 400.0), Color::hex(0x28c890)),
    (vec2(815.0, 160.0), Color::hex(0x3898ff)),
    (vec2(825.0, 430.0), Color::hex(0xb048f0)),
];
const REACH: f32 = 225.0;
/// A wider lamp casts softer shadows.
const SOURCE_RADIUS: f32 = 6.0;
const FIRE_PACE: f32 = 9.0;
const CRYSTAL_PACE: f32 = 1.5;
/// A flicker takes away up to this share of a light.
const FLICKER_DEPTH: f32 = 0.16;
/// A flame wanders this far, which makes its shadows dance.
const FLAME_WANDER: f32 = 1.5;
/// The radius and the colour of each disc of a flame.
const FLAME: [(f32, Color); 3] =
    [(10.0, Color::hex(0xff5a1e)), (7.0, Color::hex(0xffb340)), (4.0, Color::hex(0xfff6d0))];
const FLAME_SOFTNESS: f32 = 4.0;

pub struct Lamps {
    brazier: SpriteId,
    crystal: SpriteId,
}

impl Lamps {
    pub fn new(library: &Library) -> spritekiln::Result<Self> {
        Ok(Self { brazier: library.sprite("brazier")?, crystal: library.sprite("crystal")? })
    }

    pub fn draw_stands(&self, frame: &mut Frame) {
        for place in BRAZIERS {
            frame.draw(Sprite::new(self.brazier).at(place));
        }
    }

    pub fn shine(&self, frame: &mut Frame, occluders: &Occluders) {
        let seconds = frame.seconds();
        let light = Light::point(REACH).shadowed_by(occluders).source_radius(SOURCE_RADIUS);
        for place in BRAZIERS {
            let color = FIRE.with_alpha(strength(place, seconds * FIRE_PACE));
            frame.draw(Sprite::new(light.clone()).at(flame_place(place, seconds)).tinted(color));
        }
        for (place, color) in CRYSTALS {
            let color = color.with_alpha(strength(place, seconds * CRYSTAL_PACE));
            frame.draw(Sprite::new(light.clone()).at(place).tinted(color));
        }
    }

    /// These go over the dark, so that they are bright enough to bloom.
    pub fn draw_glowing_parts(&self, frame: &mut Frame) {
        let seconds = frame.seconds();
        for place in BRAZIERS {
            let scale = strength(place, seconds * FIRE_PACE);
            for (radius, color) in FLAME {
                let disc = Shape::circle(radius * scale).softened(FLAME_SOFTNESS);
                frame.draw(Sprite::new(disc).at(flame_place(place, seconds)).tinted(color));
            }
        }
        for (place, color) in CRYSTALS {
            frame.draw(Sprite::new(self.crystal).at(place).tinted(color.mix(Color::WHITE, 0.65)));
        }
    }
}

/// An uneven wave from -1 to 1. Each place has a phase of its own.
fn wave(place: Vec2, time: f32) -> f32 {
    let phase = time + place.element_sum();
    0.6 * phase.sin() + 0.4 * (phase * 2.3).sin()
}

fn strength(place: Vec2, time: f32) -> f32 {
    1.0 - FLICKER_DEPTH * (0.5 + 0.5 * wave(place, time))
}

fn flame_place(brazier: Vec2, seconds: f32) -> Vec2 {
    let time = seconds * FIRE_PACE;
    brazier + FLAME_WANDER * vec2(wave(brazier, time), wave(brazier, time * 0.7))
}
