//! Ropes: meshes that follow some points.

use glam::{FloatExt, UVec2, Vec2};

use super::is_length;
use crate::{Color, Mesh, Vertex};

/// At a sharp bend, a rope's corners lie at most this many half widths from its point.
const MAX_MITER: f32 = 2.0;
/// The two triangles of a segment distort its art and its edges as much as their widths differ. So a segment that
/// widens by more than this factor is cut into several.
const MAX_WIDENING: f32 = 1.2;
/// A rope tapers to no less than this share of its greatest width.
const MIN_WIDTH_SHARE: f32 = 1.0 / 64.0;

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

    /// `share` is from 0 at the first point to 1 at the last.
    fn width_at(&self, share: f32) -> f32 {
        let [first, last] = self.widths;
        let least = first.max(last) * MIN_WIDTH_SHARE;
        first.max(least).lerp(last.max(least), share)
    }

    /// The same points, with more between those whose widths differ much. `length` is of the whole rope.
    fn refined(&self, points: &[Vec2], length: f32) -> Vec<Vec2> {
        let mut refined = vec![points[0]];
        let mut distance = 0.0;
        for pair in points.windows(2) {
            let near_width = self.width_at(distance / length);
            distance += pair[0].distance(pair[1]);
            let widening = self.width_at(distance / length) / near_width;
            let parts = widening.log(MAX_WIDENING).abs().ceil();
            for part in 1..parts as u32 {
                let share = (widening.powf(part as f32 / parts) - 1.0) / (widening - 1.0);
                refined.push(pair[0].lerp(pair[1], share));
            }
            refined.push(pair[1]);
        }
        refined.dedup();
        refined
    }

    fn is_valid(&self) -> bool {
        self.widths.into_iter().all(is_length) && self.period.is_none_or(|period| period > 0.0)
    }
}

impl From<f32> for Rope {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}

impl Mesh {
    /// A band with smooth edges along some points, for a trail, a beam or a river. Its art's x runs along it.
    /// Its vertices are those of its left side, and then those of its right. A taper adds some between the points.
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
        if length == 0.0 || style.widths == [0.0; 2] {
            return Self::new([], []);
        }
        let points = style.refined(&points, length);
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
            let half_width = style.width_at(share) / 2.0;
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
