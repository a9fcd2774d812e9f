//! Sprites that all move in each frame, and the ways to list them.

use spritekiln::prelude::*;

pub const SPRITES: usize = 50_000;
pub const SURFACE: [u32; 2] = [1280, 720];
const DRAWINGS: usize = 8;
const LAYERS: usize = 5;

#[derive(Clone, Copy)]
pub enum Kind {
    /// Turned and tinted, in order.
    Plain,
    /// The same, listed on all cores.
    Parallel,
    /// The same, sorted from the top down.
    YSorted,
    /// With flashes, additive sprites, panels and rectangles among them, out of layer order.
    Mixed,
}

struct Mover {
    art: SpriteId,
    position: Vec2,
    angle: f32,
}

pub struct Scene {
    pub library: Library,
    movers: Vec<Mover>,
}

impl Mover {
    fn sprite(&self) -> Sprite {
        Sprite::new(self.art).at(self.position).rotated(self.angle).tinted(Color::hex(0xffc83d))
    }

    fn varied_sprite(&self, number: usize) -> Sprite {
        let area = Rect::new(self.position, [24.0, 12.0]);
        let sprite = match number % 16 {
            0 => Sprite::panel(self.art, area),
            1 | 2 => Sprite::rect(area),
            3 | 4 => self.sprite().flashed(Color::WHITE),
            5 | 6 => self.sprite().blend(BlendMode::Add),
            _ => self.sprite(),
        };
        sprite.layer((number % LAYERS) as i32)
    }
}

impl Scene {
    pub fn new() -> spritekiln::Result<Self> {
        let mut library = Library::new();
        let mut drawings = Vec::new();
        for number in 0..DRAWINGS {
            let disc = Group::new().fill(Path::circle(Vec2::ZERO, 4.0 + number as f32), Color::WHITE);
            drawings.push(library.insert(number.to_string(), Drawing::new(disc)?)?);
        }
        let mut movers = Vec::new();
        for number in 0..SPRITES {
            // Steps of an irrational share scatter the sprites evenly, and alike in every run.
            let share = (vec2(0.754_877_7, 0.569_840_3) * number as f32).fract();
            let position = share * vec2(SURFACE[0] as f32, SURFACE[1] as f32);
            movers.push(Mover { art: drawings[number % DRAWINGS], position, angle: share.x * 6.0 });
        }
        Ok(Self { library, movers })
    }

    pub fn step(&mut self) {
        for mover in &mut self.movers {
            mover.position += Vec2::from_angle(mover.angle) * 0.05;
            mover.angle += 0.05;
        }
    }

    pub fn fill(&self, list: &mut DrawList, kind: Kind) {
        let plain = self.movers.iter().map(Mover::sprite);
        match kind {
            Kind::Plain => list.extend(plain),
            Kind::Parallel => list.extend_in_parallel(&self.movers, Mover::sprite),
            Kind::YSorted => list.y_sorted(|list| list.extend(plain)),
            Kind::Mixed => {
                list.extend(
                    self.movers.iter().enumerate().map(|(number, mover)| mover.varied_sprite(number)),
                );
            }
        }
    }
}
