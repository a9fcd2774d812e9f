//! Contours: the unbroken runs of segments that a path is made of.

use std::sync::Arc;

use kurbo::{Affine, CubicBez, Line, ParamCurve, ParamCurveArclen, ParamCurveExtrema, PathSeg, Point, Vec2};
use tiny_skia_path::{Path, PathBuilder};

use crate::lottie::NUMBERS_PER_VERTEX;

/// The tangent length with which a cubic Bézier best fits a quarter of a circle of radius 1.
pub const KAPPA: f64 = 0.551_915;
/// Arc lengths are found to this fraction of a segment's size.
const RELATIVE_ACCURACY: f64 = 1e-5;
/// A direction is measured this far each way along a segment's parameter.
const DIRECTION_INTERVAL: f64 = 1e-4;
/// Tolerances are in proportion to a segment's size, so the size must never be 0.
const MIN_SEGMENT_SIZE: f64 = 1e-3;

/// The longer side of a segment's bounding box.
pub fn segment_size(segment: PathSeg) -> f64 {
    segment.bounding_box().size().max_side().max(MIN_SEGMENT_SIZE)
}

pub fn arc_length_accuracy(segment: PathSeg) -> f64 {
    RELATIVE_ACCURACY * segment_size(segment)
}

/// The direction in which a segment runs at a point. It is taken over a short stretch, since a curve whose handle has no
/// length has no derivative there.
pub fn direction_at(segment: PathSeg, t: f64) -> Vec2 {
    segment.eval((t + DIRECTION_INTERVAL).min(1.0)) - segment.eval((t - DIRECTION_INTERVAL).max(0.0))
}

/// A vertex of a Bézier path. Both tangents are measured from its point.
#[derive(Clone, Copy)]
pub struct Vertex {
    pub point: Point,
    pub in_tangent: Vec2,
    pub out_tangent: Vec2,
}

impl Vertex {
    fn from_numbers(numbers: &[f64; NUMBERS_PER_VERTEX]) -> Self {
        let [x, y, in_x, in_y, out_x, out_y] = *numbers;
        Self {
            point: Point::new(x, y),
            in_tangent: Vec2::new(in_x, in_y),
            out_tangent: Vec2::new(out_x, out_y),
        }
    }

    fn segment_to(&self, next: &Self) -> PathSeg {
        if self.out_tangent == Vec2::ZERO && next.in_tangent == Vec2::ZERO {
            return Line::new(self.point, next.point).into();
        }
        CubicBez::new(self.point, self.point + self.out_tangent, next.point + next.in_tangent, next.point)
            .into()
    }
}

#[derive(Clone, Default)]
pub struct Contour {
    pub segments: Vec<PathSeg>,
    pub is_closed: bool,
}

impl Contour {
    pub fn from_vertices(vertices: &[Vertex], is_closed: bool) -> Self {
        let mut segments = Vec::with_capacity(vertices.len());
        for pair in vertices.windows(2) {
            segments.push(pair[0].segment_to(&pair[1]));
        }
        if is_closed && let Some(last) = vertices.last() {
            segments.push(last.segment_to(&vertices[0]));
        }
        Self { segments, is_closed }
    }

    /// Builds the value of a path property. It is closed if either the value or `is_closed` says so.
    pub fn from_numbers(numbers: &[f64], is_closed: bool) -> Self {
        let Some((&closed_flag, coordinates)) = numbers.split_first() else {
            return Self::default();
        };
        let vertices: Vec<Vertex> = coordinates.as_chunks().0.iter().map(Vertex::from_numbers).collect();
        // The flag is interpolated like any other number, so it may lie between 0 and 1.
        Self::from_vertices(&vertices, is_closed || closed_flag > 0.5)
    }

    pub fn vertices(&self) -> Vec<Vertex> {
        let mut vertices = Vec::with_capacity(self.segments.len() + 1);
        let Some(last) = self.segments.last().map(cubic_with_tangents) else {
            return vertices;
        };
        let mut in_tangent = if self.is_closed { last.p2 - last.p3 } else { Vec2::ZERO };
        for curve in self.segments.iter().map(cubic_with_tangents) {
            vertices.push(Vertex { point: curve.p0, in_tangent, out_tangent: curve.p1 - curve.p0 });
            in_tangent = curve.p2 - curve.p3;
        }
        if !self.is_closed {
            vertices.push(Vertex { point: last.p3, in_tangent, out_tangent: Vec2::ZERO });
        }
        vertices
    }

    pub fn reversed(self) -> Self {
        Self { segments: self.segments.iter().rev().map(PathSeg::reverse).collect(), ..self }
    }

    pub fn transformed(&self, transform: Affine) -> Self {
        Self {
            segments: self.segments.iter().map(|segment| transform * *segment).collect(),
            is_closed: self.is_closed,
        }
    }

    pub fn length(&self) -> f64 {
        self.segments.iter().map(|segment| segment.arclen(arc_length_accuracy(*segment))).sum()
    }

    /// The segments between two distances along the contour, cut at those distances.
    pub fn segments_between(&self, from: f64, to: f64) -> Vec<PathSeg> {
        let mut kept = Vec::new();
        let mut start = 0.0;
        for segment in &self.segments {
            let accuracy = arc_length_accuracy(*segment);
            let end = start + segment.arclen(accuracy);
            if from.max(start) < to.min(end) {
                let t0 = if from > start { segment.inv_arclen(from - start, accuracy) } else { 0.0 };
                let t1 = if to < end { segment.inv_arclen(to - start, accuracy) } else { 1.0 };
                kept.push(segment.subsegment(t0..t1));
            }
            start = end;
        }
        kept
    }

    pub fn append_to(&self, builder: &mut PathBuilder, transform: Affine) {
        let Some(first) = self.segments.first() else { return };
        let start = transformed_point(transform, first.start());
        builder.move_to(start.x, start.y);
        for segment in &self.segments {
            let curve = segment.to_cubic();
            let end = transformed_point(transform, curve.p3);
            if let PathSeg::Line(_) = segment {
                builder.line_to(end.x, end.y);
            } else {
                let control1 = transformed_point(transform, curve.p1);
                let control2 = transformed_point(transform, curve.p2);
                builder.cubic_to(control1.x, control1.y, control2.x, control2.y, end.x, end.y);
            }
        }
        if self.is_closed {
            builder.close();
        }
    }

    /// Returns `None` if there is nothing to draw.
    pub fn to_path(&self) -> Option<Arc<Path>> {
        let mut builder = PathBuilder::new();
        self.append_to(&mut builder, Affine::IDENTITY);
        builder.finish().map(Arc::new)
    }
}

/// A segment as a cubic whose handles are Lottie's tangents, which have no length on a straight line.
fn cubic_with_tangents(segment: &PathSeg) -> CubicBez {
    match *segment {
        PathSeg::Line(line) => CubicBez::new(line.p0, line.p0, line.p1, line.p1),
        other => other.to_cubic(),
    }
}

fn transformed_point(transform: Affine, point: Point) -> glam::Vec2 {
    let point = transform * point;
    glam::vec2(point.x as f32, point.y as f32)
}
