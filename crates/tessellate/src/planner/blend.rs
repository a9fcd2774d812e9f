//! Plans a layer's blend mode: by fixed-function blending where that is exact, and else from a copy of the backdrop.

use spritekiln_vector::internal::filters::BlendMode;
use spritekiln_vector::internal::{LayerBlend, PixelRect};

use super::canvas::{Canvas, PaintItem};
use super::{PendingContent, Planner};
use crate::{FixedBlend, PlanError, Shading, SurfaceId};

/// A copy of a canvas has lost its samples, so a later shape that abuts one in it can show a faint line. Most art
/// has few blend modes, and so the first ones draw what is under them again instead.
const MAX_REDRAWS: u32 = 2;

impl<'a> Planner<'a> {
    pub(super) fn push_blended(
        &mut self,
        item: PaintItem<'a>,
        blend: LayerBlend,
        canvas: &mut Canvas<'a>,
    ) -> Result<(), PlanError> {
        // Over nothing, every mode simply paints.
        if !canvas.items.iter().rev().any(|under| under.bounds.overlaps(item.bounds)) {
            return self.push(item, canvas);
        }
        let Some(draws) = fixed_blends(blend) else {
            let (layer, item) = self.through_surface(item)?;
            let backdrop = self.backdrop(canvas, item.bounds)?;
            return self
                .push(PaintItem { shading: Shading::Blended { layer, backdrop, blend }, ..item }, canvas);
        };
        // Each pair of a shading and a fixed blend takes a pipeline, so only two shadings have those.
        let item = if matches!(item.shading, Shading::Solid) { item } else { self.through_surface(item)?.1 };
        draws.iter().try_for_each(|&blend| self.push(PaintItem { blend, ..item.clone() }, canvas))
    }

    /// A surface, and an item that looks the same as this one by showing that surface.
    fn through_surface(&mut self, item: PaintItem<'a>) -> Result<(SurfaceId, PaintItem<'a>), PlanError> {
        if let Shading::Layer(surface) = item.shading {
            return Ok((surface, item));
        }
        let bounds = item.bounds;
        let surface = self.add_surface(bounds, PendingContent::Items(vec![item]))?;
        Ok((surface, PaintItem::quad(bounds, Shading::Layer(surface))))
    }

    /// A surface with all that the canvas has painted in these pixels. A shader cannot read its own target.
    fn backdrop(&mut self, canvas: &mut Canvas<'a>, area: PixelRect) -> Result<SurfaceId, PlanError> {
        let is_under = |item: &&PaintItem<'a>| item.bounds.overlaps(area);
        if let Some(merged) = canvas.merged
            && self.surfaces[merged].window.intersection(area) == area
            && !canvas.items[1..].iter().any(|item| is_under(&item))
        {
            return Ok(merged);
        }
        if canvas.redraws < MAX_REDRAWS {
            canvas.redraws += 1;
            let under = canvas.items.iter().filter(is_under).cloned().collect();
            return self.add_surface(area, PendingContent::Items(under));
        }
        self.merge(canvas, canvas.painted().union(area))
    }
}

/// The draws, in order, that give a mode exactly, whatever the backdrop's alpha.
pub(crate) fn fixed_blends(blend: LayerBlend) -> Option<&'static [FixedBlend]> {
    match blend {
        LayerBlend::Mix(BlendMode::Normal) => Some(&[FixedBlend::Over]),
        LayerBlend::Mix(BlendMode::Multiply) => Some(&[FixedBlend::Darken, FixedBlend::Under]),
        LayerBlend::Mix(BlendMode::Screen) => Some(&[FixedBlend::Screen]),
        LayerBlend::Mix(BlendMode::Exclusion) => Some(&[FixedBlend::Exclusion]),
        LayerBlend::Plus => Some(&[FixedBlend::Plus]),
        _ => None,
    }
}
