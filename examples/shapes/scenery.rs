//! What stands still on the island, with a soft shadow under each thing.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

use super::art::Art;
use super::{flag, ghost, towers};

const KEEP: Vec2 = vec2(205.0, 345.0);
const KEEP_ROOF: Vec2 = vec2(0.0, -86.0);
const TENTS: [Vec2; 3] = [vec2(965.0, 165.0), vec2(1020.0, 215.0), vec2(950.0, 262.0)];
const MENHIR_COUNT: u8 = 6;
const STONE_CIRCLE_RADII: Vec2 = vec2(48.0, 29.0);

/// The middle of each wood, and how many trees it has.
const WOODS: [(Vec2, u8); 7] = [
    (vec2(765.0, 115.0), 16),
    (vec2(795.0, 485.0), 19),
    (vec2(510.0, 110.0), 7),
    (vec2(115.0, 440.0), 8),
    (vec2(305.0, 215.0), 4),
    (vec2(95.0, 280.0), 3),
    (vec2(705.0, 215.0), 2),
];
const TREE_SPACING: Vec2 = vec2(18.0, 13.0);
/// Turning by this from one tree to the next spreads them evenly, as a sunflower does its seeds.
const GOLDEN_ANGLE: f32 = 2.4;
const OAK_SHARE: f32 = 0.25;
const SEED: u64 = 5;

const SHADOW: Color = Color::hex(0x10303c).with_alpha(0.4);
/// In radii of the shadow.
const SHADOW_SHIFT: Vec2 = vec2(0.25, -0.12);
const SHADOW_SQUASH: Vec2 = vec2(1.0, 0.4);

struct Thing {
    art: SpriteId,
    place: Vec2,
    scale: f32,
}

pub struct Scenery {
    things: Vec<Thing>,
    banner: SpriteId,
}

impl Scenery {
    pub fn new(art: &Art) -> Self {
        let thing = |art: SpriteId, place: Vec2| Thing { art, place, scale: 1.0 };
        let mut things = trees(art);
        things.push(thing(art.keep, KEEP));
        things.extend(TENTS.map(|place| thing(art.tent, place)));
        things.extend(towers::PLACES.map(|place| thing(art.tower, place)));
        for index in 0..MENHIR_COUNT {
            let heading = Vec2::from_angle(TAU * f32::from(index) / f32::from(MENHIR_COUNT));
            things.push(thing(art.menhir, ghost::HAUNT + heading * STONE_CIRCLE_RADII));
        }
        things.sort_by(|one, other| one.place.y.total_cmp(&other.place.y));
        Self { things, banner: art.banner }
    }

    pub fn draw(&self, frame: &mut Frame) {
        for thing in &self.things {
            let width = frame.library()[thing.art].size().x * thing.scale;
            frame.draw(shadow(thing.place, width * 0.55));
        }
        flag::draw(frame, self.banner, KEEP + KEEP_ROOF);
        for thing in &self.things {
            frame.draw(Sprite::new(thing.art).at(thing.place).scaled(thing.scale));
        }
    }
}

/// The shadow of what stands at `foot`. It falls to the right, away from the art's lit side.
pub fn shadow(foot: Vec2, radius: f32) -> Sprite<Shape> {
    let blot = Shape::circle(radius).softened(radius * 0.7);
    Sprite::new(blot).at(foot + SHADOW_SHIFT * radius).stretched(SHADOW_SQUASH).tinted(SHADOW)
}

fn trees(art: &Art) -> Vec<Thing> {
    let mut random = fastrand::Rng::with_seed(SEED);
    let mut trees = Vec::new();
    for (middle, count) in WOODS {
        for index in (0..count).map(f32::from) {
            let offset = Vec2::from_angle(index * GOLDEN_ANGLE) * (index + 0.5).sqrt() * TREE_SPACING;
            let kind = if random.f32() < OAK_SHARE { art.oak } else { art.pine };
            trees.push(Thing { art: kind, place: middle + offset, scale: 1.0 - 0.25 * random.f32() });
        }
    }
    trees
}
