//! Walks a drawing and decides which parts need a surface of their own.

use glam::{Affine2, IVec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::{Layer, LayerBlend, Node, NodeKind, Outline, PixelRect};

use crate::canvas::{Canvas, Item};
use crate::{ARENA_SIDE, Content, MAX_SURFACE_SIDE, PlanError, Shading, SurfaceId};

const MAX_PASSES: usize = 200_000;

/// A surface before it has a slot or triangles.
pub(crate) struct Pending<'a> {
    pub window: PixelRect,
    pub recipe: Recipe<'a>,
}

pub(crate) enum Recipe<'a> {
    Items(Vec<Item<'a>>),
    Ready(Content),
}

impl Pending<'_> {
    pub fn inputs(&self) -> Vec<SurfaceId> {
        match &self.recipe {
            Recipe::Items(items) => items.iter().flat_map(|item| item.shading.inputs()).collect(),
            Recipe::Ready(Content::Effect(effect)) => {
                effect.inputs.iter().flatten().map(|input| input.surface).collect()
            }
            Recipe::Ready(_) => Vec::new(),
        }
    }
}

pub(crate) struct Planner<'a> {
    pub surfaces: Vec<Pending<'a>>,
    /// Surface pixels across an atlas pixel.
    pub supersampling: u32,
    /// The pattern cell that was drawn last, by its address. Shapes in a row tend to share one.
    pub last_cell: Option<(usize, SurfaceId)>,
    passes: usize,
}

impl<'a> Planner<'a> {
    pub fn new(supersampling: u32) -> Self {
        Self { surfaces: Vec::new(), supersampling, last_cell: None, passes: 0 }
    }

    /// Effects that read their input more than once multiply when they nest. This stops them.
    pub fn count_pass(&mut self) -> Result<(), PlanError> {
        self.passes += 1;
        if self.passes > MAX_PASSES { Err(PlanError::TooManyLayers) } else { Ok(()) }
    }

    /// Paints a node. `transform` maps its parent's coordinates to the canvas's pixels.
    pub fn paint(
        &mut self,
        node: &'a Node,
        transform: Affine2,
        canvas: &mut Canvas<'a>,
    ) -> Result<(), PlanError> {
        let bounds = pixels(node.loose_bounds(), transform).intersection(canvas.window);
        if bounds.is_empty() {
            return Ok(());
        }
        match node.kind() {
            NodeKind::Shape(shape) => self.paint_shape(shape, transform, bounds, canvas),
            NodeKind::Layer(layer) => self.paint_layer(layer, transform * layer.transform, canvas),
        }
    }

    pub fn paint_all(
        &mut self,
        nodes: &'a [Node],
        transform: Affine2,
        window: PixelRect,
    ) -> Result<Canvas<'a>, PlanError> {
        let mut canvas = Canvas::new(window);
        nodes.iter().try_for_each(|node| self.paint(node, transform, &mut canvas))?;
        Ok(canvas)
    }

    fn paint_layer(
        &mut self,
        layer: &'a Layer,
        transform: Affine2,
        canvas: &mut Canvas<'a>,
    ) -> Result<(), PlanError> {
        let clip = layer.clip.as_ref().filter(|clip| cuts_anything(clip, layer));
        let hides_backdrop =
            (layer.is_isolated || layer.clip.is_some()) && layer.children.iter().any(Node::blends);
        let has_effect = layer.mask.is_some() || layer.filter.is_some() || layer.blend.is_some();
        if clip.is_none() && !has_effect && !hides_backdrop && layer.opacity == 1.0 {
            return layer.children.iter().try_for_each(|child| self.paint(child, transform, canvas));
        }
        let window = pixels(layer.visible_bounds(), transform).intersection(canvas.window);
        let mut content = match &layer.filter {
            Some(filter) => self.paint_filtered(layer, filter, transform, window)?,
            None => self.paint_all(&layer.children, transform, window)?,
        };
        if content.items.is_empty() {
            return Ok(());
        }
        if let Some(mask) = &layer.mask {
            let layer = self.finish(content)?;
            let picture = self.paint_all(std::slice::from_ref(&mask.content), transform, window)?;
            let shading = Shading::Masked { layer, mask: self.finish(picture)?, kind: mask.kind };
            content = Canvas::new(window);
            content.items.push(Item::quad(window, shading));
        }
        // A lone item cannot overlap itself, so it can take the clip and the opacity directly.
        let mut item = match content.items.as_slice() {
            [only] if layer.blend.is_none() && (clip.is_none() || only.outline.is_none()) => only.clone(),
            _ => {
                let surface = self.finish(content)?;
                Item::quad(window, self.over_backdrop(surface, layer.blend, canvas)?)
            }
        };
        item.outline = item.outline.or(clip.map(|clip| (clip, transform)));
        item.opacity *= layer.opacity;
        self.push(item, canvas)
    }

    /// A shader cannot read its own target, so what lies under a blending layer is drawn again.
    fn over_backdrop(
        &mut self,
        layer: SurfaceId,
        blend: Option<LayerBlend>,
        canvas: &Canvas<'a>,
    ) -> Result<Shading, PlanError> {
        let Some(blend) = blend else { return Ok(Shading::Layer(layer)) };
        let window = self.surfaces[layer].window;
        let under = canvas.items.iter().filter(|item| !item.bounds.intersection(window).is_empty());
        let under: Vec<Item<'a>> = under.cloned().collect();
        if under.is_empty() {
            return Ok(Shading::Layer(layer));
        }
        Ok(Shading::Blended { layer, backdrop: self.add_surface(window, Recipe::Items(under))?, blend })
    }

    /// Adds an item. When the canvas holds too many surfaces, they are merged into one.
    pub fn push(&mut self, item: Item<'a>, canvas: &mut Canvas<'a>) -> Result<(), PlanError> {
        let limit = (16 * canvas.window.area()).min(u64::from(ARENA_SIDE * ARENA_SIDE / 4));
        let area: u64 = item.shading.inputs().map(|input| self.surfaces[input].window.area()).sum();
        canvas.items.push(item);
        if area > 0 && canvas.held_area + area > limit && canvas.held_area > 0 {
            let window = canvas.window;
            let merged = self.finish(std::mem::replace(canvas, Canvas::new(window)))?;
            canvas.items.push(Item::quad(window, Shading::Layer(merged)));
        } else {
            canvas.held_area += area;
        }
        Ok(())
    }

    pub fn finish(&mut self, canvas: Canvas<'a>) -> Result<SurfaceId, PlanError> {
        self.add_surface(canvas.window, Recipe::Items(canvas.items))
    }

    pub fn add_surface(&mut self, window: PixelRect, recipe: Recipe<'a>) -> Result<SurfaceId, PlanError> {
        if window.size().max_element() > MAX_SURFACE_SIDE {
            return Err(PlanError::NoRoom);
        }
        self.count_pass()?;
        self.surfaces.push(Pending { window, recipe });
        Ok(self.surfaces.len() - 1)
    }
}

/// The pixels that an area may touch. Flattened curves bulge a little past their true bounds.
pub(crate) fn pixels(area: Rect, transform: Affine2) -> PixelRect {
    let covered = PixelRect::covering(area.transformed(transform));
    if covered.is_empty() { covered } else { covered.expanded(IVec2::ONE) }
}

/// Editors wrap art in a clip to its frame, which seldom cuts anything.
fn cuts_anything(clip: &Outline, layer: &Layer) -> bool {
    !clip.as_rect().is_some_and(|rect| rect.encloses(layer.filtered_bounds()))
}
