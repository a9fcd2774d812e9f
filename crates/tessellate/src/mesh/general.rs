//! Triangulates any polygon, crossings and all, with lyon.

use glam::Vec2;
use lyon_tessellation::math::point;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError,
    Orientation, TessellationError, VertexId,
};
use spritekiln_vector::FillRule;

use super::Mesh;
use super::polygon::{Polygon, snap};
use crate::PlanError;

/// The edges are straight already, so lyon's tolerance is only how close it lets two of them be, in pixels.
const MERGE_DISTANCE: f32 = 0.002;

/// Where lyon's triangles go.
pub(super) struct Output<'a> {
    mesh: &'a mut Mesh,
    origin: Vec2,
    max_vertices: usize,
    /// What the mesh held before, to go back to if lyon gives up.
    old_vertex_count: usize,
    old_index_count: usize,
}

impl<'a> Output<'a> {
    /// Vertices are moved by `origin`, and the mesh may grow to `max_vertices`.
    pub fn new(mesh: &'a mut Mesh, origin: Vec2, max_vertices: usize) -> Self {
        let old_vertex_count = mesh.vertices.len();
        let old_index_count = mesh.indices.len();
        Self { mesh, origin, max_vertices, old_vertex_count, old_index_count }
    }
}

pub(super) fn triangulate(
    tessellator: &mut FillTessellator,
    polygon: &Polygon,
    rule: FillRule,
    mut output: Output<'_>,
) -> Result<(), PlanError> {
    let options = match rule {
        FillRule::NonZero => FillOptions::non_zero(),
        FillRule::EvenOdd => FillOptions::even_odd(),
    };
    let options = options.with_tolerance(MERGE_DISTANCE);
    // Rounding can defeat one sweep direction on a degenerate path, but hardly ever both.
    for direction in [Orientation::Vertical, Orientation::Horizontal] {
        let options = options.with_sweep_orientation(direction);
        let mut builder = tessellator.builder(&options, &mut output);
        for contour in polygon.contours() {
            builder.begin(point(contour[0].x, contour[0].y));
            for corner in &contour[1..] {
                builder.line_to(point(corner.x, corner.y));
            }
            builder.end(true);
        }
        match builder.build() {
            Ok(()) => return Ok(()),
            Err(TessellationError::GeometryBuilder(_)) => return Err(PlanError::TooDense),
            Err(_) => continue,
        }
    }
    Err(PlanError::BadPath)
}

impl GeometryBuilder for Output<'_> {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.mesh.indices.extend([a.0, b.0, c.0]);
    }

    fn abort_geometry(&mut self) {
        self.mesh.vertices.truncate(self.old_vertex_count);
        self.mesh.indices.truncate(self.old_index_count);
    }
}

impl FillGeometryBuilder for Output<'_> {
    fn add_fill_vertex(&mut self, vertex: FillVertex<'_>) -> Result<VertexId, GeometryBuilderError> {
        let index = self.mesh.vertices.len();
        if index >= self.max_vertices {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        let position = Vec2::from(vertex.position().to_array());
        self.mesh.vertices.push(snap(position) + self.origin);
        Ok(VertexId(index as u32))
    }
}
