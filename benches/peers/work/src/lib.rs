//! The sprites that every renderer is given, and the way that a peer in its own process is driven.

use std::io::{BufRead, Write};

pub const SURFACE: [u32; 2] = [1280, 720];
/// Pictures to a row of a peer's texture.
const COLUMNS: u32 = 8;

/// Where the HUD's panel, its rectangle and its label are, as a top left corner and a size.
pub const PANEL: [[f32; 2]; 2] = [[8.0, 8.0], [150.0, 44.0]];
pub const BAR: [[f32; 2]; 2] = [[16.0, 40.0], [100.0, 6.0]];
pub const LABEL: [f32; 2] = [16.0, 12.0];
pub const LABEL_SIZE: f32 = 20.0;
pub const LABEL_TEXT: &str = "Score 12345";

/// The seconds that a particle lives for, and its greatest speed and its gravity, in pixels.
pub const PARTICLE_LIFE: f32 = 2.0;
pub const PARTICLE_SPEED: f32 = 40.0;
pub const PARTICLE_GRAVITY: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Each sprite moves and turns.
    Moving,
    /// The same, under a HUD of a panel, a rectangle and a label.
    UnderHud,
    /// The same as moving, but animated and sorted by y.
    Sorted,
    /// Each sprite stands and is animated, and the camera moves.
    Crowd,
    /// Particles all over the surface, which fall, shrink and change colour.
    Particles,
    /// Each is a circle that moves and changes its radius, with no picture.
    Circles,
}

/// Tinted discs.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub name: &'static str,
    pub kind: Kind,
    pub count: usize,
    /// Of a disc, in pixels.
    pub side: u32,
    /// The frames of the animation.
    pub pictures: u32,
}

pub const SMALL: Work = Work { name: "small", kind: Kind::Moving, count: 100_000, side: 4, pictures: 1 };
pub const HUD: Work = Work { name: "hud", kind: Kind::UnderHud, ..SMALL };
pub const LARGE: Work = Work { name: "large", count: 20_000, side: 32, ..SMALL };
pub const SORTED: Work = Work { name: "sorted", kind: Kind::Sorted, count: 100_000, side: 8, pictures: 64 };
pub const CROWD: Work = Work { name: "crowd", kind: Kind::Crowd, count: 1_000_000, side: 4, pictures: 8 };
pub const PARTICLES: Work = Work { name: "particles", kind: Kind::Particles, ..SMALL };
pub const CIRCLES: Work = Work { name: "circles", kind: Kind::Circles, count: 10_000, side: 12, pictures: 1 };

/// How far the camera over a crowd has moved after some steps, in pixels. Nearly all of the crowd stays in view.
pub fn camera_offset(steps: u32) -> [f32; 2] {
    let angle = steps as f32 * 0.2;
    [angle.cos(), angle.sin()].map(|share| share * 12.0)
}

#[derive(Clone, Copy)]
pub struct Mover {
    pub position: [f32; 2],
    velocity: [f32; 2],
    pub angle: f32,
    pub tint: [u8; 3],
    pub picture: u32,
}

impl Work {
    pub fn named(name: &str) -> Self {
        [SMALL, HUD, LARGE, SORTED, CROWD, PARTICLES, CIRCLES]
            .into_iter()
            .find(|work| work.name == name)
            .expect("a known kind of work")
    }

    pub fn movers(&self) -> Vec<Mover> {
        let mut random = fastrand::Rng::with_seed(1);
        let mover = |_| Mover {
            position: SURFACE.map(|side| random.f32() * side as f32),
            velocity: [(); 2].map(|()| random.f32() * 4.0 - 2.0),
            angle: random.f32() * std::f32::consts::TAU,
            tint: [(); 3].map(|()| random.u8(..)),
            picture: random.u32(..self.pictures),
        };
        (0..self.count).map(mover).collect()
    }

    /// The game's own update, which is never timed.
    pub fn step(&self, movers: &mut [Mover]) {
        for mover in movers {
            mover.position = [0, 1]
                .map(|axis| (mover.position[axis] + mover.velocity[axis]).rem_euclid(SURFACE[axis] as f32));
            (mover.angle, mover.picture) = (mover.angle + 0.02, (mover.picture + 1) % self.pictures);
        }
    }

    /// The radius of a circle, which grows to half of the side and starts again.
    pub fn radius(&self, mover: &Mover) -> f32 {
        self.side as f32 / 4.0 * (1.0 + mover.angle - (mover.angle as u32) as f32)
    }

    pub fn grey(&self, picture: u32) -> u8 {
        255 - picture as u8 * 3
    }

    /// The side of a quad: the disc, and half a pixel around it for its soft edge.
    pub fn quad(&self) -> f32 {
        self.side as f32 + 1.0
    }

    /// The top left of a picture's quad in the [`sheet`](Self::sheet).
    pub fn corner(&self, picture: u32) -> [f32; 2] {
        [picture % COLUMNS, picture / COLUMNS].map(|place| (place * (self.side + 2)) as f32 + 0.5)
    }

    /// The side of one square texture with all the pictures, and its straight RGBA. It is a peer's best case.
    pub fn sheet(&self) -> (u32, Vec<u8>) {
        let (cell, radius) = (self.side + 2, self.side as f32 / 2.0);
        let side = cell * self.pictures.min(COLUMNS);
        let pixel = |(x, y): (u32, u32)| {
            let distance =
                |place: u32, sample: u32| (place % cell) as f32 + (sample as f32 + 0.5) / 16.0 - 1.0 - radius;
            let inside = (0..256)
                .filter(|sample| distance(x, sample % 16).hypot(distance(y, sample / 16)) < radius)
                .count();
            let grey = self.grey(y / cell * COLUMNS + x / cell);
            [grey, grey, grey, inside.min(255) as u8]
        };
        (side, (0..side).flat_map(|y| (0..side).map(move |x| (x, y))).flat_map(pixel).collect())
    }
}

/// Waits for a line on standard input. `Some(true)` asks for the last frame's pixels, and `Some(false)` for a frame.
pub fn wants_picture() -> Option<bool> {
    Some(std::io::stdin().lock().lines().next()?.ok()? == "picture")
}

/// Answers with the seconds of the CPU's part and of the whole frame.
pub fn send_times(seconds: [f64; 2]) {
    send(seconds.map(f64::to_le_bytes).as_flattened());
}

pub fn send(bytes: &[u8]) {
    let mut output = std::io::stdout().lock();
    output.write_all(bytes).and_then(|()| output.flush()).expect("the comparison is listening");
}
