//! The particles. The GPU moves them, so the game only says when and where they are born.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

pub struct Sparks {
    exhaust: Emitter,
    /// One emitter serves all the hits and all the blasts.
    debris: Emitter,
}

impl Sparks {
    pub fn new(spark: SpriteId, ship: Vec2) -> Self {
        let exhaust = Emitter::new(spark)
            .at(ship)
            .rate(240.0)
            .shape(EmitterShape::Rect(vec2(8.0, 0.0)))
            .direction(TAU / 4.0, 0.25)
            .speed(130.0..=220.0)
            .life(0.15..=0.35)
            .size_over_life([1.6, 0.5])
            .color_over_life([
                Color::hex(0xbfe6ff),
                Color::hex(0x3f8efc),
                Color::hex(0x3f2efc).with_alpha(0.0),
            ]);
        let debris = Emitter::new(spark)
            .shape(EmitterShape::Disc(10.0))
            .outwards(0.6)
            .speed(60.0..=420.0)
            .drag(3.5)
            .gravity([0.0, 120.0])
            .life(0.3..=1.1)
            .size(0.5..=1.2)
            .color_over_life([Color::WHITE, Color::hex(0xffc83d), Color::hex(0xff5a1f).with_alpha(0.0)]);
        Self { exhaust, debris }
    }

    pub fn update(&mut self, ship: Vec2, seconds: f32) {
        self.exhaust.move_to(ship + vec2(0.0, 16.0));
        self.exhaust.update(seconds);
        self.debris.update(seconds);
    }

    pub fn scatter(&mut self, position: Vec2, count: usize) {
        self.debris.burst_at(position, count);
    }

    pub fn draw(&self, list: &mut DrawList) {
        list.push(Sprite::new(&self.exhaust).blend(BlendMode::Add).layer(-1));
        list.push(Sprite::new(&self.debris).blend(BlendMode::Add).layer(3));
    }
}
