//! Paints a shape with its brush.

use std::sync::Arc;

use glam::Affine2;
use spritekiln_vector::Color;
use spritekiln_vector::internal::{Brush, GradientBrush, PixelRect, Shape, invert};

use super::Planner;
use super::canvas::{Canvas, PaintItem, PlacedOutline};
use crate::{PlanError, Shading};

impl<'a> Planner<'a> {
    pub(super) fn paint_shape(
        &mut self,
        shape: &'a Shape,
        transform: Affine2,
        bounds: PixelRect,
        canvas: &mut Canvas<'a>,
    ) -> Result<(), PlanError> {
        let shading = match &shape.brush {
            Brush::Solid(_) => Some(Shading::Solid),
            Brush::Gradient(gradient) => gradient_shading(gradient, transform),
            Brush::Bitmap(bitmap, sampling) => self.bitmap_shading(bitmap, *sampling, transform, bounds)?,
            Brush::Pattern(pattern) => {
                self.pattern_shading(pattern, transform * pattern.transform, bounds)?
            }
        };
        // A brush with no shading paints nothing.
        let Some(shading) = shading else { return Ok(()) };
        let color = match shape.brush {
            Brush::Solid(color) => color,
            _ => Color::WHITE,
        };
        let outline = Some(PlacedOutline { outline: &shape.outline, transform });
        self.push(
            PaintItem { outline, color, opacity: shape.opacity, ..PaintItem::quad(bounds, shading) },
            canvas,
        )
    }
}

fn gradient_shading(gradient: &Arc<GradientBrush>, transform: Affine2) -> Option<Shading> {
    if gradient.stops.is_empty() {
        return None;
    }
    let to_gradient = invert(transform * gradient.transform)?;
    Some(Shading::Gradient { gradient: gradient.clone(), to_gradient })
}
