//! The tables of SVG's Perlin noise. The generator is the specification's, so a seed looks the same
//! here as in the editor.

use glam::Vec2;
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{Turbulence, TurbulenceType};

use super::grid::Grid;
use crate::Kernel;
use crate::kernel::{LatticePoint, TurbulenceParameters};

const LATTICE_SIZE: usize = 256;
/// Later octaves add less than a level in 255.
const MAX_OCTAVES: i32 = 10;

/// `cell` is the area that stitched noise must tile, in the layer's units.
pub(super) fn kernel(noise: &Turbulence, cell: Rect, grid: Grid) -> Kernel {
    let mut frequency = Vec2::new(noise.base_frequency_x, noise.base_frequency_y).max(Vec2::ZERO);
    let mut stitch_period = Vec2::ZERO;
    let mut stitch_wrap = Vec2::ZERO;
    if noise.stitch_tiles {
        stitch_period = (cell.size() * frequency).map(nearest_whole_by_ratio);
        frequency = stitch_period / cell.size();
        stitch_wrap = (cell.min * frequency).floor() + stitch_period;
    }
    let to_layer = grid.from_layer.inverse();
    let parameters = TurbulenceParameters {
        lattice_scale: Vec2::new(to_layer.x_axis.x, to_layer.y_axis.y) * frequency,
        lattice_offset: to_layer.translation * frequency,
        stitch_period,
        stitch_wrap,
        octaves: noise.num_octaves.clamp(0, MAX_OCTAVES) as u32,
        is_fractal: (noise.kind == TurbulenceType::FractalNoise).into(),
    };
    Kernel::Turbulence(parameters, lattice(noise.seed as i32))
}

/// The whole number that differs from `number` by the smaller factor.
fn nearest_whole_by_ratio(number: f32) -> f32 {
    if number / number.floor() < number.ceil() / number { number.floor() } else { number.ceil() }
}

fn lattice(seed: i32) -> Vec<LatticePoint> {
    let mut random = ParkMiller::new(seed);
    let mut points = vec![LatticePoint::default(); LATTICE_SIZE];
    for channel in 0..4 {
        for point in &mut points {
            let x = random.below(2 * LATTICE_SIZE) as f32 - LATTICE_SIZE as f32;
            let y = random.below(2 * LATTICE_SIZE) as f32 - LATTICE_SIZE as f32;
            let gradient = Vec2::new(x, y).normalize_or_zero();
            point.gradient_x[channel] = gradient.x;
            point.gradient_y[channel] = gradient.y;
        }
    }
    let mut shuffled: Vec<u32> = (0..LATTICE_SIZE as u32).collect();
    for position in (1..LATTICE_SIZE).rev() {
        shuffled.swap(position, random.below(LATTICE_SIZE));
    }
    for (point, permutation) in points.iter_mut().zip(shuffled) {
        point.permutation = permutation;
    }
    points
}

/// Park and Miller's generator of random numbers.
struct ParkMiller {
    state: i64,
}

impl ParkMiller {
    const MODULUS: i64 = i32::MAX as i64;
    const MULTIPLIER: i64 = 16_807;

    fn new(seed: i32) -> Self {
        let seed = i64::from(seed);
        let max_state = Self::MODULUS - 1;
        Self { state: if seed <= 0 { -seed % max_state + 1 } else { seed.min(max_state) } }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.state = self.state * Self::MULTIPLIER % Self::MODULUS;
        self.state as usize % bound
    }
}
