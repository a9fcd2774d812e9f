//! The soldiers of the watch, their weapons and their shots.

use spritekiln::prelude::*;

use super::super::island::Island;
use super::STEP_SECONDS;
use super::horde::{Blow, Horde};

const PROMOTION_PRICES: [u32; 2] = [60, 110];
/// A soldier aims at one in so many, which is near enough in a crowd.
const CROWD: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weapon {
    Bow,
    Mortar,
    Staff,
}

impl Weapon {
    pub const ALL: [Self; 3] = [Self::Bow, Self::Mortar, Self::Staff];

    pub fn price(self) -> u32 {
        match self {
            Self::Bow => 40,
            Self::Mortar => 70,
            Self::Staff => 50,
        }
    }

    pub fn range(self) -> f32 {
        match self {
            Self::Bow => 210.0,
            Self::Mortar => 240.0,
            Self::Staff => 190.0,
        }
    }

    fn reload_seconds(self) -> f32 {
        match self {
            Self::Bow => 0.3,
            Self::Mortar => 1.4,
            Self::Staff => 1.0,
        }
    }

    fn shot_speed(self) -> f32 {
        match self {
            Self::Bow => 700.0,
            Self::Mortar => 260.0,
            Self::Staff => 420.0,
        }
    }

    fn blow(self) -> Blow {
        match self {
            Self::Bow => Blow { radius: 28.0, damage: 2.0, chills: false },
            Self::Mortar => Blow { radius: 62.0, damage: 5.0, chills: false },
            Self::Staff => Blow { radius: 66.0, damage: 1.0, chills: true },
        }
    }
}

pub struct Soldier {
    pub weapon: Weapon,
    /// From 0 to 2.
    pub rank: usize,
    pub post: Vec2,
    pub target: Vec2,
    pub since_shot: f32,
}

pub struct Shot {
    pub weapon: Weapon,
    pub post: Vec2,
    pub target: Vec2,
    pub blow: Blow,
    pub age: f32,
    pub flight_seconds: f32,
}

impl Soldier {
    pub fn new(weapon: Weapon, post: Vec2) -> Self {
        Self { weapon, rank: 0, post, target: post + Vec2::X, since_shot: f32::INFINITY }
    }

    pub fn promotion_price(&self) -> Option<u32> {
        PROMOTION_PRICES.get(self.rank).copied()
    }

    pub fn range(&self) -> f32 {
        self.weapon.range() + 20.0 * self.rank as f32
    }

    /// Shoots at the front of the horde, once the weapon is loaded.
    pub fn step(&mut self, horde: &Horde, island: &Island) -> Option<Shot> {
        let skill = 1.0 + 0.5 * self.rank as f32;
        self.since_shot += STEP_SECONDS;
        if self.since_shot < self.weapon.reload_seconds() / skill {
            return None;
        }
        let in_range = horde.gloams.iter().filter(|gloam| gloam.position.distance(self.post) < self.range());
        let gloam = in_range
            .step_by(CROWD)
            .min_by(|first, second| first.distance_left(island).total_cmp(&second.distance_left(island)))?;
        let flight_seconds = gloam.position.distance(self.post) / self.weapon.shot_speed();
        self.target = gloam.position_after(flight_seconds, island);
        self.since_shot = 0.0;
        let blow = Blow { damage: self.weapon.blow().damage * skill, ..self.weapon.blow() };
        Some(Shot {
            weapon: self.weapon,
            post: self.post,
            target: self.target,
            blow,
            age: 0.0,
            flight_seconds,
        })
    }
}
