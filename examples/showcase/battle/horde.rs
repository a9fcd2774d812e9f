//! The gloams, and the waves that they come in.

use spritekiln::prelude::*;

use super::super::island::{Island, ROAD_WIDTH};
use super::STEP_SECONDS;

const CHILL_SECONDS: f32 = 2.0;
const CHILLED_PACE: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Wave {
    count: u32,
    /// They all set out in this time.
    seconds: f32,
    /// It multiplies their health.
    toughness: f32,
    /// From 0 at noon to 1 at midnight.
    pub darkness: f32,
}

pub const WAVES: [Wave; 4] = [
    Wave { count: 300, seconds: 10.0, toughness: 1.0, darkness: 0.0 },
    Wave { count: 900, seconds: 12.0, toughness: 2.0, darkness: 0.4 },
    Wave { count: 2000, seconds: 14.0, toughness: 3.5, darkness: 0.8 },
    Wave { count: 4500, seconds: 16.0, toughness: 5.5, darkness: 1.0 },
];

#[derive(Clone, Copy)]
pub enum Kind {
    Imp,
    Moth,
    Brute,
}

impl Kind {
    fn health(self) -> f32 {
        match self {
            Self::Imp => 2.0,
            Self::Moth => 1.0,
            Self::Brute => 8.0,
        }
    }

    fn speed(self) -> f32 {
        match self {
            Self::Imp => 80.0,
            Self::Moth => 115.0,
            Self::Brute => 66.0,
        }
    }

    /// What it takes from the lantern's flame.
    fn harm(self) -> u32 {
        match self {
            Self::Imp | Self::Moth => 1,
            Self::Brute => 4,
        }
    }
}

/// What a shot does where it lands.
#[derive(Clone, Copy)]
pub struct Blow {
    pub radius: f32,
    pub damage: f32,
    pub chills: bool,
}

pub struct Gloam {
    pub kind: Kind,
    pub position: Vec2,
    /// How far it has come. Its stride follows from that.
    pub distance: f32,
    pub since_hit: f32,
    route: usize,
    lane: f32,
    speed: f32,
    health: f32,
    chill_seconds: f32,
}

impl Gloam {
    pub fn is_chilled(&self) -> bool {
        self.chill_seconds > 0.0
    }

    fn pace(&self) -> f32 {
        if self.is_chilled() { self.speed * CHILLED_PACE } else { self.speed }
    }

    /// Where it will be, if nothing hits it.
    pub fn position_after(&self, seconds: f32, island: &Island) -> Vec2 {
        island.routes[self.route].place(self.distance + self.pace() * seconds, self.lane)
    }

    pub fn distance_left(&self, island: &Island) -> f32 {
        island.routes[self.route].length() - self.distance
    }
}

pub struct Horde {
    pub gloams: Vec<Gloam>,
    wave: Wave,
    /// Those of the wave that have not set out yet.
    waiting: u32,
    since_call: f32,
    random: fastrand::Rng,
}

impl Horde {
    pub fn new(seed: u64) -> Self {
        Self {
            gloams: Vec::new(),
            wave: WAVES[0],
            waiting: 0,
            since_call: 0.0,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    pub fn call(&mut self, wave: &Wave) {
        self.wave = *wave;
        self.waiting = wave.count;
        self.since_call = 0.0;
    }

    pub fn is_spent(&self) -> bool {
        self.waiting == 0 && self.gloams.is_empty()
    }

    /// Returns the harm that those who reach the keep do.
    pub fn step(&mut self, island: &Island) -> u32 {
        self.since_call += STEP_SECONDS;
        let share_waiting = (1.0 - self.since_call / self.wave.seconds).max(0.0);
        while self.waiting as f32 > share_waiting * self.wave.count as f32 {
            self.waiting -= 1;
            self.spawn();
        }
        for gloam in &mut self.gloams {
            gloam.position = gloam.position_after(STEP_SECONDS, island);
            gloam.distance += gloam.pace() * STEP_SECONDS;
            gloam.chill_seconds -= STEP_SECONDS;
            gloam.since_hit += STEP_SECONDS;
        }
        let arrived = self.gloams.extract_if(.., |gloam| gloam.distance_left(island) <= 0.0);
        arrived.map(|gloam| gloam.kind.harm()).sum()
    }

    fn spawn(&mut self) {
        let kind = match self.random.u32(0..100) {
            0..4 => Kind::Brute,
            4..22 => Kind::Moth,
            _ => Kind::Imp,
        };
        self.gloams.push(Gloam {
            kind,
            position: Vec2::ZERO,
            distance: 0.0,
            since_hit: f32::INFINITY,
            route: self.waiting as usize % 2,
            lane: (self.random.f32() - 0.5) * ROAD_WIDTH,
            speed: kind.speed() * (0.9 + 0.2 * self.random.f32()),
            health: kind.health() * self.wave.toughness,
            chill_seconds: 0.0,
        });
    }

    /// Returns the places of those that die.
    pub fn strike(&mut self, center: Vec2, blow: Blow) -> impl Iterator<Item = Vec2> {
        for gloam in self.gloams.iter_mut().filter(|gloam| gloam.position.distance(center) < blow.radius) {
            gloam.health -= blow.damage;
            gloam.since_hit = 0.0;
            if blow.chills {
                gloam.chill_seconds = CHILL_SECONDS;
            }
        }
        self.gloams.extract_if(.., |gloam| gloam.health <= 0.0).map(|gloam| gloam.position)
    }
}
