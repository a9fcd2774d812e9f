//! Walks a drawing, and decides which parts need a surface of their own.

mod bitmap;
pub mod blend;
mod brush;
pub mod canvas;
mod layer;
mod pattern;
pub mod schedule;

use glam::{Affine2, IVec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::{Node, NodeKind, Pattern, PixelRect};

use self::canvas::{Canvas, PaintItem};
use self::schedule::Task;
use crate::{MAX_LIVE_TEXELS, MAX_SURFACE_SIDE, PlanError, Shading, SurfaceContent, SurfaceId};

/// Filters and patterns that read their input more than once multiply when they nest. This bounds that work.
const MAX_PASSES: usize = 200_000;
/// The surfaces that a canvas keeps alive may cover its window this many times before they are merged.
const MAX_HELD_WINDOWS: u64 = 16;
/// Nested canvases and filters need room too, so one canvas may never hold more than this.
const MAX_HELD_AREA: u64 = MAX_LIVE_TEXELS / 3;

/// A surface before it has a slot or triangles.
pub(crate) struct PendingSurface<'a> {
    pub window: PixelRect,
    pub content: PendingContent<'a>,
}

pub(crate) enum PendingContent<'a> {
    /// These are turned into a mesh later, and only if something reads the surface.
    Items(Vec<PaintItem<'a>>),
    Ready(SurfaceContent),
}

impl PendingSurface<'_> {
    pub fn task(&self) -> Task {
        let inputs = match &self.content {
            PendingContent::Items(items) => items.iter().flat_map(|item| item.shading.inputs()).collect(),
            PendingContent::Ready(SurfaceContent::FilterPass(pass)) => {
                pass.inputs.iter().flatten().map(|input| input.surface).collect()
            }
            PendingContent::Ready(_) => Vec::new(),
        };
        Task { size: self.window.size(), inputs }
    }
}

/// Collects the surfaces of one tile.
pub(crate) struct Planner<'a> {
    pub surfaces: Vec<PendingSurface<'a>>,
    /// Surface pixels across an atlas pixel.
    pub supersampling: u32,
    /// The pattern whose cell was drawn last, and that cell. Shapes in a row tend to share a pattern.
    last_cell: Option<(&'a Pattern, SurfaceId)>,
    passes: usize,
}

impl<'a> Planner<'a> {
    pub fn new(supersampling: u32) -> Self {
        Self { surfaces: Vec::new(), supersampling, last_cell: None, passes: 0 }
    }

    /// Counts one piece of work against [`MAX_PASSES`].
    pub fn count_pass(&mut self) -> Result<(), PlanError> {
        self.passes += 1;
        if self.passes > MAX_PASSES { Err(PlanError::TooManyLayers) } else { Ok(()) }
    }

    /// Paints nodes on a new canvas. `transform` maps their parent's coordinates to its pixels.
    pub fn paint_canvas(
        &mut self,
        nodes: &'a [Node],
        transform: Affine2,
        window: PixelRect,
    ) -> Result<Canvas<'a>, PlanError> {
        let mut canvas = Canvas::new(window);
        for node in nodes {
            self.paint(node, transform, &mut canvas)?;
        }
        Ok(canvas)
    }

    pub fn paint(
        &mut self,
        node: &'a Node,
        transform: Affine2,
        canvas: &mut Canvas<'a>,
    ) -> Result<(), PlanError> {
        let bounds = touched_pixels(node.loose_bounds(), transform).intersection(canvas.window);
        if bounds.is_empty() {
            return Ok(());
        }
        match node.kind() {
            NodeKind::Shape(shape) => self.paint_shape(shape, transform, bounds, canvas),
            NodeKind::Layer(layer) => self.paint_layer(layer, transform * layer.transform, canvas),
        }
    }

    /// Adds an item. When the canvas keeps too many surfaces alive, all that it holds is merged into one.
    pub fn push(&mut self, item: PaintItem<'a>, canvas: &mut Canvas<'a>) -> Result<(), PlanError> {
        let limit = (MAX_HELD_WINDOWS * canvas.window.area()).min(MAX_HELD_AREA);
        let area: u64 = item.shading.inputs().map(|input| self.surfaces[input].window.area()).sum();
        canvas.items.push(item);
        let holds_too_much = area > 0 && canvas.held_area > 0 && canvas.held_area + area > limit;
        if !holds_too_much {
            canvas.held_area += area;
            return Ok(());
        }
        self.merge(canvas, canvas.painted())?;
        Ok(())
    }

    /// Draws all the items of a canvas to a surface of these pixels, and leaves one item that shows it.
    fn merge(&mut self, canvas: &mut Canvas<'a>, window: PixelRect) -> Result<SurfaceId, PlanError> {
        let items = std::mem::take(&mut canvas.items);
        let surface = self.add_surface(window, PendingContent::Items(items))?;
        canvas.items.push(PaintItem::quad(window, Shading::Layer(surface)));
        canvas.held_area = 0;
        canvas.merged = Some(surface);
        Ok(surface)
    }

    /// Makes a canvas a surface.
    pub fn add_canvas(&mut self, canvas: Canvas<'a>) -> Result<SurfaceId, PlanError> {
        self.add_surface(canvas.window, PendingContent::Items(canvas.items))
    }

    pub fn add_surface(
        &mut self,
        window: PixelRect,
        content: PendingContent<'a>,
    ) -> Result<SurfaceId, PlanError> {
        if window.size().max_element() > MAX_SURFACE_SIDE {
            return Err(PlanError::NoRoom);
        }
        self.count_pass()?;
        self.surfaces.push(PendingSurface { window, content });
        Ok(self.surfaces.len() - 1)
    }
}

/// The pixels that an area may touch. Flattened curves bulge a little past their true bounds.
pub(crate) fn touched_pixels(area: Rect, transform: Affine2) -> PixelRect {
    let covered = PixelRect::covering(area.transformed(transform));
    if covered.is_empty() { covered } else { covered.expanded(IVec2::ONE) }
}
