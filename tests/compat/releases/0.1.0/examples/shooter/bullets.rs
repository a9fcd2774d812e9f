//! The enemies' bullets. They are so many that a plain list suits them better than a `World`.

use spritekiln::prelude::*;

use super::SIZE;

pub const MOST: usize = 20_000;
/// Bullets fly in comets of this many, which leaves room to dodge.
const PER_COMET: usize = 50;

struct Bullet {
    position: Vec2,
    velocity: Vec2,
    color: Color,
}

#[derive(Default)]
pub struct Bullets(Vec<Bullet>);

impl Bullets {
    pub fn fire(&mut self, from: Vec2, heading: f32, speed: f32, color: Color, random: &mut fastrand::Rng) {
        for number in (0..PER_COMET).take(MOST - self.0.len()) {
            let lag = number as f32 / PER_COMET as f32;
            let scatter = Vec2::from_angle(random.f32() * std::f32::consts::TAU)
                * random.f32().sqrt()
                * 5.5
                * (1.0 - lag);
            let velocity = Vec2::from_angle(heading) * speed * (1.0 - 0.05 * lag * lag);
            self.0.push(Bullet {
                position: from + scatter,
                velocity,
                color: color.with_alpha(0.34 - 0.2 * lag),
            });
        }
    }

    pub fn update(&mut self, seconds: f32) {
        let field = Rect::new(Vec2::ZERO, SIZE).expanded([8.0; 2]);
        self.0.retain_mut(|bullet| {
            bullet.position += bullet.velocity * seconds;
            field.contains(bullet.position)
        });
    }

    pub fn hit(&self, shape: &HitShape) -> bool {
        self.0.iter().any(|bullet| shape.contains(bullet.position))
    }

    pub fn clear_around(&mut self, center: Vec2, radius: f32) {
        self.0.retain(|bullet| bullet.position.distance(center) > radius);
    }

    /// `ahead` is how far the frame is from the last step, in seconds.
    pub fn draw(&self, list: &mut DrawList, art: SpriteId, ahead: f32) {
        list.extend(self.0.iter().map(|bullet| {
            Sprite::new(art)
                .at(bullet.position + bullet.velocity * ahead)
                .tinted(bullet.color)
                .blend(BlendMode::Add)
        }));
    }
}
