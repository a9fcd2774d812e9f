//! The rules.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

use super::alarm::Alarm;
use super::bullets::Bullets;
use super::shared::controls::Controls;
use super::shock_waves::ShockWaves;
use super::sparks::Sparks;
use super::{Art, SIZE};

const ENEMY: u32 = 1;
const SHOT: u32 = 2;
const SHIP: u32 = 4;
const SHIP_SPEED: f32 = 330.0;
const GRACE_SECONDS: f32 = 2.0;
const COLORS: [Color; 3] = [Color::hex(0xff3d7e), Color::hex(0x2fd8a0), Color::hex(0x8a5cff)];

struct Enemy {
    actor: ActorId,
    kind: usize,
    health: u32,
    age: u32,
    post: Vec2,
    /// From 1, at a hit, down to 0.
    flash: f32,
}

pub struct Battle {
    pub world: World,
    pub bullets: Bullets,
    pub sparks: Sparks,
    pub shock_waves: ShockWaves,
    pub alarm: Alarm,
    pub score: u32,
    pub lives: u32,
    pub ship: ActorId,
    /// Seconds in which nothing harms the ship.
    grace: f32,
    enemies: Vec<Enemy>,
    steps: u32,
    random: fastrand::Rng,
}

impl Battle {
    pub fn new(library: &Library, art: &Art, seed: u64) -> Self {
        let mut world = World::new(library);
        let ship =
            world.spawn(Actor::new(art.ship).at([SIZE.x / 2.0, SIZE.y - 90.0]).scaled(0.6).flagged(SHIP));
        let (bullets, enemies, random) = (Bullets::default(), Vec::new(), fastrand::Rng::with_seed(seed));
        let sparks = Sparks::new(art.spark, world[ship].position);
        Self {
            world,
            bullets,
            sparks,
            shock_waves: ShockWaves::default(),
            alarm: Alarm::default(),
            score: 0,
            lives: 5,
            ship,
            grace: GRACE_SECONDS,
            enemies,
            steps: 0,
            random,
        }
    }

    /// The share of the ship's grace that is left, from 1 down to 0.
    pub fn shield_charge(&self) -> f32 {
        (self.grace / GRACE_SECONDS).max(0.0)
    }

    pub fn step(&mut self, art: &Art, controls: &Controls, is_slow: bool, seconds: f32) {
        self.steps += 1;
        self.world.update(seconds);
        self.bullets.update(seconds);
        self.steer(art, controls, is_slow, seconds);
        self.sparks.update(self.world[self.ship].position, seconds);
        self.shock_waves.update(seconds);
        self.alarm.update(seconds);
        // One more at a time, every twenty seconds.
        if self.steps % 30 == 1 && self.enemies.len() < 4 + self.steps as usize / 1200 {
            let (kind, post) = (
                self.steps as usize / 30 % 3,
                vec2(0.12 + 0.76 * self.random.f32(), 0.1 + 0.25 * self.random.f32()) * SIZE,
            );
            let actor = self
                .world
                .spawn(Actor::new(art.enemies[kind]).at([post.x, -50.0]).scaled(1.2).flagged(ENEMY).layer(1));
            self.enemies.push(Enemy { actor, kind, health: 24, age: 0, post, flash: 0.0 });
        }
        self.move_enemies(seconds);
        self.collide(art);
        self.world.retain(|_, actor| actor.position.y > -60.0 && !actor.player.is_finished());
    }

    fn steer(&mut self, art: &Art, controls: &Controls, is_slow: bool, seconds: f32) {
        let (position, reach) = (self.world[self.ship].position, SHIP_SPEED * seconds);
        let keys = controls.direction().normalize_or_zero() * if is_slow { 0.4 } else { 1.0 };
        // The ship flies a little above a finger, so that it can be seen.
        let finger = controls.held_points.first().map(|point| point - Vec2::Y * 60.0);
        let position = finger.map_or(position + keys * reach, |target| position.move_towards(target, reach));
        self.grace -= seconds;
        self.world.edit(self.ship, |ship| ship.position = position.clamp(Vec2::splat(20.0), SIZE - 20.0));
        for side in [-12.0, 12.0].into_iter().filter(|_| self.steps.is_multiple_of(7)) {
            let shot = Actor::new(art.bolt)
                .at(position + vec2(side, -20.0))
                .moving([side * 2.0, -900.0])
                .scaled(0.8);
            self.world.spawn(shot.blend(BlendMode::Add).flagged(SHOT).layer(-1));
        }
    }

    fn move_enemies(&mut self, seconds: f32) {
        for enemy in &mut self.enemies {
            (enemy.age, enemy.flash) = (enemy.age + 1, (enemy.flash - seconds * 12.0).max(0.0));
            let age = enemy.age as f32 * seconds;
            let target = enemy.post + vec2((age * 0.7).sin() * 50.0, (age * 1.3).sin() * 12.0);
            let position = self.world[enemy.actor].position.lerp(target, seconds * 3.0);
            self.world.edit(enemy.actor, |actor| {
                (actor.position, actor.flash) = (position, Color::WHITE.with_alpha(enemy.flash));
                actor.rotation = [TAU / 2.0, (age * 2.0).sin() * 0.15, age][enemy.kind];
            });
            // A fan, a ring and a spiral: the steps between volleys, their comets, and how they turn.
            let (period, arms, spread, heading) = [
                (22, 7, 0.3, TAU / 4.0 - 0.9 + (age * 1.1).sin() * 0.4),
                (60, 26, TAU / 26.0, age),
                (9, 3, TAU / 3.0, age * 1.4),
            ][enemy.kind];
            for arm in (0..arms).filter(|_| enemy.age > 30 && enemy.age.is_multiple_of(period)) {
                self.bullets.fire(
                    position,
                    heading + arm as f32 * spread,
                    [115.0, 75.0, 90.0][enemy.kind],
                    COLORS[enemy.kind],
                    &mut self.random,
                );
            }
        }
    }

    fn collide(&mut self, art: &Art) {
        for (actor, shot) in self.world.overlaps(ENEMY, SHOT) {
            if let Some(shot) = self.world.despawn(shot) {
                self.sparks.scatter(shot.position, 6);
            }
            for enemy in self.enemies.iter_mut().filter(|enemy| enemy.actor == actor) {
                (enemy.health, enemy.flash, self.score) =
                    (enemy.health.saturating_sub(1), 1.0, self.score + 10);
            }
        }
        let mut blasts = Vec::new();
        for enemy in self.enemies.extract_if(.., |enemy| enemy.health == 0) {
            blasts.extend(self.world.despawn(enemy.actor).map(|actor| actor.position));
            self.score += 500;
        }
        let is_hit = self.world.hit_shapes(self.ship).any(|shape| self.bullets.hit(&shape))
            || !self.world.overlaps(SHIP, ENEMY).is_empty();
        if is_hit && self.grace <= 0.0 {
            (self.lives, self.grace) = (self.lives.saturating_sub(1), GRACE_SECONDS);
            self.alarm.raise();
            blasts.push(self.world[self.ship].position);
        }
        for position in blasts {
            self.bullets.clear_around(position, 90.0);
            self.sparks.scatter(position, 400);
            self.shock_waves.start(position);
            self.world.spawn(
                Actor::animated(&art.blast).at(position).scaled(1.4).layer(2).colliding(Collider::None),
            );
        }
    }
}
