//! Fire, frost, the wisps of dead gloams, and fireflies. Each emitter serves the whole island.

use spritekiln::Result;
use spritekiln::prelude::*;

use super::super::battle::soldier::Weapon;
use super::super::battle::{Battle, Happening};
use super::super::island::AREA;
use super::GLOW_LAYER;

const EMBERS_PER_SECOND: f32 = 12.0;
const FIREFLIES_PER_SECOND: f32 = 60.0;

pub struct Particles {
    fire: Emitter,
    frost: Emitter,
    wisps: Emitter,
    fireflies: Emitter,
    lantern: Vec2,
}

impl Particles {
    pub fn new(library: &Library, lantern: Vec2) -> Result<Self> {
        let [spark, flake] = library.sprites_named(["spark", "flake"])?;
        let fading =
            |first: u32, last: u32| [Color::hex(first), Color::hex(last), Color::hex(last).with_alpha(0.0)];
        let burst = |art: SpriteId| Emitter::new(art).life(0.3..=0.7).speed(30.0..=220.0).drag(4.0);
        let green = Color::hex(0xd8ff70);
        Ok(Self {
            fire: burst(spark).at(lantern).gravity([0.0, -160.0]).color_over_life(fading(0xfff2b0, 0xff5a1e)),
            frost: burst(flake).size(0.4..=1.0).spin(-4.0..=4.0).color_over_life(fading(0xffffff, 0x3f9bfc)),
            wisps: Emitter::new(spark)
                .life(0.5..=1.0)
                .speed(5.0..=30.0)
                .gravity([0.0, -70.0])
                .size_over_life([1.0, 0.3])
                .color_over_life(fading(0xe0a0ff, 0x6a30d0)),
            fireflies: Emitter::new(spark)
                .at(AREA.center())
                .shape(EmitterShape::Rect(AREA.size() * 0.75))
                .life(2.0..=4.0)
                .speed(4.0..=16.0)
                .size(0.4..=0.7)
                .color_over_life([green.with_alpha(0.0), green, green.with_alpha(0.0)]),
            lantern,
        })
    }

    pub fn update(&mut self, battle: &Battle, darkness: f32, seconds: f32) {
        for happening in &battle.happenings {
            match *happening {
                Happening::Hit(Weapon::Bow, place) => self.fire.burst_at(place, 2),
                Happening::Hit(Weapon::Mortar, place) => self.fire.burst_at(place, 60),
                Happening::Hit(Weapon::Staff, place) => self.frost.burst_at(place, 24),
                Happening::Death(place) => self.wisps.burst_at(place, 3),
                Happening::Hired(place) => self.fire.burst_at(place, 40),
                Happening::FlameHurt => self.wisps.burst_at(self.lantern, 20),
            }
        }
        self.fire.set_rate(if battle.flame > 0 { EMBERS_PER_SECOND } else { 0.0 });
        self.fireflies.set_rate(FIREFLIES_PER_SECOND * darkness * darkness);
        for emitter in [&mut self.fire, &mut self.frost, &mut self.wisps, &mut self.fireflies] {
            emitter.update(seconds);
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        for emitter in [&self.fire, &self.frost, &self.wisps, &self.fireflies] {
            frame.draw(Sprite::new(emitter).blend(BlendMode::Add).layer(GLOW_LAYER));
        }
    }
}
