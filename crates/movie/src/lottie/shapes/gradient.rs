//! The gradients of fills and strokes.

use glam::Affine2;
use kurbo::Vec2;
use spritekiln_core::Spread;
use spritekiln_core::internal::{GradientBrush, GradientGeometry};

use crate::lottie::{GradientStops, PERCENT, Property, to_vec2};

/// A highlight stays within this fraction of the radius, since a focus on the circle makes a cone.
const MAX_HIGHLIGHT_LENGTH: f64 = 0.99;

pub struct Gradient {
    pub stops: GradientStops,
    pub start: Property,
    pub end: Property,
    /// A radial gradient has a highlight, and a linear one does not.
    pub highlight: Option<Highlight>,
}

/// The focus of a radial gradient.
pub struct Highlight {
    /// The distance from the centre, in percent of the radius.
    pub length: Property,
    /// The angle from the line between the start and the end.
    pub angle: Property,
}

impl Gradient {
    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = vec![&self.stops.numbers, &self.start, &self.end];
        properties.extend(self.highlight.iter().flat_map(|highlight| [&highlight.length, &highlight.angle]));
        properties
    }

    pub fn step_count(&self) -> u64 {
        self.stops.step_count()
    }

    pub fn at(&self, time: f64) -> GradientBrush {
        GradientBrush {
            geometry: self.geometry(time),
            transform: Affine2::IDENTITY,
            spread: Spread::Pad,
            stops: self.stops.at(time),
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
}
