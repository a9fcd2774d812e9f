//! The stops of a gradient. Lottie lists colour stops and opacity stops apart, and they are merged here into one list.

use spritekiln_core::Color;

use crate::lottie::{Property, to_color};

/// This is far more stops than any editor writes. It bounds the work of merging colours with opacities.
pub const MAX_STOPS: usize = 64;
/// A colour stop is an offset, red, green and blue.
const COLOR_STOP_LEN: usize = 4;
/// An opacity stop is an offset and an alpha.
const OPACITY_STOP_LEN: usize = 2;

pub struct GradientStops {
    /// The colour stops, and then the opacity stops if there are any.
    pub numbers: Property,
    pub color_stop_count: usize,
}

/// Which side of an offset to sample. The two differ at a hard edge, where stops share the offset.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

impl GradientStops {
    /// The steps that evaluating them counts as: one for each number.
    pub fn step_count(&self) -> u64 {
        self.numbers.max_len() as u64
    }

    /// Makes a stop at every offset of either list, and two at a hard edge.
    pub fn at(&self, time: f64) -> Vec<(f32, Color)> {
        let numbers = self.numbers.numbers(time);
        let colors_len = self.color_stop_count.saturating_mul(COLOR_STOP_LEN);
        let (colors, opacities) = numbers.split_at(numbers.len().min(colors_len));
        let colors = split_into_stops::<COLOR_STOP_LEN>(colors);
        let opacities = split_into_stops::<OPACITY_STOP_LEN>(opacities);

        let color_offsets = colors.iter().map(|stop| stop[0]);
        let opacity_offsets = opacities.iter().map(|stop| stop[0]);
        let mut offsets: Vec<f64> = color_offsets.chain(opacity_offsets).collect();
        offsets.sort_by(f64::total_cmp);
        offsets.dedup();

        let mut stops = Vec::with_capacity(offsets.len() * 2);
        for offset in offsets {
            for side in [Side::Before, Side::After] {
                let [_, red, green, blue] = sample(colors, offset, side).unwrap_or_default();
                let alpha = sample(opacities, offset, side).map_or(1.0, |[_, alpha]| alpha);
                stops.push((offset.clamp(0.0, 1.0) as f32, to_color([red, green, blue, alpha])));
            }
        }
        stops.dedup();
        stops
    }
}

fn split_into_stops<const N: usize>(numbers: &[f64]) -> &[[f64; N]] {
    let (stops, _) = numbers.as_chunks();
    &stops[..stops.len().min(MAX_STOPS)]
}

/// Interpolates between stops, each of which starts with its offset. Returns `None` if there are no stops.
fn sample<const N: usize>(stops: &[[f64; N]], offset: f64, side: Side) -> Option<[f64; N]> {
    let is_ahead = |stop: &[f64; N]| stop[0] > offset || (stop[0] == offset && side == Side::Before);
    let next = stops.iter().position(is_ahead).unwrap_or(stops.len());
    let from = stops.get(next.saturating_sub(1))?;
    let to = stops.get(next).or(stops.last())?;
    let fraction = if to[0] > from[0] { (offset - from[0]) / (to[0] - from[0]) } else { 0.0 };
    Some(std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * fraction))
}
