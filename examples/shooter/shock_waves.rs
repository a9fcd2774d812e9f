//! The rings that spread from blasts.

use spritekiln::prelude::*;

const SECONDS: f32 = 0.5;
const LAST_RADIUS: f32 = 130.0;
const FIRST_WIDTH: f32 = 16.0;
const HOT: Color = Color::hex(0xfff1c4);
const COOL: Color = Color::hex(0xff7a2f);

struct Wave {
    center: Vec2,
    age: f32,
}

#[derive(Default)]
pub struct ShockWaves(Vec<Wave>);

impl ShockWaves {
    pub fn start(&mut self, center: Vec2) {
        self.0.push(Wave { center, age: 0.0 });
    }

    pub fn update(&mut self, seconds: f32) {
        for wave in &mut self.0 {
            wave.age += seconds;
        }
        self.0.retain(|wave| wave.age < SECONDS);
    }

    pub fn draw(&self, list: &mut DrawList) {
        for wave in &self.0 {
            let strength = 1.0 - wave.age / SECONDS;
            // The cube makes the ring start fast and slow down.
            let radius = LAST_RADIUS * (1.0 - strength.powi(3));
            let width = FIRST_WIDTH * strength;
            let ring = Shape::ring(radius, width).softened(width);
            let color = COOL.mix(HOT, strength).with_alpha(strength);
            list.push(Sprite::new(ring).at(wave.center).tinted(color).blend(BlendMode::Add).layer(3));
        }
    }
}
