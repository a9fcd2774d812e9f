//! Plans a layer: its filter, mask, clip, opacity and blend mode, in that order.

use glam::Affine2;
use spritekiln_vector::internal::{Layer, Mask, Node, Outline};

use super::canvas::{Canvas, PaintItem, PlacedOutline};
use super::{Planner, touched_pixels};
use crate::{PlanError, Shading};

/// An opacity above this changes no pixel by a whole level. Editors leave values such as 0.997 behind.
const NEARLY_OPAQUE: f32 = 254.0 / 255.0;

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
        content.window = content.painted();
        if content.window.is_empty() {
            return Ok(());
        }
        if let Some(mask) = &layer.mask {
            content = self.masked(content, mask, transform)?;
        }
        let is_only_filtered = layer.filter.is_some()
            && clip.is_none()
            && layer.blend.is_none()
            && layer.opacity > NEARLY_OPAQUE;
        if is_only_filtered {
            // A filter's items all simply cover what is under them, so they need no surface of their own.
            return content.items.into_iter().try_for_each(|item| self.push(item, canvas));
        }
        let mut item = match content.items.as_slice() {
            // A lone item cannot overlap itself, so it can take the clip and the opacity with no surface.
            [only] if clip.is_none() || only.outline.is_none() => only.clone(),
            _ => PaintItem::quad(content.window, Shading::Layer(self.add_canvas(content)?)),
        };
        if let Some(outline) = clip {
            item.outline = Some(PlacedOutline { outline, transform });
        }
        item.opacity *= layer.opacity;
        match layer.blend {
            Some(blend) => self.push_blended(item, blend, canvas),
            None => self.push(item, canvas),
        }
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
}

/// Whether the children must be put together before they meet what is under the layer.
fn needs_compositing(layer: &Layer) -> bool {
    let isolates = layer.is_isolated || layer.clip.is_some() || layer.opacity != 1.0;
    let hides_backdrop = isolates && layer.children.iter().any(Node::blends);
    hides_backdrop
        || layer.mask.is_some()
        || layer.filter.is_some()
        || layer.blend.is_some()
        || layer.opacity <= NEARLY_OPAQUE
}

/// Editors wrap art in a clip to its frame, which seldom cuts anything.
fn cuts_anything(clip: &Outline, layer: &Layer) -> bool {
    !clip.as_rect().is_some_and(|rect| rect.encloses(layer.filtered_bounds()))
}
