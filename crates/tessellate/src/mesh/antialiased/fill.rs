//! Fills an area with triangles that never overlap, and puts a fringe along its edge.
//!
//! lyon runs twice. Its first triangles give the true outline. That is moved inwards for the second, and the fringe
//! joins it to the same outline moved outwards. Moving the first triangles' corners would fold the thin ones over.

use glam::Vec2;
use lyon_tessellation::{
    FillGeometryBuilder, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError, VertexId,
};
use spritekiln_vector::internal::{Outline, axis_scales};
use spritekiln_vector::{Color, FillRule};

use super::boundary::Boundary;
use super::{Output, PathView, TOLERANCE, TooComplex};
use crate::mesh::flatten::Flattener;
use crate::mesh::polygon::Polygon;
use crate::mesh::triangulate::{monotone_chains, run_lyon};

/// The fringe is this wide, in pixels.
const FRINGE: f32 = 1.0;
/// The coordinates of the fringe's outer side. Those of the inside are zero, so the edge is half way.
const OUTSIDE: Vec2 = Vec2::new(-2.0, 0.0);
/// A corner of the fringe moves at most this many times as far as its sides do. Between short edges it has the least.
const MITER_LIMITS: [f32; 2] = [1.5, 8.0];
/// At each vertex, lyon's sweep visits every edge that is level with it. This bounds the product of the two.
const MAX_SWEEP_STEPS: usize = 1 << 26;

#[derive(Default)]
pub(super) struct Filler {
    polygon: Polygon,
    triangulator: Triangulator,
    boundary: Boundary,
    /// The corners of all the boundary's contours, moved inwards and outwards.
    inner: Vec<Vec2>,
    outer: Vec<Vec2>,
}

impl Filler {
    pub fn fill(
        &mut self,
        outline: &Outline,
        view: &PathView,
        output: &mut Output<'_>,
    ) -> Result<(), TooComplex> {
        let scale = axis_scales(view.transform).max_element();
        let Some((path, rule)) = outline.to_fill(TOLERANCE / scale) else { return Ok(()) };
        self.polygon.clear();
        Flattener { polygon: &mut self.polygon, window: view.window, tolerance: TOLERANCE }
            .add_path(&path, view.transform);
        self.triangulator.run(self.polygon.contours(), rule)?;
        self.boundary.trace(&self.triangulator.mesh.vertices, &self.triangulator.mesh.triangles);

        // An area that is thinner than the fringe is drawn as wide as that, and fainter.
        let thickness = (2.0 * self.boundary.area / self.boundary.perimeter()).min(FRINGE);
        self.move_corners(thickness / 2.0);
        let mut rest = self.inner.as_slice();
        let inner_contours: Vec<&[Vec2]> =
            self.boundary.contours().filter_map(|contour| rest.split_off(..contour.len())).collect();
        self.triangulator.run(inner_contours.iter().copied(), FillRule::NonZero)?;

        output.color = u32::from_le_bytes(Color::WHITE.with_alpha(thickness / FRINGE).to_array());
        self.add_inside(view.window.min, output);
        self.add_fringe(view.window.min, output);
        Ok(())
    }

    fn move_corners(&mut self, inset: f32) {
        self.inner.clear();
        self.outer.clear();
        for contour in self.boundary.contours() {
            let mut previous = contour[contour.len() - 1];
            for (&corner, &next) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                let inward = miter(corner - previous, next - corner);
                self.inner.push(corner + inward * inset);
                self.outer.push(corner - inward * (FRINGE - inset));
                previous = corner;
            }
        }
    }

    fn add_inside(&self, origin: Vec2, output: &mut Output<'_>) {
        let first = output.next_index();
        for &vertex in &self.triangulator.mesh.vertices {
            output.add_vertex(vertex + origin, Vec2::ZERO);
        }
        for triangle in &self.triangulator.mesh.triangles {
            output.add_triangle(triangle.map(|corner| first + corner));
        }
    }

    fn add_fringe(&self, origin: Vec2, output: &mut Output<'_>) {
        let mut first = output.next_index();
        for (&inner, &outer) in self.inner.iter().zip(&self.outer) {
            output.add_vertex(inner + origin, Vec2::ZERO);
            output.add_vertex(outer + origin, OUTSIDE);
        }
        for contour in self.boundary.contours() {
            let count = contour.len() as u32;
            for corner in 0..count {
                let inner = first + 2 * corner;
                let next_inner = first + 2 * ((corner + 1) % count);
                output.add_triangle([inner, inner + 1, next_inner]);
                output.add_triangle([next_inner, inner + 1, next_inner + 1]);
            }
            first += 2 * count;
        }
    }
}

/// How far a corner moves when both of its edges move one unit into the area.
fn miter(step_in: Vec2, step_out: Vec2) -> Vec2 {
    let (arriving, length_in) = step_in.normalize_and_length();
    let (leaving, length_out) = step_out.normalize_and_length();
    let along = (arriving + leaving).normalize_or_zero();
    let limit = (length_in.min(length_out) / FRINGE).clamp(MITER_LIMITS[0], MITER_LIMITS[1]);
    along.perp() / along.dot(arriving).max(limit.recip())
}

#[derive(Default)]
struct Triangulator {
    lyon: FillTessellator,
    mesh: BoundedMesh,
}

impl Triangulator {
    fn run<'a>(
        &mut self,
        contours: impl Iterator<Item = &'a [Vec2]> + Clone,
        rule: FillRule,
    ) -> Result<(), TooComplex> {
        let chains: usize = contours.clone().map(monotone_chains).sum();
        self.mesh.vertices.clear();
        self.mesh.triangles.clear();
        self.mesh.max_vertices = MAX_SWEEP_STEPS / chains.max(1);
        if contours.clone().map(<[Vec2]>::len).sum::<usize>() > self.mesh.max_vertices {
            return Err(TooComplex);
        }
        run_lyon(&mut self.lyon, contours, rule, &mut self.mesh).map_err(|_| TooComplex)
    }
}

/// Stops lyon when the crossings of a path have taken too many vertices.
#[derive(Default)]
struct BoundedMesh {
    vertices: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    max_vertices: usize,
}

impl GeometryBuilder for BoundedMesh {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.triangles.push([a.0, b.0, c.0]);
    }
}

impl FillGeometryBuilder for BoundedMesh {
    fn add_fill_vertex(&mut self, vertex: FillVertex<'_>) -> Result<VertexId, GeometryBuilderError> {
        if self.vertices.len() >= self.max_vertices {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.vertices.push(vertex.position().to_array().into());
        Ok(VertexId(self.vertices.len() as u32 - 1))
    }
}
