//! Gradients. Lottie lists colour stops and opacity stops apart, and they are merged here into one list.

use glam::Affine2;
use kurbo::Vec2;
use serde_json::Value;
use spritekiln_core::internal::{GradientBrush, GradientGeometry};
use spritekiln_core::{Color, Spread};

use super::style::to_color;
use crate::lottie::property::Property;
use crate::lottie::reader::Reader;
use crate::lottie::transform::to_vec2;
use crate::lottie::values::{PERCENT, integer};

/// This is far more stops than any editor writes. It bounds the work of merging colours with opacities.
const MAX_STOPS: usize = 64;
/// The stated count of colour stops is capped, so that arithmetic on it cannot overflow.
const MAX_STATED_STOPS: f64 = 1e6;
/// A colour stop is an offset, red, green and blue.
const COLOR_STOP_LEN: usize = 4;
/// An opacity stop is an offset and an alpha.
const OPACITY_STOP_LEN: usize = 2;
const GRADIENT_TYPE_RADIAL: i64 = 2;
/// A highlight stays within this fraction of the radius, since a focus on the circle makes a cone.
const MAX_HIGHLIGHT_LENGTH: f64 = 0.99;

pub(super) struct Gradient {
    /// The colour stops, and then the opacity stops if there are any.
    stops: Property,
    color_stop_count: usize,
    start: Property,
    end: Property,
    /// A radial gradient has a highlight, and a linear one does not.
    highlight: Option<Highlight>,
}

/// The focus of a radial gradient.
struct Highlight {
    /// The distance from the centre, in percent of the radius.
    length: Property,
    /// The angle from the line between the start and the end.
    angle: Property,
}

/// Which side of an offset to sample. The two differ at a hard edge, where stops share the offset.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Before,
    After,
}

impl Gradient {
    pub fn warn_of_excess_stops(style: &Value, reader: &mut Reader<'_>) {
        if style["g"]["p"].as_f64().is_some_and(|count| count > MAX_STOPS as f64) {
            reader.warn(format!("a gradient's stops past the limit of {MAX_STOPS} are left out"));
        }
    }

    pub fn read(style: &Value, reader: &mut Reader<'_>) -> Self {
        let stated_count = style["g"]["p"].as_f64();
        let color_stop_count = stated_count.map_or(MAX_STOPS, |count| count.min(MAX_STATED_STOPS) as usize);
        let stops = reader.property(&style["g"]["k"]);
        let start = reader.property(&style["s"]);
        let end = reader.property(&style["e"]);
        let highlight = match integer(&style["t"]) {
            Some(GRADIENT_TYPE_RADIAL) => {
                Some(Highlight { length: reader.property(&style["h"]), angle: reader.property(&style["a"]) })
            }
            _ => None,
        };
        Self { stops, color_stop_count, start, end, highlight }
    }

    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = vec![&self.stops, &self.start, &self.end];
        properties.extend(self.highlight.iter().flat_map(|highlight| [&highlight.length, &highlight.angle]));
        properties
    }

    /// The steps that evaluating the gradient counts as: one for each number in its stops.
    pub fn step_count(&self) -> u64 {
        self.stops.max_len() as u64
    }

    pub fn at(&self, time: f64) -> GradientBrush {
        GradientBrush {
            geometry: self.geometry(time),
            transform: Affine2::IDENTITY,
            spread: Spread::Pad,
            stops: self.merged_stops(time),
        }
    }

    fn geometry(&self, time: f64) -> GradientGeometry {
        let start = self.start.vector(time, 0.0);
        let end = self.end.vector(time, 0.0);
        let Some(highlight) = &self.highlight else {
            return GradientGeometry::Linear { start: to_vec2(start), end: to_vec2(end) };
        };
        let radius = (end - start).length();
        let angle = (end - start).atan2() + highlight.angle.radians(time);
        let length = highlight.length.scalar(time, 0.0) / PERCENT;
        let length = length.clamp(-MAX_HIGHLIGHT_LENGTH, MAX_HIGHLIGHT_LENGTH);
        let focus = start + Vec2::from_angle(angle) * radius * length;
        GradientGeometry::Radial {
            focus: to_vec2(focus),
            focus_radius: 0.0,
            center: to_vec2(start),
            radius: radius as f32,
        }
    }

    /// Makes a stop at every offset of either list, and two at a hard edge.
    fn merged_stops(&self, time: f64) -> Vec<(f32, Color)> {
        let numbers = self.stops.numbers(time);
        let (colors, opacities) = numbers.split_at(numbers.len().min(self.color_stop_count * COLOR_STOP_LEN));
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
