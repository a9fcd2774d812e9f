//! The band along an area's edge in which its coverage falls from all to nothing.

use std::ops::Range;

use glam::Vec2;

use super::boundary::Boundary;
use super::{Output, white};

/// The fringe is this wide, in pixels.
pub(super) const FRINGE: f32 = 1.0;
/// The coordinates of the fringe's outer side. Those of the inside are zero, so the edge is half way.
const OUTSIDE: Vec2 = Vec2::new(-2.0, 0.0);
/// A corner of the fringe moves at most this many times as far as its sides do. Between short edges it has the least.
const MITER_LIMITS: [f32; 2] = [1.5, 8.0];
/// A corner is sharp if the cosine of half its turn is under this.
const SHARP_COSINE: f32 = 0.85;

/// A line across the fringe, at a corner.
#[derive(Clone, Copy)]
struct Rung {
    inner: Vec2,
    outer: Vec2,
    /// The edge from it to the next rung. A sharp corner has two rungs, and its first has no edge.
    edge: Option<Vec2>,
}

#[derive(Default)]
pub(super) struct Fringe {
    rungs: Vec<Rung>,
    contours: Vec<Range<usize>>,
    /// The inner ends of the rungs, by the same indices.
    inner: Vec<Vec2>,
}

impl Fringe {
    /// Lays the fringe along a boundary, with `inset` of its width inside.
    pub fn lay(&mut self, boundary: &Boundary, inset: f32) {
        self.rungs.clear();
        self.contours.clear();
        for contour in boundary.contours() {
            let start = self.rungs.len();
            let mut previous = contour[contour.len() - 1];
            for (&corner, &next) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                self.add_corner(corner, [corner - previous, next - corner], inset);
                previous = corner;
            }
            close_reversed_edges(&mut self.rungs[start..], |rung| &mut rung.inner);
            close_reversed_edges(&mut self.rungs[start..], |rung| &mut rung.outer);
            self.contours.push(start..self.rungs.len());
        }
        self.inner.clear();
        self.inner.extend(self.rungs.iter().map(|rung| rung.inner));
    }

    fn add_corner(&mut self, corner: Vec2, [edge_in, edge_out]: [Vec2; 2], inset: f32) {
        let (arriving, length_in) = edge_in.normalize_and_length();
        let (leaving, length_out) = edge_out.normalize_and_length();
        let along = (arriving + leaving).normalize_or_zero();
        let cosine = along.dot(arriving);
        let limit = (length_in.min(length_out) / FRINGE).clamp(MITER_LIMITS[0], MITER_LIMITS[1]);
        // This is how far the corner moves when both of its edges move one unit into the area.
        let miter = along.perp() / cosine.max(limit.recip());
        let rung = |inward: Vec2, outward: Vec2, edge: Option<Vec2>| Rung {
            inner: corner + inward * inset,
            outer: corner - outward * (FRINGE - inset),
            edge,
        };
        // A mitre would draw a sharp corner far past its point, so that side of it is bevelled.
        let edge = Some(edge_out);
        if cosine >= SHARP_COSINE {
            self.rungs.push(rung(miter, miter, edge));
        } else if arriving.perp_dot(leaving) > 0.0 {
            self.rungs.extend([rung(miter, arriving.perp(), None), rung(miter, leaving.perp(), edge)]);
        } else {
            self.rungs.extend([rung(arriving.perp(), miter, None), rung(leaving.perp(), miter, edge)]);
        }
    }

    /// The outline of all that the fringe leaves wholly covered.
    pub fn inner_contours(&self) -> impl Iterator<Item = &[Vec2]> + Clone {
        self.contours.iter().map(|contour| &self.inner[contour.clone()])
    }

    /// Each rung with the next.
    fn spans(&self) -> impl Iterator<Item = [Rung; 2]> {
        let contours = self.contours.iter().map(|contour| &self.rungs[contour.clone()]);
        contours.flat_map(|rungs| {
            rungs.iter().zip(rungs.iter().cycle().skip(1)).map(|(rung, next)| [*rung, *next])
        })
    }

    /// The sum of its coverage, in pixels.
    pub fn painted_area(&self) -> f32 {
        let area = |[a, b, c]: [Vec2; 3]| (b - a).perp_dot(c - a).abs() / 2.0;
        let of_span = |[rung, next]: [Rung; 2]| {
            (2.0 * area([rung.inner, rung.outer, next.inner]) + area([next.inner, rung.outer, next.outer]))
                / 3.0
        };
        self.spans().map(of_span).sum()
    }

    pub fn add_to(&self, origin: Vec2, output: &mut Output<'_>) {
        let color = output.color;
        for [rung, next] in self.spans() {
            // A bevel has no straight edge for the shader to measure from, so it fades by its colours.
            let (outside, outer_color) =
                if rung.edge.is_some() { (OUTSIDE, color) } else { (Vec2::ZERO, white(0.0)) };
            let inner = [rung.inner, next.inner].map(|point| output.add_vertex(point + origin, Vec2::ZERO));
            output.color = outer_color;
            let outer = [rung.outer, next.outer].map(|point| output.add_vertex(point + origin, outside));
            output.color = color;
            output.add_triangle([inner[0], outer[0], inner[1]]);
            output.add_triangle([inner[1], outer[0], outer[1]]);
        }
    }
}

/// Where one side of a short edge has been moved so far that it runs backwards, this makes it a point. It would
/// otherwise paint over its neighbours.
fn close_reversed_edges(rungs: &mut [Rung], side: fn(&mut Rung) -> &mut Vec2) {
    let count = rungs.len();
    for index in 0..count {
        let Some(edge) = rungs[index].edge else { continue };
        let from = *side(&mut rungs[index]);
        let to = *side(&mut rungs[(index + 1) % count]);
        if (to - from).dot(edge) >= 0.0 {
            continue;
        }
        // The other rung of a sharp corner can share the point.
        for near in [index + count - 1, index, index + 1, index + 2] {
            let point = side(&mut rungs[near % count]);
            if *point == from || *point == to {
                *point = from.midpoint(to);
            }
        }
    }
}
