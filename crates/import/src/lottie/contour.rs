//! One unbroken stretch of a path.

use std::sync::Arc;

use kurbo::{Affine, CubicBez, Line, ParamCurve, ParamCurveArclen, ParamCurveExtrema, PathSeg, Point, Vec2};
use tiny_skia_path::{Path, PathBuilder};

/// Lengths are found to this share of a segment's size.
pub(super) const ACCURACY: f64 = 1e-5;
/// The length of a handle, for a quarter of a circle of radius 1.
pub(super) const ARC: f64 = 0.551_915;

/// The size of a segment, and never 0.
pub(super) fn bounded(segment: PathSeg) -> f64 {
    segment.bounding_box().size().max_side().max(1e-3)
}

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub point: Point,
    /// Both are measured from the point.
    pub arriving: Vec2,
    pub leaving: Vec2,
}

#[derive(Clone, Default)]
pub(super) struct Contour {
    pub segments: Vec<PathSeg>,
    pub is_closed: bool,
}

impl Contour {
    pub fn through(vertices: &[Vertex], is_closed: bool) -> Self {
        let pairs =
            vertices.iter().zip(vertices.iter().skip(1).chain(vertices.first().filter(|_| is_closed)));
        let segment = |(from, to): (&Vertex, &Vertex)| match [from.leaving, to.arriving] == [Vec2::ZERO; 2] {
            true => Line::new(from.point, to.point).into(),
            false => {
                CubicBez::new(from.point, from.point + from.leaving, to.point + to.arriving, to.point).into()
            }
        };
        Self { segments: pairs.map(segment).collect(), is_closed }
    }

    /// From the numbers of a path property.
    pub fn of_numbers(numbers: &[f64], is_closed: bool) -> Self {
        let Some((closed, rest)) = numbers.split_first() else { return Self::default() };
        let vertex = |&[x, y, in_x, in_y, out_x, out_y]: &[f64; 6]| Vertex {
            point: Point::new(x, y),
            arriving: Vec2::new(in_x, in_y),
            leaving: Vec2::new(out_x, out_y),
        };
        Self::through(&Vec::from_iter(rest.as_chunks().0.iter().map(vertex)), is_closed || *closed > 0.5)
    }

    pub fn vertices(&self) -> Vec<Vertex> {
        let curve = |segment: &PathSeg| match *segment {
            PathSeg::Line(line) => CubicBez::new(line.p0, line.p0, line.p1, line.p1),
            other => other.to_cubic(),
        };
        let curves = Vec::from_iter(self.segments.iter().map(curve));
        let before = [curves.last().filter(|_| self.is_closed)].into_iter().chain(curves.iter().map(Some));
        let after = curves.iter().map(Some).chain((!self.is_closed).then_some(None));
        let vertex = |(before, after): (Option<&CubicBez>, Option<&CubicBez>)| {
            Some(Vertex {
                point: after.map(|curve| curve.p0).or(before.map(|curve| curve.p3))?,
                arriving: before.map_or(Vec2::ZERO, |curve| curve.p2 - curve.p3),
                leaving: after.map_or(Vec2::ZERO, |curve| curve.p1 - curve.p0),
            })
        };
        before.zip(after).filter_map(vertex).collect()
    }

    pub fn reversed(self) -> Self {
        Self { segments: self.segments.iter().rev().map(PathSeg::reverse).collect(), ..self }
    }

    pub fn length(&self) -> f64 {
        self.segments.iter().map(|segment| segment.arclen(ACCURACY * bounded(*segment))).sum()
    }

    /// The segments between two distances along it.
    pub fn between(&self, from: f64, to: f64) -> impl Iterator<Item = PathSeg> {
        let mut end = 0.0;
        self.segments.iter().filter_map(move |segment| {
            let (start, accuracy) = (end, ACCURACY * bounded(*segment));
            end += segment.arclen(accuracy);
            let place = |distance: f64| segment.inv_arclen(distance - start, accuracy);
            (from.max(start) < to.min(end)).then(|| {
                segment.subsegment(
                    if from > start { place(from) } else { 0.0 }..if to < end { place(to) } else { 1.0 },
                )
            })
        })
    }
}

/// `None` if there is nothing to draw.
pub(super) fn path<'a>(contours: impl IntoIterator<Item = (&'a Contour, Affine)>) -> Option<Arc<Path>> {
    let mut path = PathBuilder::new();
    for (contour, transform) in contours {
        let Some(first) = contour.segments.first() else { continue };
        let narrow = |point: Point| {
            let point = transform * point;
            [point.x as f32, point.y as f32]
        };
        let [x, y] = narrow(first.start());
        path.move_to(x, y);
        for segment in &contour.segments {
            let curve = segment.to_cubic();
            let [[x1, y1], [x2, y2], [x, y]] = [curve.p1, curve.p2, curve.p3].map(narrow);
            if let PathSeg::Line(_) = segment {
                path.line_to(x, y)
            } else {
                path.cubic_to(x1, y1, x2, y2, x, y)
            }
        }
        if contour.is_closed {
            path.close();
        }
    }
    path.finish().map(Arc::new)
}
