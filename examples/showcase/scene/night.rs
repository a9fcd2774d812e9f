//! The fading daylight, and the lights that keep the night off.

use spritekiln::prelude::*;

use super::super::battle::horde::WAVES;
use super::super::battle::soldier::Weapon;
use super::super::battle::{Battle, FULL_FLAME, Happening, Phase};
use super::super::island::Island;
use super::LIGHT_LAYER;
use super::land::Land;

const SUNSET: Color = Color::hex(0xffd2c4);
const MIDNIGHT: Color = Color::hex(0x4a4f9c);
/// The darkness at which the light is that of sunset.
const SUNSET_DARKNESS: f32 = 0.4;
const DARKNESS_PER_SECOND: f32 = 0.2;
const FIRE: Color = Color::hex(0xffb060);
const RIFT: Color = Color::hex(0xd060ff);
const BLAST_SECONDS: f32 = 0.35;

pub struct Night {
    /// From 0 at noon to 1 at midnight.
    pub darkness: f32,
    /// The trunks and walls near the keep.
    occluders: Occluders,
    lantern: Vec2,
    /// The place and the age of each mortar's blast.
    blasts: Vec<(Vec2, f32)>,
}

impl Night {
    pub fn new(library: &Library, land: &Land) -> Self {
        let mut occluders = Occluders::new();
        for (art, place) in land.things.iter().filter(|(_, place)| place.distance(land.lantern) < 650.0) {
            let to_island = Sprite::new(*art).at(*place).transform();
            occluders.extend(library[*art].hit_shapes().map(|(_, shape)| shape.transformed(to_island)));
        }
        Self { darkness: 0.0, occluders, lantern: land.lantern, blasts: Vec::new() }
    }

    pub fn update(&mut self, battle: &Battle, seconds: f32) {
        let goal = match battle.phase {
            Phase::Won => 0.0,
            Phase::Lost => 1.0,
            Phase::Calm | Phase::Wave => WAVES[battle.wave].darkness,
        };
        let step = DARKNESS_PER_SECOND * seconds;
        self.darkness += (goal - self.darkness).clamp(-step, step);

        for (_, age) in &mut self.blasts {
            *age += seconds;
        }
        self.blasts.retain(|(_, age)| *age < BLAST_SECONDS);
        for happening in &battle.happenings {
            if let Happening::Hit(Weapon::Mortar, place) = happening {
                self.blasts.push((*place, 0.0));
            }
        }
    }

    pub fn draw(&self, frame: &mut Frame, battle: &Battle, island: &Island, seconds: f32) {
        if self.darkness <= 0.0 {
            return;
        }
        frame.lit(self.ambient(), LIGHT_LAYER, |frame| {
            let flicker = 1.0 + 0.04 * (9.0 * seconds).sin() * (2.3 * seconds).cos();
            let flame = (battle.flame as f32 / FULL_FLAME as f32).sqrt() * flicker;
            let beacon = Light::point(620.0).intensity(flame).shadowed_by(&self.occluders).source_radius(8.0);
            frame.draw(Sprite::new(beacon).at(self.lantern + Vec2::Y * 110.0).tinted(FIRE));

            let mut glow = |radius: f32, place: Vec2, color: Color| {
                frame.draw(Sprite::new(Light::point(radius)).at(place).tinted(color));
            };
            for soldier in battle.posts.iter().flatten() {
                glow(soldier.range() * flicker, soldier.post - Vec2::Y * 40.0, FIRE);
            }
            for cottage in &island.cottages {
                glow(100.0, *cottage - Vec2::Y * 10.0, FIRE);
            }
            for rift in island.rifts() {
                glow(280.0 * flicker, rift, RIFT);
            }
            for (place, age) in &self.blasts {
                glow(170.0, *place, Color::WHITE.with_alpha(1.0 - age / BLAST_SECONDS));
            }
        });
    }

    fn ambient(&self) -> Color {
        if self.darkness < SUNSET_DARKNESS {
            Color::WHITE.mix(SUNSET, self.darkness / SUNSET_DARKNESS)
        } else {
            SUNSET.mix(MIDNIGHT, (self.darkness - SUNSET_DARKNESS) / (1.0 - SUNSET_DARKNESS))
        }
    }
}
