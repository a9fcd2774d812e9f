//! Works a particle out from its birth. The twin of this file is `retained/particles.wgsl`.

use std::f32::consts::TAU;

use glam::Vec2;

use super::births::{Birth, EmitterState};
use super::style::{EmitterShape, ParticleStyle};
use crate::clip::playhead::Phases;
use crate::clip::sprite_art::SpriteArt;
use crate::{Color, Rect, Sprite, SpriteId};

/// While drag times age is under this, the closed form would lose its digits, and its series is used.
const SERIES_BELOW: f32 = 0.125;

/// One live particle of an [`Emitter`](crate::Emitter), in the space that it moves in.
///
/// ```
/// # use spritekiln_core::*;
/// fn is_burnt(embers: &Emitter, hero: Rect) -> bool {
///     embers.particles().any(|particle| hero.contains(particle.position))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// The art that it shows now.
    pub art: SpriteId,
    /// Where its pivot is.
    pub position: Vec2,
    /// In design units a second.
    pub velocity: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// A factor on the size of its art.
    pub scale: f32,
    /// Its colour.
    pub tint: Color,
    /// The seconds since its birth.
    pub age: f32,
    /// The age that it dies at.
    pub life: f32,
}

impl Particle {
    /// A sprite that looks the same.
    pub fn sprite(&self) -> Sprite {
        Sprite::new(self.art).at(self.position).rotated(self.rotation).scaled(self.scale).tinted(self.tint)
    }
}

/// What a particle draws a random number for.
#[derive(Clone, Copy)]
enum Choice {
    Life,
    Across,
    Along,
    Direction,
    Speed,
    Rotation,
    Spin,
    Size,
}

/// The random numbers of one particle.
#[derive(Clone, Copy)]
struct Dice(u32);

impl Dice {
    fn new(seed: u32, serial: u32) -> Self {
        Self(scramble(serial.wrapping_add(scramble(seed))))
    }

    /// From 0 up to 1. It has 24 bits, which a float holds exactly.
    fn share(self, choice: Choice) -> f32 {
        (scramble(self.0.wrapping_add(choice as u32)) >> 8) as f32 / (1 << 24) as f32
    }

    fn between(self, ends: Vec2, choice: Choice) -> f32 {
        ends.x + (ends.y - ends.x) * self.share(choice)
    }
}

/// One step of the PCG generator, with its output function, as a hash.
fn scramble(number: u32) -> u32 {
    let state = number.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
    let word = ((state >> ((state >> 28) + 4)) ^ state).wrapping_mul(277_803_737);
    (word >> 22) ^ word
}

/// The solution of `acceleration = gravity - drag * velocity` at some age.
#[derive(Clone, Copy)]
struct Flight {
    /// The share of the first velocity that is left.
    kept: f32,
    /// The way that a first velocity of 1 has gone. It is also the velocity that a gravity of 1 has given.
    coasted: f32,
    /// The way that a gravity of 1 has pulled.
    fallen: f32,
}

impl Flight {
    fn new(drag: f32, age: f32) -> Self {
        let slowing = drag * age;
        let kept = (-slowing).exp();
        if slowing < SERIES_BELOW {
            let fallen =
                age * age * (1.0 / 2.0 - slowing * (1.0 / 6.0 - slowing * (1.0 / 24.0 - slowing / 120.0)));
            return Self { kept, coasted: age - drag * fallen, fallen };
        }
        let coasted = (1.0 - kept) / drag;
        Self { kept, coasted, fallen: (age - coasted) / drag }
    }
}

impl ParticleStyle {
    /// Where a particle is born, from the emitter's position and before its rotation.
    fn offset(&self, dice: Dice) -> Vec2 {
        let shares = Vec2::new(dice.share(Choice::Across), dice.share(Choice::Along));
        match self.shape {
            EmitterShape::Point => Vec2::ZERO,
            EmitterShape::Disc(radius) => Vec2::from_angle(shares.x * TAU) * radius * shares.y.sqrt(),
            EmitterShape::Ring(radius) => Vec2::from_angle(shares.x * TAU) * radius,
            EmitterShape::Rect(size) => (shares - 0.5) * size,
        }
    }

    fn art_at(&self, age: f32, life: f32) -> SpriteId {
        let clip = match &self.art {
            SpriteArt::Still(sprite) => return *sprite,
            SpriteArt::Animated(clip) => clip,
        };
        let runs = age / if self.is_clip_over_life { life } else { clip.seconds() };
        let phase = ((runs.fract() * (1 << 24) as f32) as u32) << 8;
        clip.frames()[Phases(clip).frame(runs as i64, phase)].sprite
    }

    /// The particle of a birth at an age, unless it is dead.
    fn particle(&self, serial: u64, birth: Birth, age: f32) -> Option<Particle> {
        let dice = Dice::new(self.seed, serial as u32);
        let life = dice.between(self.life, Choice::Life);
        if age >= life {
            return None;
        }
        let offset = self.offset(dice);
        let outwards = if self.is_outwards { offset.normalize_or(Vec2::X) } else { Vec2::X };
        let angle = birth.rotation + self.direction + (dice.share(Choice::Direction) - 0.5) * self.spread;
        let first_velocity =
            Vec2::from_angle(angle).rotate(outwards) * dice.between(self.speed, Choice::Speed);

        let flight = Flight::new(self.drag, age);
        let start = birth.position + Vec2::from_angle(birth.rotation).rotate(offset);
        let velocity = first_velocity * flight.kept + self.gravity * flight.coasted;
        let heading = if self.is_facing_motion { velocity.normalize_or(Vec2::X).to_angle() } else { 0.0 };
        let turn =
            dice.between(self.rotation, Choice::Rotation) + dice.between(self.spin, Choice::Spin) * age;
        let color = self.color_over_life.at(age / life) * 255.0 + 0.5;
        Some(Particle {
            art: self.art_at(age, life),
            position: start + first_velocity * flight.coasted + self.gravity * flight.fallen,
            velocity,
            rotation: heading + turn,
            scale: dice.between(self.size, Choice::Size) * self.size_over_life.at(age / life).x,
            tint: Color::from(color.to_array().map(|channel| channel as u8)),
            age,
            life,
        })
    }
}

impl EmitterState {
    /// The live particles, from the oldest.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        self.births.serials().filter_map(|serial| {
            let birth = self.births.block_from(serial)[0];
            self.style.particle(serial, birth, birth.age(self.now))
        })
    }

    /// A box that holds the pivot of every particle, found without working any out.
    pub fn bounds(&self) -> Rect {
        let style = &self.style;
        let longest = Flight::new(style.drag, style.life.max_element());
        let reach = style.half_size().length() + style.speed.abs().max_element() * longest.coasted;
        let unpulled = self.births.bounds().expanded([reach; 2]);
        unpulled.union(unpulled.translated(style.gravity * longest.fallen))
    }
}
