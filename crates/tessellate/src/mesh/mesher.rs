//! Turns the items of a canvas into one mesh, and chooses how each is filled.

use std::iter::once;

use glam::{Affine2, Vec2};
use lyon_tessellation::FillTessellator;
use spritekiln_vector::internal::{Outline, PixelRect, StrokeStyle, axis_scales};
use spritekiln_vector::{FillRule, Rect};
use tiny_skia_path::Path;

use super::flatten::Flattener;
use super::polygon::{Polygon, signed_area};
use super::triangulate::{Contours, triangulate};
use super::{Mesh, MeshDraw, MeshEnd, Stencil, StencilRule, convex, stroke};
use crate::planner::canvas::{PaintItem, PlacedOutline};
use crate::{FixedBlend, PlanError, Shading};

/// A stroke with more segments and dashes than this is put together from pieces, and not outlined.
const MAX_OUTLINED_SEGMENTS: u64 = 64;
/// lyon may meet a crossing for each corner of a polygon, and this many more.
const SPARE_CROSSINGS: usize = 32;
/// This many contours, each going round twice, could make the 8 bits of a stencil buffer wrap to 0.
const CONTOURS_THAT_CAN_WRAP: usize = 128;
/// Setting a triangle up takes a GPU about as long as filling this many pixels.
const PIXELS_PER_TRIANGLE: f32 = 64.0;

/// Builds meshes. It keeps its memory, so one should serve many tiles.
#[derive(Default)]
pub struct Mesher {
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
        self.workspace.fill = 0;
        let mut draws = Vec::with_capacity(items.len());
        for item in items {
            draws.extend(self.add_item(item, window)?);
        }
        let Mesh { vertices, indices, fill, .. } = &self.workspace;
        self.vertices_left = self.vertices_left.checked_sub(vertices.len()).ok_or(PlanError::TooDense)?;
        Ok(Mesh { vertices: vertices.clone(), indices: indices.clone(), draws, fill: *fill })
    }

    fn add_item(&mut self, item: PaintItem<'_>, window: PixelRect) -> Result<Option<MeshDraw>, PlanError> {
        let start = self.workspace.end();
        let pixels = item.bounds.intersection(window);
        let area = PaintArea { pixels, origin: (pixels.min - window.min).as_vec2() };
        let rule = match item.outline {
            Some(placed) => self.add_outline(placed, area)?,
            None => {
                self.workspace.add_contour(&pixels.translated(-pixels.min).to_rect().corners(), area.origin);
                None
            }
        };
        let mut indices = start.index..self.workspace.indices.len();
        if indices.is_empty() {
            self.workspace.truncate(start);
            return Ok(None);
        }
        let color = item.color.with_alpha(item.color.alpha() * item.opacity);
        let can_be_painted_twice =
            matches!(item.shading, Shading::Solid) && color.alpha() == 1.0 && item.blend == FixedBlend::Over;
        let mut stencil = None;
        match rule {
            None => self.workspace.fill += pixels.area(),
            Some(StencilRule::Union) if can_be_painted_twice => {
                self.workspace.fill += self.workspace.area_since(start) as u64;
            }
            Some(rule) => {
                stencil = Some(Stencil { indices: indices.clone(), rule });
                if let Some(cover) = self.add_cover(start) {
                    indices = cover.index..self.workspace.indices.len();
                }
            }
        }
        let vertices = start.vertex..self.workspace.vertices.len();
        Ok(Some(MeshDraw { vertices, indices, stencil, color, shading: item.shading, blend: item.blend }))
    }

    /// Adds a rectangle that covers the triangles since `start`, and returns where it begins. There is none if
    /// drawing those triangles again is cheaper, as it is for a thin line.
    fn add_cover(&mut self, start: MeshEnd) -> Option<MeshEnd> {
        let mesh = &mut self.workspace;
        let cover = mesh.end();
        let triangle_count = (cover.index - start.index) / 3;
        let triangle_cost = mesh.area_since(start) + triangle_count as f32 * PIXELS_PER_TRIANGLE;
        let bounds = Rect::around(mesh.vertices[start.vertex..].iter().copied());
        // On whole pixels, it is sure to reach every sample that was selected.
        let bounds = Rect { min: bounds.min.floor(), max: bounds.max.ceil() };
        let rectangle_cost = bounds.size().element_product();
        mesh.fill += (triangle_cost + triangle_cost.min(rectangle_cost)) as u64;
        if triangle_cost < rectangle_cost {
            return None;
        }
        mesh.add_contour(&bounds.corners(), Vec2::ZERO);
        Some(cover)
    }

    /// Returns the rule by which the new triangles make the outline, unless they simply tile it.
    fn add_outline(
        &mut self,
        placed: PlacedOutline<'_>,
        area: PaintArea,
    ) -> Result<Option<StencilRule>, PlanError> {
        let PlacedOutline { outline, transform } = placed;
        if let Outline::Stroke(_, style) = outline
            && outline.segments() > MAX_OUTLINED_SEGMENTS
        {
            self.add_stroke_pieces(placed, style, area)?;
            return Ok(Some(StencilRule::Union));
        }
        let own_tolerance = self.tolerance / axis_scales(transform).max_element();
        let Some((path, rule)) = outline.to_fill(own_tolerance) else { return Ok(None) };
        self.flatten(&path, transform, area)?;
        if self.add_triangulation(rule, area.origin) {
            return Ok(None);
        }
        let can_wrap = rule == FillRule::NonZero && self.polygon.contours().len() >= CONTOURS_THAT_CAN_WRAP;
        if can_wrap && self.add_contours_alone(area.origin) {
            return Ok(Some(StencilRule::Union));
        }
        self.add_contours(area.origin);
        Ok(Some(match rule {
            FillRule::NonZero => StencilRule::NonZero,
            FillRule::EvenOdd => StencilRule::EvenOdd,
        }))
    }

    fn add_stroke_pieces(
        &mut self,
        placed: PlacedOutline<'_>,
        style: &StrokeStyle,
        area: PaintArea,
    ) -> Result<(), PlanError> {
        let curves = stroke::cut_into_pieces(placed.outline, style, placed.transform, self.flattener(area));
        self.check_room()?;
        self.add_contours(area.origin);
        for curve in curves {
            self.flatten(&curve, placed.transform, area)?;
            if !self.add_triangulation(FillRule::NonZero, area.origin) {
                // Only a curve that is knotted within a pixel defeats lyon, and there a little too much will do.
                self.add_contours(area.origin);
            }
        }
        Ok(())
    }

    /// Starts a new polygon.
    fn flattener(&mut self, area: PaintArea) -> Flattener<'_> {
        self.polygon.clear();
        Flattener { polygon: &mut self.polygon, window: area.pixels.to_rect(), tolerance: self.tolerance }
    }

    fn flatten(&mut self, path: &Path, transform: Affine2, area: PaintArea) -> Result<(), PlanError> {
        self.flattener(area).add_path(path, transform);
        self.check_room()
    }

    fn check_room(&self) -> Result<(), PlanError> {
        let has_room = self.workspace.vertices.len() + self.polygon.points().len() <= self.vertices_left;
        if has_room { Ok(()) } else { Err(PlanError::TooDense) }
    }

    fn add_contours(&mut self, origin: Vec2) {
        for contour in self.polygon.contours() {
            self.workspace.add_contour(contour, origin);
        }
    }

    /// Adds triangles that tile the polygon, if they are cheap to find.
    fn add_triangulation(&mut self, rule: FillRule, origin: Vec2) -> bool {
        let points = self.polygon.points();
        let is_convex = self.polygon.contours().len() == 1 && convex::is_convex(points);
        if is_convex || points.is_empty() {
            self.add_contours(origin);
            return true;
        }
        let max_crossings = points.len() + SPARE_CROSSINGS;
        let input = Contours { contours: self.polygon.contours(), rule, origin, max_crossings };
        triangulate(&mut self.tessellator, input, &mut self.workspace)
    }

    /// Triangulates each contour alone, if none crosses itself and all go round the same way. None can then cancel
    /// another, so their union is the non-zero fill.
    fn add_contours_alone(&mut self, origin: Vec2) -> bool {
        let has_clockwise = self.polygon.contours().any(|contour| signed_area(contour) > 0.0);
        let has_anticlockwise = self.polygon.contours().any(|contour| signed_area(contour) < 0.0);
        if has_clockwise && has_anticlockwise {
            return false;
        }
        let start = self.workspace.end();
        for contour in self.polygon.contours() {
            let input =
                Contours { contours: once(contour), rule: FillRule::NonZero, origin, max_crossings: 0 };
            if convex::is_convex(contour) {
                self.workspace.add_contour(contour, origin);
            } else if !triangulate(&mut self.tessellator, input, &mut self.workspace) {
                self.workspace.truncate(start);
                return false;
            }
        }
        true
    }
}
