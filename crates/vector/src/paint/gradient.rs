//! The builder for linear and radial gradients.

use glam::{Affine2, Vec2};

use crate::Color;
use crate::scene::{GradientBrush, GradientGeometry};

/// What a gradient shows beyond its ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Spread {
    /// The end colours.
    #[default]
    Pad,
    /// The gradient again, mirrored each time.
    Reflect,
    /// The gradient again.
    Repeat,
}

/// A linear or radial blend of colours, in the coordinates of the path that it paints.
///
/// ```
/// # use spritekiln_vector::{Color, Gradient};
/// let ball = Gradient::radial([0.0, 0.0], 20.0)
///     .focus([-6.0, -6.0])
///     .stop(0.0, Color::WHITE)
///     .stop(1.0, Color::hex(0x3366ff));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Gradient(pub(crate) GradientBrush);

impl Gradient {
    /// Runs from offset 0 at `start` to offset 1 at `end`.
    pub fn linear(start: impl Into<Vec2>, end: impl Into<Vec2>) -> Self {
        Self::from_geometry(GradientGeometry::Linear { start: start.into(), end: end.into() })
    }

    /// Runs from offset 0 at the centre to offset 1 on the circle.
    pub fn radial(center: impl Into<Vec2>, radius: f32) -> Self {
        let center = center.into();
        Self::from_geometry(GradientGeometry::Radial { focus: center, focus_radius: 0.0, center, radius })
    }

    fn from_geometry(geometry: GradientGeometry) -> Self {
        Self(GradientBrush { geometry, transform: Affine2::IDENTITY, spread: Spread::Pad, stops: Vec::new() })
    }

    /// Moves offset 0 of a radial gradient away from the centre. A linear one ignores it.
    pub fn focus(mut self, point: impl Into<Vec2>) -> Self {
        if let GradientGeometry::Radial { focus, .. } = &mut self.0.geometry {
            *focus = point.into();
        }
        self
    }

    /// Adds a colour at an offset from 0 to 1. Two stops at one offset make a hard edge.
    pub fn stop(mut self, offset: f32, color: Color) -> Self {
        let offset = offset.clamp(0.0, 1.0);
        let index = self.0.stops.partition_point(|(earlier, _)| *earlier <= offset);
        self.0.stops.insert(index, (offset, color));
        self
    }

    /// Sets what shows beyond the ends.
    pub fn spread(mut self, spread: Spread) -> Self {
        self.0.spread = spread;
        self
    }

    /// Transforms the gradient, for example to squash a radial one into an ellipse.
    pub fn transformed(mut self, transform: Affine2) -> Self {
        self.0.transform = transform * self.0.transform;
        self
    }
}
