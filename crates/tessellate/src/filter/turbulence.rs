//! The tables of SVG's Perlin noise. The generator is the specification's, so a seed looks the same
//! here as in the editor.

use glam::Vec2;
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{Turbulence, TurbulenceType};

use super::grid::Grid;
use crate::pair;

const LATTICE: usize = 256;
/// Later octaves add less than a level in 255.
const MAX_OCTAVES: i32 = 10;
/// Of the Park-Miller generator.
const MODULUS: i64 = i32::MAX as i64;
const MULTIPLIER: i64 = 16_807;

pub(super) fn parameters(noise: &Turbulence, cell: Rect, grid: Grid) -> Vec<[f32; 4]> {
    let mut frequency = Vec2::new(noise.base_frequency_x, noise.base_frequency_y).max(Vec2::ZERO);
    let (mut period, mut wrap_at) = (Vec2::ZERO, Vec2::ZERO);
    if noise.stitch_tiles {
        let nearest_whole = |waves: f32| {
            if waves / waves.floor() < waves.ceil() / waves { waves.floor() } else { waves.ceil() }
        };
        period = (cell.size() * frequency).map(nearest_whole);
        frequency = period / cell.size();
        wrap_at = (cell.min * frequency).floor() + period;
    }
    let to_layer = grid.from_layer.inverse();
    let is_fractal = noise.kind == TurbulenceType::FractalNoise;
    let mut words = vec![
        pair(Vec2::new(to_layer.x_axis.x, to_layer.y_axis.y) * frequency, to_layer.translation * frequency),
        pair(period, wrap_at),
        [
            noise.num_octaves.clamp(0, MAX_OCTAVES) as f32,
            f32::from(is_fractal),
            f32::from(noise.stitch_tiles),
            0.0,
        ],
    ];
    words.extend(tables(noise.seed as i32));
    words
}

/// Three words for each point of the lattice: its shuffled index, and x and y of four channels' slopes.
fn tables(seed: i32) -> Vec<[f32; 4]> {
    let seed = i64::from(seed);
    let mut state = if seed <= 0 { -seed % (MODULUS - 1) + 1 } else { seed.min(MODULUS - 1) };
    let mut below = |bound: usize| {
        state = state * MULTIPLIER % MODULUS;
        state as usize % bound
    };
    let mut words = vec![[0.0; 4]; LATTICE * 3];
    for channel in 0..4 {
        for point in 0..LATTICE {
            let slope =
                Vec2::from([(); 2].map(|()| below(2 * LATTICE) as f32 - LATTICE as f32)).normalize_or_zero();
            (words[point * 3 + 1][channel], words[point * 3 + 2][channel]) = slope.into();
            words[point * 3] = [point as f32; 4];
        }
    }
    for point in (1..LATTICE).rev() {
        words.swap(point * 3, below(LATTICE) * 3);
    }
    words
}
