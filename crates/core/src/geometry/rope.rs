//! Ropes: meshes that follow some points.

use glam::{FloatExt, UVec2, Vec2};

use crate::{Color, Mesh, Vertex};

/// At a sharp bend, a rope's corners lie at most this many half widths from its point.
const MAX_MITER: f32 = 2.0;

/// How a [rope](Mesh::rope) looks along its length. A number is a plain rope of that width.
///
/// ```
/// # use spritekiln_core::*;
/// # let places = [[0.0, 0.0], [30.0, 5.0], [60.0, 20.0]];
/// let fading = Rope::new(0.0).tapered_to(12.0).colored(Color::hex(0xff8800).with_alpha(0.0), Color::WHITE);
/// let trail = Mesh::rope(places, fading);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Rope {
    /// These two are at the first point and at the last.
    widths: [f32; 2],
    colors: [Color; 2],
    period: Option<f32>,
    scroll: f32,
}

impl Rope {
    /// A white rope of one width, with its art stretched from end to end.
    pub fn new(width: f32) -> Self {
        Self { widths: [width; 2], colors: [Color::WHITE; 2], period: None, scroll: 0.0 }
    }

    /// Changes its width evenly, to this at the last point.
    pub fn tapered_to(mut self, width: f32) -> Self {
        self.widths[1] = width;
        self
    }

    /// Sets its colours at the first point and at the last.
    pub fn colored(self, first: Color, last: Color) -> Self {
        Self { colors: [first, last], ..self }
    }

    /// Repeats its art, once in this many design units.
    pub fn repeated(self, period: f32) -> Self {
        Self { period: Some(period), ..self }
    }

    /// Moves its art towards the last point, in design units.
    pub fn scrolled(self, distance: f32) -> Self {
        Self { scroll: distance, ..self }
    }

    fn is_valid(&self) -> bool {
        self.widths.iter().all(|width| *width >= 0.0) && self.period.is_none_or(|period| period > 0.0)
    }
}

impl From<f32> for Rope {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}

impl Mesh {
    /// A band with smooth edges along some points, for a trail, a beam or a river. Its art's x runs along it.
    /// Its vertices are those of its left side, and then those of its right.
    ///
    /// It overlaps itself inside a bend that is tighter than its width. [`DrawnPath`](crate::DrawnPath) does not.
    pub fn rope(points: impl IntoIterator<Item = impl Into<Vec2>>, style: impl Into<Rope>) -> Self {
        let style = style.into();
        let mut points: Vec<Vec2> = points.into_iter().map(Into::into).collect();
        points.dedup();
        if !style.is_valid() || !points.iter().all(|point| point.is_finite()) {
            return Self::invalid();
        }
        let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        if length == 0.0 {
            return Self::new([], []);
        }
        let period = style.period.unwrap_or(length);
        // Whole periods are taken away, so that hours of scrolling lose no precision.
        let start = (-style.scroll / period).rem_euclid(1.0);

        let mut vertices = vec![Vertex::new(Vec2::ZERO); 2 * points.len()];
        let (left, right) = vertices.split_at_mut(points.len());
        let mut distance = 0.0;
        for (index, &point) in points.iter().enumerate() {
            let previous = points[index.saturating_sub(1)];
            let next = points.get(index + 1).copied().unwrap_or(point);
            distance += previous.distance(point);
            let share = distance / length;
            let half_width = style.widths[0].lerp(style.widths[1], share) / 2.0;
            let to_right = miter(point - previous, next - point) * half_width;
            let color = style.colors[0].mix(style.colors[1], share);
            let along = start + distance / period;
            left[index] = Vertex::new(point - to_right).with_uv([along, 0.0]).with_color(color);
            right[index] = Vertex::new(point + to_right).with_uv([along, 1.0]).with_color(color);
        }
        Self::of_lattice(vertices, UVec2::new(points.len() as u32, 2))
    }
}

/// From a point to the right side of a rope whose half width is 1. At an end, one of the steps is zero.
fn miter(step_in: Vec2, step_out: Vec2) -> Vec2 {
    let arriving = step_in.normalize_or(step_out.normalize_or_zero());
    let leaving = step_out.normalize_or(arriving);
    let along = (arriving + leaving).normalize_or(arriving);
    along.perp() / along.dot(arriving).max(MAX_MITER.recip())
}
