//! Turns the items of a canvas into one mesh.

use glam::Vec2;
use lyon_tessellation::FillTessellator;
use spritekiln_vector::Color;
use spritekiln_vector::internal::{PixelRect, axis_scales};

use super::flatten::Flattener;
use super::polygon::Polygon;
use super::sweep::Sweep;
use super::{Mesh, MeshDraw, convex, general};
use crate::planner::canvas::{PaintItem, PlacedOutline};
use crate::{PlanError, Shading};

/// Builds meshes. It keeps its memory, so one should serve many tiles.
#[derive(Default)]
pub struct Mesher {
    sweep: Sweep,
    tessellator: FillTessellator,
    polygon: Polygon,
    /// Each mesh is built here and then copied, so that it is allocated once, at its final size.
    workspace: Mesh,
    /// In surface pixels.
    tolerance: f32,
    vertices_left: usize,
}

/// The part of a surface that an item may paint.
#[derive(Clone, Copy)]
struct PaintArea {
    /// On the grid that all surfaces of the sprite share.
    pixels: PixelRect,
    /// The top left of those pixels in the mesh.
    origin: Vec2,
}

impl Mesher {
    /// Starts on a tile, whose meshes share a limit on their vertices.
    pub(crate) fn begin_tile(&mut self, tolerance: f32, max_vertices: usize) {
        self.tolerance = tolerance;
        self.vertices_left = max_vertices;
    }

    pub(crate) fn mesh(&mut self, items: Vec<PaintItem<'_>>, window: PixelRect) -> Result<Mesh, PlanError> {
        self.workspace.vertices.clear();
        self.workspace.indices.clear();
        let mut draws = Vec::with_capacity(items.len());
        for item in items {
            let first_vertex = self.workspace.vertices.len();
            let first_index = self.workspace.indices.len();
            let color = item.color.with_alpha(item.color.alpha() * item.opacity);
            self.add_item(&item, color, window)?;
            let vertices = first_vertex..self.workspace.vertices.len();
            let indices = first_index..self.workspace.indices.len();
            if indices.is_empty() {
                self.workspace.vertices.truncate(first_vertex);
                continue;
            }
            draws.push(MeshDraw { vertices, indices, color, shading: item.shading });
        }
        let vertex_count = self.workspace.vertices.len();
        self.vertices_left = self.vertices_left.checked_sub(vertex_count).ok_or(PlanError::TooDense)?;
        Ok(Mesh { vertices: self.workspace.vertices.clone(), indices: self.workspace.indices.clone(), draws })
    }

    fn add_item(&mut self, item: &PaintItem<'_>, color: Color, window: PixelRect) -> Result<(), PlanError> {
        let pixels = item.bounds.intersection(window);
        let area = PaintArea { pixels, origin: (pixels.min - window.min).as_vec2() };
        let Some(placed) = item.outline else {
            let corners = pixels.translated(-pixels.min).to_rect().corners();
            self.workspace.add_convex(&corners, area.origin);
            return Ok(());
        };
        // Only opaque paint may be put on twice, as it is where the stretches of a stroke overlap.
        let is_opaque = matches!(item.shading, Shading::Solid) && color.alpha() == 1.0;
        let PlacedOutline { outline, transform } = placed;
        if is_opaque
            && let Some(stretches) =
                outline.stretches(|bounds| bounds.transformed(transform).overlaps(pixels.to_rect()))
        {
            for outline in &stretches {
                self.add_outline(PlacedOutline { outline, transform }, area)?;
            }
            return Ok(());
        }
        self.add_outline(placed, area)
    }

    fn add_outline(&mut self, placed: PlacedOutline<'_>, area: PaintArea) -> Result<(), PlanError> {
        let own_tolerance = self.tolerance / axis_scales(placed.transform).max_element();
        let Some((path, rule)) = placed.outline.to_fill(own_tolerance) else { return Ok(()) };
        self.polygon.clear();
        let mut flattener = Flattener {
            polygon: &mut self.polygon,
            window: area.pixels.to_rect(),
            tolerance: self.tolerance,
        };
        flattener.add_path(&path, placed.transform);

        let mesh = &mut self.workspace;
        let points = self.polygon.points();
        if mesh.vertices.len() + points.len() > self.vertices_left {
            return Err(PlanError::TooDense);
        }
        if self.polygon.contours().len() == 1 && convex::is_convex(points) {
            mesh.add_convex(points, area.origin);
            return Ok(());
        }
        if let Ok(triangles) = self.sweep.triangulate(&self.polygon, rule) {
            let first = mesh.add_vertices(points, area.origin);
            mesh.indices.extend(triangles.as_flattened().iter().map(|corner| first + corner));
            return Ok(());
        }
        let output = general::Output::new(mesh, area.origin, self.vertices_left);
        general::triangulate(&mut self.tessellator, &self.polygon, rule, output)
    }
}
