//! Particles, by macroquad-particles.

use std::f32::consts::TAU;

use macroquad::prelude::*;
use macroquad_particles::{ColorCurve, Curve, EmissionShape, Emitter, EmitterConfig};
use peers_work::{PARTICLE_GRAVITY, PARTICLE_LIFE, PARTICLE_SPEED, SURFACE, Work};

/// One of its emitters holds no more.
const PER_EMITTER: usize = 10_000;

pub struct Particles(Vec<Emitter>);

impl Particles {
    pub fn new(work: Work, texture: &Texture2D) -> Self {
        let config = EmitterConfig {
            amount: PER_EMITTER as u32,
            lifetime: PARTICLE_LIFE,
            emission_shape: EmissionShape::Rect { width: SURFACE[0] as f32, height: SURFACE[1] as f32 },
            initial_direction_spread: TAU,
            initial_velocity: PARTICLE_SPEED,
            initial_velocity_randomness: 1.0,
            gravity: vec2(0.0, PARTICLE_GRAVITY),
            size: texture.width(),
            size_curve: Some(Curve { points: vec![(0.0, 1.0), (1.0, 0.5)], ..Default::default() }),
            colors_curve: ColorCurve {
                start: WHITE,
                mid: Color::new(1.0, 0.5, 0.0, 1.0),
                end: Color::new(0.0, 0.0, 1.0, 1.0),
            },
            texture: Some(texture.clone()),
            ..Default::default()
        };
        Self((0..work.count / PER_EMITTER).map(|_| Emitter::new(config.clone())).collect())
    }

    /// This moves them too, by the real time since the last frame.
    pub fn draw(&mut self) {
        for emitter in &mut self.0 {
            emitter.draw(vec2(SURFACE[0] as f32, SURFACE[1] as f32) / 2.0);
        }
    }
}
