//! The rules of the game. Nothing here draws.

pub mod horde;
pub mod soldier;

use spritekiln::prelude::*;

use self::horde::{Horde, WAVES};
use self::soldier::{Shot, Soldier, Weapon};
use super::island::Island;

pub const STEP_SECONDS: f32 = 1.0 / 30.0;
pub const FULL_FLAME: u32 = 100;
const STARTING_GOLD: u32 = 220;
const GOLD_PER_WAVE: u32 = 120;
const KILLS_PER_COIN: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// The next wave waits for the horn.
    Calm,
    Wave,
    Won,
    Lost,
}

/// What has just happened, for the particles.
pub enum Happening {
    Hit(Weapon, Vec2),
    Death(Vec2),
    Hired(Vec2),
    FlameHurt,
}

pub struct Battle {
    pub phase: Phase,
    /// The wave that is on, or the next one. The first is 0.
    pub wave: usize,
    pub gold: u32,
    pub flame: u32,
    pub kills: u32,
    pub seconds: f32,
    pub horde: Horde,
    /// One for each plot of the island.
    pub posts: Vec<Option<Soldier>>,
    pub shots: Vec<Shot>,
    pub happenings: Vec<Happening>,
}

impl Battle {
    pub fn new(island: &Island, seed: u64) -> Self {
        Self {
            phase: Phase::Calm,
            wave: 0,
            gold: STARTING_GOLD,
            flame: FULL_FLAME,
            kills: 0,
            seconds: 0.0,
            horde: Horde::new(seed),
            posts: island.plots.iter().map(|_| None).collect(),
            shots: Vec::new(),
            happenings: Vec::new(),
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    pub fn sound_horn(&mut self) {
        if self.phase == Phase::Calm {
            self.phase = Phase::Wave;
            self.horde.call(&WAVES[self.wave]);
        }
    }

    pub fn hire(&mut self, island: &Island, plot: usize, weapon: Weapon) {
        if self.posts[plot].is_none() && self.gold >= weapon.price() {
            self.gold -= weapon.price();
            self.posts[plot] = Some(Soldier::new(weapon, island.plots[plot]));
            self.happenings.push(Happening::Hired(island.plots[plot]));
        }
    }

    pub fn promote(&mut self, plot: usize) {
        let Some(soldier) = &mut self.posts[plot] else { return };
        if let Some(price) = soldier.promotion_price().filter(|price| *price <= self.gold) {
            self.gold -= price;
            soldier.rank += 1;
            self.happenings.push(Happening::Hired(soldier.post));
        }
    }

    pub fn step(&mut self, island: &Island) {
        self.seconds += STEP_SECONDS;
        let harm = self.horde.step(island);
        for soldier in self.posts.iter_mut().flatten() {
            self.shots.extend(soldier.step(&self.horde, island));
        }
        self.land_shots();
        if self.phase != Phase::Wave {
            return;
        }
        if harm > 0 {
            self.flame = self.flame.saturating_sub(harm);
            self.happenings.push(Happening::FlameHurt);
        }
        if self.flame == 0 {
            self.phase = Phase::Lost;
        } else if self.horde.is_spent() {
            self.end_wave();
        }
    }

    fn land_shots(&mut self) {
        for shot in &mut self.shots {
            shot.age += STEP_SECONDS;
        }
        for shot in self.shots.extract_if(.., |shot| shot.age >= shot.flight_seconds) {
            self.happenings.push(Happening::Hit(shot.weapon, shot.target));
            for place in self.horde.strike(shot.target, shot.blow) {
                self.happenings.push(Happening::Death(place));
                if self.phase == Phase::Wave {
                    self.kills += 1;
                    self.gold += u32::from(self.kills.is_multiple_of(KILLS_PER_COIN));
                }
            }
        }
    }

    fn end_wave(&mut self) {
        if self.wave + 1 == WAVES.len() {
            self.phase = Phase::Won;
        } else {
            self.phase = Phase::Calm;
            self.wave += 1;
            self.gold += GOLD_PER_WAVE;
        }
    }
}
