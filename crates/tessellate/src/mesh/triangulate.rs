//! Triangulates a polygon with lyon, unless that would take much longer than its edges do.

use glam::Vec2;
use lyon_tessellation::math::point;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError,
    TessellationResult, VertexId,
};
use spritekiln_vector::FillRule;

use super::Mesh;
use super::polygon::{signed_area, snap};

/// The edges are straight already, so lyon's tolerance is only how close it lets two of them be, in pixels.
const MERGE_DISTANCE: f32 = 0.002;
/// At each corner, lyon's sweep visits every edge that is level with it. This bounds how many those can be.
const MAX_MONOTONE_CHAINS: usize = 96;
/// Rounding can fold a sliver over, but not one with more pixels than this.
const MAX_FOLDED_AREA: f32 = 0.5;

/// What to triangulate, and where it goes in a mesh.
pub(super) struct Contours<I> {
    pub contours: I,
    pub rule: FillRule,
    pub origin: Vec2,
    /// Each crossing takes a vertex. Past this many, lyon is stopped.
    pub max_crossings: usize,
}

/// Returns whether it has added the triangles. If not, the mesh is as it was.
pub(super) fn triangulate<'a>(
    tessellator: &mut FillTessellator,
    input: Contours<impl Iterator<Item = &'a [Vec2]> + Clone>,
    mesh: &mut Mesh,
) -> bool {
    if input.contours.clone().map(monotone_chains).sum::<usize>() > MAX_MONOTONE_CHAINS {
        return false;
    }
    let start = mesh.end();
    let corners: usize = input.contours.clone().map(<[Vec2]>::len).sum();
    let max_vertices = start.vertex + corners + input.max_crossings;
    let mut output = Output { mesh, origin: input.origin, max_vertices };
    let expected_area = input.contours.clone().map(signed_area).sum::<f64>().abs();
    let has_run = run_lyon(tessellator, input.contours, &fill_options(input.rule), &mut output).is_ok();
    // A fold adds area. Most shapes have just that of their contours, which is far quicker to check.
    let has_expected_area =
        (f64::from(mesh.area_since(start)) - expected_area).abs() <= f64::from(MAX_FOLDED_AREA);
    let is_folded =
        || !has_expected_area && has_folds(&mesh.vertices, mesh.indices[start.index..].as_chunks().0);
    let is_done = has_run && !is_folded();
    if !is_done {
        mesh.truncate(start);
    }
    is_done
}

/// The options for contours of straight edges, in pixels.
pub(super) fn fill_options(rule: FillRule) -> FillOptions {
    let options = match rule {
        FillRule::NonZero => FillOptions::non_zero(),
        FillRule::EvenOdd => FillOptions::even_odd(),
    };
    options.with_tolerance(MERGE_DISTANCE)
}

/// The area of each triangle, which is positive if it runs clockwise.
pub(super) fn signed_areas(vertices: &[Vec2], triangles: &[[u32; 3]]) -> impl Iterator<Item = f32> {
    triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|index| vertices[index as usize]);
        (b - a).perp_dot(c - a) / 2.0
    })
}

/// Whether some of lyon's triangles overlap. On a rare polygon it cuts one across a notch, and covers the notch again
/// with another. It winds all of them the same way, so two then run along their shared edge in the same direction.
pub(super) fn has_folds(vertices: &[Vec2], triangles: &[[u32; 3]]) -> bool {
    let mut edges: Vec<u64> = Vec::with_capacity(3 * triangles.len());
    for (&[a, b, c], area) in triangles.iter().zip(signed_areas(vertices, triangles)) {
        if area.abs() > MAX_FOLDED_AREA {
            edges.extend(
                [[a, b], [b, c], [c, a]].map(|[from, to]| (u64::from(from) << u32::BITS) | u64::from(to)),
            );
        }
    }
    edges.sort_unstable();
    edges.array_windows().any(|[edge, next]| edge == next)
}

/// Gives lyon some closed contours.
pub(super) fn run_lyon<'a>(
    tessellator: &mut FillTessellator,
    contours: impl Iterator<Item = &'a [Vec2]>,
    options: &FillOptions,
    output: &mut dyn FillGeometryBuilder,
) -> TessellationResult {
    let mut builder = tessellator.builder(options, output);
    for contour in contours {
        builder.begin(point(contour[0].x, contour[0].y));
        for corner in &contour[1..] {
            builder.line_to(point(corner.x, corner.y));
        }
        builder.end(true);
    }
    builder.build()
}

/// How often a contour changes between going down and going up.
pub(super) fn monotone_chains(contour: &[Vec2]) -> usize {
    let mut chains = 1;
    let mut was_going_down = false;
    for edge in contour.windows(2) {
        let is_going_down = edge[1].y > edge[0].y || (edge[1].y == edge[0].y && edge[1].x > edge[0].x);
        chains += usize::from(is_going_down != was_going_down);
        was_going_down = is_going_down;
    }
    chains
}

struct Output<'a> {
    mesh: &'a mut Mesh,
    origin: Vec2,
    max_vertices: usize,
}

impl GeometryBuilder for Output<'_> {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.mesh.indices.extend([a.0, b.0, c.0]);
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
