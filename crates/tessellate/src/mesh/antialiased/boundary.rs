//! Finds the outline of some triangles. Unlike the path that they came from, it has no part inside the area, and never
//! crosses itself.

use std::ops::Range;

use glam::Vec2;

use crate::mesh::triangulate::signed_areas;

/// A corner that is nearer than this to the one before it is dropped, since their edge has no direction to trust.
const MIN_EDGE: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: u32,
    to: u32,
}

impl Edge {
    /// The same for an edge and its reverse.
    fn undirected(self) -> u64 {
        (u64::from(self.from.min(self.to)) << u32::BITS) | u64::from(self.from.max(self.to))
    }
}

/// Closed contours, each with the area on its right when y points down.
#[derive(Default)]
pub(super) struct Boundary {
    points: Vec<Vec2>,
    contours: Vec<Range<usize>>,
    /// These three are kept only for their memory.
    all_edges: Vec<Edge>,
    outer_edges: Vec<Edge>,
    is_traced: Vec<bool>,
}

impl Boundary {
    pub fn contours(&self) -> impl Iterator<Item = &[Vec2]> {
        self.contours.iter().map(|contour| &self.points[contour.clone()])
    }

    /// The length of all the contours.
    pub fn perimeter(&self) -> f32 {
        let length = |points: &[Vec2]| -> f32 {
            points.iter().zip(points.iter().cycle().skip(1)).map(|(from, to)| from.distance(*to)).sum()
        };
        self.contours().map(length).sum()
    }

    /// The triangles all wind the same way.
    pub fn trace(&mut self, vertices: &[Vec2], triangles: &[[u32; 3]]) {
        self.find_outer_edges(vertices, triangles);
        self.points.clear();
        self.contours.clear();
        self.is_traced.clear();
        self.is_traced.resize(self.outer_edges.len(), false);
        for first in 0..self.outer_edges.len() {
            if !self.is_traced[first] {
                self.trace_contour(first, vertices);
            }
        }
    }

    /// An inner edge belongs to two triangles, which run along it in opposite directions.
    fn find_outer_edges(&mut self, vertices: &[Vec2], triangles: &[[u32; 3]]) {
        let is_clockwise = signed_areas(vertices, triangles).sum::<f32>() > 0.0;
        self.all_edges.clear();
        for &[a, b, c] in triangles {
            self.all_edges.extend([
                Edge { from: a, to: b },
                Edge { from: b, to: c },
                Edge { from: c, to: a },
            ]);
        }
        self.all_edges.sort_unstable_by_key(|edge| edge.undirected());
        self.outer_edges.clear();
        for same in self.all_edges.chunk_by(|edge, next| edge.undirected() == next.undirected()) {
            if let [Edge { from, to }] = *same {
                self.outer_edges.push(if is_clockwise {
                    Edge { from, to }
                } else {
                    Edge { from: to, to: from }
                });
            }
        }
        self.outer_edges.sort_unstable();
    }

    fn trace_contour(&mut self, first: usize, vertices: &[Vec2]) {
        let start = self.points.len();
        let mut next = Some(first);
        while let Some(index) = next.filter(|index| !self.is_traced[*index]) {
            self.is_traced[index] = true;
            let point = vertices[self.outer_edges[index].from as usize];
            if self.points[start..].last().is_none_or(|last| last.distance(point) >= MIN_EDGE) {
                self.points.push(point);
            }
            next = self.edge_after(self.outer_edges[index], vertices);
        }
        while self.points.len() > start + 1
            && self.points[start].distance(self.points[self.points.len() - 1]) < MIN_EDGE
        {
            self.points.pop();
        }
        if self.points.len() < start + 3 {
            self.points.truncate(start);
        } else {
            self.contours.push(start..self.points.len());
        }
    }

    /// Where parts of the area touch at a point, the sharpest right turn stays with the same part.
    fn edge_after(&self, edge: Edge, vertices: &[Vec2]) -> Option<usize> {
        let start = self.outer_edges.partition_point(|other| other.from < edge.to);
        let count = self.outer_edges[start..].iter().take_while(|other| other.from == edge.to).count();
        let step = |edge: Edge| vertices[edge.to as usize] - vertices[edge.from as usize];
        let turn = |index: &usize| {
            let leaving = step(self.outer_edges[*index]);
            step(edge).perp_dot(leaving).atan2(step(edge).dot(leaving))
        };
        (start..start + count).max_by(|one, other| turn(one).total_cmp(&turn(other)))
    }
}
