//! Fills an area with triangles that do not overlap, and puts a fringe along its edge.
//!
//! lyon runs twice. Its first triangles give the true outline. That is moved inwards for the second, and the fringe
//! joins it to the same outline moved outwards. Moving the first triangles' corners would fold the thin ones over.

use std::borrow::Cow;

use glam::{Affine2, Vec2};
use lyon_tessellation::{
    FillGeometryBuilder, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError, Orientation,
    VertexId,
};
use spritekiln_vector::FillRule;
use spritekiln_vector::internal::{Outline, axis_scales};
use tiny_skia_path::{Path, Stroke, Transform};

use super::boundary::Boundary;
use super::fringe::{FRINGE, Fringe};
use super::{Output, PathView, TOLERANCE, TooComplex, white};
use crate::mesh::flatten::Flattener;
use crate::mesh::polygon::Polygon;
use crate::mesh::triangulate::{fill_options, has_folds, monotone_chains, run_lyon, signed_areas};

/// At each vertex, lyon's sweep visits every edge that is level with it. This bounds the product of the two.
const MAX_SWEEP_STEPS: usize = 1 << 26;
/// An area is thin if it is on average under this many pixels across.
const THIN: f32 = 2.0 * FRINGE;

#[derive(Default)]
pub(super) struct Filler {
    polygon: Polygon,
    triangulator: Triangulator,
    boundary: Boundary,
    fringe: Fringe,
}

impl Filler {
    pub fn fill(
        &mut self,
        outline: &Outline,
        view: &PathView,
        output: &mut Output<'_>,
    ) -> Result<(), TooComplex> {
        let Some(area) = Area::of(outline, view.transform) else { return Ok(()) };
        self.polygon.clear();
        let mut flattener =
            Flattener { polygon: &mut self.polygon, window: view.window, tolerance: TOLERANCE };
        flattener.add_path(&area.path, area.transform);
        let whole = self.triangulator.run(self.polygon.contours(), area.rule)?;
        self.boundary.trace(&whole.vertices, &whole.triangles);
        let true_area = whole.area();

        let thickness = 2.0 * true_area / self.boundary.perimeter();
        self.fringe.lay(&self.boundary, thickness.min(FRINGE) / 2.0);
        let inside = self.triangulator.run(self.fringe.inner_contours(), FillRule::NonZero)?;
        if thickness < THIN {
            // The fringe makes a thin area wider than it is, so it is drawn fainter.
            output.color = white(true_area / (inside.area() + self.fringe.painted_area()));
        }
        inside.add_to(view.window.min, output);
        self.fringe.add_to(view.window.min, output);
        Ok(())
    }
}

/// An outline as a path to fill.
struct Area<'a> {
    path: Cow<'a, Path>,
    rule: FillRule,
    /// From the path to pixels.
    transform: Affine2,
}

impl<'a> Area<'a> {
    fn of(outline: &'a Outline, transform: Affine2) -> Option<Self> {
        let (path, style) = match outline {
            Outline::Fill(path, rule) => {
                return Some(Self { path: Cow::Borrowed(path), rule: *rule, transform });
            }
            Outline::Stroke(path, style) => (path, style),
        };
        // tiny-skia draws round caps and joins to a fixed share of a unit, so the path is magnified until that will do.
        let scale = outline.resolution_scale(TOLERANCE / axis_scales(transform).max_element());
        let centerline =
            style.centerline(path, scale)?.into_owned().transform(Transform::from_scale(scale, scale))?;
        let pen = Stroke { width: style.pen().width * scale, dash: None, ..*style.pen() };
        let transform = transform * Affine2::from_scale(Vec2::splat(scale.recip()));
        Some(Self { path: Cow::Owned(centerline.stroke(&pen, 1.0)?), rule: FillRule::NonZero, transform })
    }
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
    ) -> Result<&BoundedMesh, TooComplex> {
        let chains: usize = contours.clone().map(monotone_chains).sum();
        self.mesh.max_vertices = MAX_SWEEP_STEPS / chains.max(1);
        if contours.clone().map(<[Vec2]>::len).sum::<usize>() > self.mesh.max_vertices {
            return Err(TooComplex);
        }
        for sweep in [Orientation::Vertical, Orientation::Horizontal] {
            self.mesh.vertices.clear();
            self.mesh.triangles.clear();
            let options = fill_options(rule).with_sweep_orientation(sweep);
            run_lyon(&mut self.lyon, contours.clone(), &options, &mut self.mesh).map_err(|_| TooComplex)?;
            if !has_folds(&self.mesh.vertices, &self.mesh.triangles) {
                break;
            }
        }
        Ok(&self.mesh)
    }
}

/// Stops lyon when the crossings of a path have taken too many vertices.
#[derive(Default)]
struct BoundedMesh {
    vertices: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    max_vertices: usize,
}

impl BoundedMesh {
    fn area(&self) -> f32 {
        signed_areas(&self.vertices, &self.triangles).sum::<f32>().abs()
    }

    fn add_to(&self, origin: Vec2, output: &mut Output<'_>) {
        let first = output.next_index();
        for &vertex in &self.vertices {
            output.add_vertex(vertex + origin, Vec2::ZERO);
        }
        for triangle in &self.triangles {
            output.add_triangle(triangle.map(|corner| first + corner));
        }
    }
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
