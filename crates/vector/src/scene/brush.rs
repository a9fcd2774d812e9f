//! What shapes are painted with: colours, gradients, bitmaps and patterns.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::{Bitmap, Node};
use crate::{Color, Sampling, Spread};

/// What colours a shape.
#[derive(Clone, Debug)]
pub enum Brush {
    /// One colour.
    Solid(Color),
    /// A linear, radial or sweep gradient.
    Gradient(Arc<GradientBrush>),
    /// A bitmap, one unit to a pixel, with its top left at the origin.
    Bitmap(Arc<Bitmap>, Sampling),
    /// A drawing, repeated in a grid.
    Pattern(Arc<Pattern>),
}

/// A drawing that repeats.
#[derive(Debug)]
pub struct Pattern {
    /// One cell, from the origin to `size`. It paints nothing outside that.
    pub cell: Node,
    /// The step from one cell to the next.
    pub size: Vec2,
    /// From the grid's coordinates to the shape's.
    pub transform: Affine2,
}

/// A gradient, placed on a shape.
#[derive(Clone, Debug)]
pub struct GradientBrush {
    /// Where offsets 0 and 1 lie.
    pub geometry: GradientGeometry,
    /// From the gradient's coordinates to the shape's.
    pub transform: Affine2,
    /// What shows beyond the ends.
    pub spread: Spread,
    /// Offsets from 0 to 1, in order, with their colours.
    pub stops: Vec<(f32, Color)>,
}

/// The geometry of a gradient.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "the variants describe their fields")]
pub enum GradientGeometry {
    /// From `start` to `end`.
    Linear { start: Vec2, end: Vec2 },
    /// From the circle around `focus` to the circle around `center`.
    Radial { focus: Vec2, focus_radius: f32, center: Vec2, radius: f32 },
    /// Around `center`, from one angle to another. Angles are in turns from the x axis towards the y axis, and those
    /// from 0 to 1 are painted.
    Sweep { center: Vec2, start: f32, end: f32 },
}

impl GradientBrush {
    pub(super) fn is_finite(&self) -> bool {
        let geometry_is_finite = match self.geometry {
            GradientGeometry::Linear { start, end } => (end - start).is_finite(),
            GradientGeometry::Radial { focus, focus_radius, center, radius } => {
                (center - focus).is_finite() && (radius - focus_radius).is_finite()
            }
            GradientGeometry::Sweep { center, start, end } => center.is_finite() && (end - start).is_finite(),
        };
        geometry_is_finite
            && self.transform.is_finite()
            && self.stops.iter().all(|(offset, _)| offset.is_finite())
    }
}
