//! Plans a layer: its filter, mask, clip, opacity and blend mode, in that order.

use glam::Affine2;
use spritekiln_vector::internal::{Layer, LayerBlend, Mask, Node, Outline};

use super::canvas::{Canvas, PaintItem, PlacedOutline};
use super::{PendingContent, Planner, touched_pixels};
use crate::{PlanError, Shading, SurfaceId};

impl<'a> Planner<'a> {
    /// `transform` maps the layer's own coordinates to the canvas's pixels.
    pub(super) fn paint_layer(
        &mut self,
        layer: &'a Layer,
        transform: Affine2,
        canvas: &mut Canvas<'a>,
    ) -> Result<(), PlanError> {
        let clip = layer.clip.as_ref().filter(|clip| cuts_anything(clip, layer));
        if clip.is_none() && !needs_compositing(layer) {
            for child in &layer.children {
                self.paint(child, transform, canvas)?;
            }
            return Ok(());
        }
        let window = touched_pixels(layer.visible_bounds(), transform).intersection(canvas.window);
        let mut content = match &layer.filter {
            Some(filter) => self.paint_filtered(layer, filter, transform, window)?,
            None => self.paint_canvas(&layer.children, transform, window)?,
        };
        if content.items.is_empty() {
            return Ok(());
        }
        if let Some(mask) = &layer.mask {
            content = self.masked(content, mask, transform)?;
        }
        let mut item = match content.items.as_slice() {
            // A lone item cannot overlap itself, so it can take the clip and the opacity with no surface.
            [only] if layer.blend.is_none() && (clip.is_none() || only.outline.is_none()) => only.clone(),
            _ => {
                let surface = self.add_canvas(content)?;
                PaintItem::quad(window, self.over_backdrop(surface, layer.blend, canvas)?)
            }
        };
        if let Some(outline) = clip {
            item.outline = Some(PlacedOutline { outline, transform });
        }
        item.opacity *= layer.opacity;
        self.push(item, canvas)
    }

    /// A canvas with one item, which shows `content` through the mask.
    fn masked(
        &mut self,
        content: Canvas<'a>,
        mask: &'a Mask,
        transform: Affine2,
    ) -> Result<Canvas<'a>, PlanError> {
        let window = content.window;
        let layer = self.add_canvas(content)?;
        let mask_canvas = self.paint_canvas(std::slice::from_ref(&mask.content), transform, window)?;
        let shading = Shading::Masked { layer, mask: self.add_canvas(mask_canvas)?, kind: mask.kind };
        let mut masked = Canvas::new(window);
        masked.items.push(PaintItem::quad(window, shading));
        Ok(masked)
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
        let is_under = |item: &&PaintItem<'a>| !item.bounds.intersection(window).is_empty();
        let under: Vec<PaintItem<'a>> = canvas.items.iter().filter(is_under).cloned().collect();
        if under.is_empty() {
            return Ok(Shading::Layer(layer));
        }
        let backdrop = self.add_surface(window, PendingContent::Items(under))?;
        Ok(Shading::Blended { layer, backdrop, blend })
    }
}

/// Whether the children must be put together before they meet what is under the layer.
fn needs_compositing(layer: &Layer) -> bool {
    let isolates = layer.is_isolated || layer.clip.is_some();
    let hides_backdrop = isolates && layer.children.iter().any(Node::blends);
    hides_backdrop
        || layer.mask.is_some()
        || layer.filter.is_some()
        || layer.blend.is_some()
        || layer.opacity != 1.0
}

/// Editors wrap art in a clip to its frame, which seldom cuts anything.
fn cuts_anything(clip: &Outline, layer: &Layer) -> bool {
    !clip.as_rect().is_some_and(|rect| rect.encloses(layer.filtered_bounds()))
}
