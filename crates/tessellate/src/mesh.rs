//! Areas to triangles.

use std::ops::Range;

use glam::{Affine2, Vec2};
use lyon_tessellation::math::point;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder, GeometryBuilderError,
    Orientation, TessellationError, VertexId,
};
use spritekiln_vector::internal::{Outline, PixelRect, axis_scales};
use spritekiln_vector::{Color, FillRule};

use crate::canvas::Item;
use crate::flatten::Flattener;
use crate::monotone::halve_convex;
use crate::polygon::{Polygon, snap};
use crate::sweep::Sweep;
use crate::{PlanError, Shading};

/// Triangles in the pixels of a surface, measured from its top left. None leaves the surface.
#[derive(Debug, Default)]
pub struct Mesh {
    /// Corner positions.
    pub vertices: Vec<Vec2>,
    /// Three to a triangle.
    pub indices: Vec<u32>,
    /// Bottom first.
    pub draws: Vec<Draw>,
}

/// Triangles and their colour. Unless that is opaque, they do not overlap each other.
#[derive(Debug)]
pub struct Draw {
    /// Its part of [`Mesh::vertices`].
    pub vertices: Range<usize>,
    /// Its part of [`Mesh::indices`].
    pub indices: Range<usize>,
    /// For shadings other than solid, only alpha counts.
    pub color: Color,
    /// Where the colour comes from.
    pub shading: Shading,
}

/// Builds meshes. It keeps its memory, so one should serve many tiles.
#[derive(Default)]
pub struct Mesher {
    simple: Sweep,
    tessellator: FillTessellator,
    polygon: Polygon,
    growing: Mesh,
    tolerance: f32,
    vertices_left: usize,
}

impl Mesher {
    /// Starts on a tile, whose meshes share a limit on their vertices.
    pub(crate) fn begin(&mut self, tolerance: f32, max_vertices: usize) {
        (self.tolerance, self.vertices_left) = (tolerance, max_vertices);
    }

    pub(crate) fn mesh(&mut self, items: Vec<Item<'_>>, window: PixelRect) -> Result<Mesh, PlanError> {
        let (mut mesh, mut draws) = (std::mem::take(&mut self.growing), Vec::with_capacity(items.len()));
        mesh.vertices.clear();
        mesh.indices.clear();
        for item in items {
            let (first_vertex, first_index) = (mesh.vertices.len(), mesh.indices.len());
            let color = item.color.with_alpha(item.color.alpha() * item.opacity);
            self.add_item(&item, color, window, &mut mesh)?;
            if mesh.indices.len() == first_index {
                mesh.vertices.truncate(first_vertex);
                continue;
            }
            let (vertices, indices) = (first_vertex..mesh.vertices.len(), first_index..mesh.indices.len());
            draws.push(Draw { vertices, indices, color, shading: item.shading });
        }
        self.vertices_left =
            self.vertices_left.checked_sub(mesh.vertices.len()).ok_or(PlanError::TooDense)?;
        let finished = Mesh { vertices: mesh.vertices.clone(), indices: mesh.indices.clone(), draws };
        self.growing = mesh;
        Ok(finished)
    }

    fn add_item(
        &mut self,
        item: &Item<'_>,
        color: Color,
        window: PixelRect,
        mesh: &mut Mesh,
    ) -> Result<(), PlanError> {
        let area = item.bounds.intersection(window);
        let origin = (area.min - window.min).as_vec2();
        let Some((outline, transform)) = item.outline else {
            mesh.add_convex(&area.translated(-area.min).to_rect().corners(), origin);
            return Ok(());
        };
        if matches!(item.shading, Shading::Solid)
            && color.alpha() == 1.0
            && let Some(stretches) =
                outline.stretches(|bounds| bounds.transformed(transform).overlaps(area.to_rect()))
        {
            return stretches
                .iter()
                .try_for_each(|stretch| self.add_outline((stretch, transform), area, origin, mesh));
        }
        self.add_outline((outline, transform), area, origin, mesh)
    }

    fn add_outline(
        &mut self,
        (outline, transform): (&Outline, Affine2),
        area: PixelRect,
        origin: Vec2,
        mesh: &mut Mesh,
    ) -> Result<(), PlanError> {
        let Some((path, rule)) = outline.to_fill(self.tolerance / axis_scales(transform).max_element())
        else {
            return Ok(());
        };
        self.polygon.clear();
        Flattener { polygon: &mut self.polygon, window: area.to_rect(), tolerance: self.tolerance }
            .add_path(&path, transform);
        if mesh.vertices.len() + self.polygon.points().len() > self.vertices_left {
            return Err(PlanError::TooDense);
        }
        if let Some(points) = self.polygon.as_convex() {
            mesh.add_convex(points, origin);
            return Ok(());
        }
        if let Some(triangles) = self.simple.triangles(&self.polygon, rule) {
            let first = mesh.add_vertices(self.polygon.points(), origin);
            mesh.indices.extend(triangles.as_flattened().iter().map(|corner| first + corner));
            return Ok(());
        }
        // Rounding can defeat one sweep direction on a degenerate path, but hardly ever both.
        match self.sweep(rule, Orientation::Vertical, origin, mesh) {
            Err(PlanError::BadPath) => self.sweep(rule, Orientation::Horizontal, origin, mesh),
            outcome => outcome,
        }
    }

    fn sweep(
        &mut self,
        rule: FillRule,
        direction: Orientation,
        origin: Vec2,
        mesh: &mut Mesh,
    ) -> Result<(), PlanError> {
        let options = match rule {
            FillRule::NonZero => FillOptions::non_zero(),
            FillRule::EvenOdd => FillOptions::even_odd(),
        };
        // The edges are straight already. This is only how close lyon lets two of them be.
        let options = options.with_tolerance(0.002).with_sweep_orientation(direction);
        let start = (mesh.vertices.len(), mesh.indices.len());
        let mut output = Output { mesh, origin, start, max_vertices: self.vertices_left };
        let mut builder = self.tessellator.builder(&options, &mut output);
        for contour in self.polygon.contours() {
            builder.begin(point(contour[0].x, contour[0].y));
            for corner in &contour[1..] {
                builder.line_to(point(corner.x, corner.y));
            }
            builder.end(true);
        }
        builder.build().map_err(|error| match error {
            TessellationError::GeometryBuilder(_) => PlanError::TooDense,
            _ => PlanError::BadPath,
        })
    }
}

impl Mesh {
    /// Gives the index of the first.
    fn add_vertices(&mut self, corners: &[Vec2], origin: Vec2) -> u32 {
        self.vertices.extend(corners.iter().map(|corner| *corner + origin));
        (self.vertices.len() - corners.len()) as u32
    }

    fn add_convex(&mut self, corners: &[Vec2], origin: Vec2) {
        let first = self.add_vertices(corners, origin);
        halve_convex(corners.len(), |triangle| {
            self.indices.extend(triangle.map(|corner| first + corner as u32))
        });
    }
}

struct Output<'a> {
    mesh: &'a mut Mesh,
    origin: Vec2,
    start: (usize, usize),
    max_vertices: usize,
}

impl GeometryBuilder for Output<'_> {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.mesh.indices.extend([a.0, b.0, c.0]);
    }

    fn abort_geometry(&mut self) {
        self.mesh.vertices.truncate(self.start.0);
        self.mesh.indices.truncate(self.start.1);
    }
}

impl FillGeometryBuilder for Output<'_> {
    fn add_fill_vertex(&mut self, vertex: FillVertex<'_>) -> Result<VertexId, GeometryBuilderError> {
        if self.mesh.vertices.len() >= self.max_vertices {
            return Err(GeometryBuilderError::TooManyVertices);
        }
        self.mesh.vertices.push(snap(Vec2::from(vertex.position().to_array())) + self.origin);
        Ok(VertexId(self.mesh.vertices.len() as u32 - 1))
    }
}
