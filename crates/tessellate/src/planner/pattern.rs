//! Plans a pattern brush. A small cell is drawn once and repeated, and a large one is drawn wherever it shows.

use glam::{Affine2, IVec2, Vec2};
use spritekiln_vector::internal::{Pattern, PixelRect, axis_scales, invert};

use super::Planner;
use super::canvas::Canvas;
use crate::{MAX_SURFACE_SIDE, PlanError, Shading, Smoothing, SurfaceId};

/// A cell with a longer side than this, in pixels, is large.
const LARGEST_REPEATED_CELL: f32 = 512.0;
/// Cells that are long but thinner than this would be too many to draw one by one.
const THINNEST_DRAWN_CELL: f32 = 16.0;

impl<'a> Planner<'a> {
    /// `transform` maps the pattern's grid to pixels.
    pub(super) fn pattern_shading(
        &mut self,
        pattern: &'a Pattern,
        transform: Affine2,
        bounds: PixelRect,
    ) -> Result<Option<Shading>, PlanError> {
        let Some(to_grid) = invert(transform) else { return Ok(None) };
        let size = pattern.size * axis_scales(transform);
        if size.max_element() > LARGEST_REPEATED_CELL && size.min_element() >= THINNEST_DRAWN_CELL {
            let to_cells = Affine2::from_scale(pattern.size.recip()) * to_grid;
            let cells = PixelRect::covering(bounds.to_rect().transformed(to_cells));
            let mut canvas = Canvas::new(bounds);
            for cell in cells.tiles(1) {
                self.count_pass()?;
                let to_place = Affine2::from_translation(cell.min.as_vec2() * pattern.size);
                self.paint(&pattern.cell, transform * to_place, &mut canvas)?;
            }
            return Ok(Some(Shading::Layer(self.add_canvas(canvas)?)));
        }
        let texels = size.round().clamp(Vec2::ONE, Vec2::splat(MAX_SURFACE_SIDE as f32));
        let to_texels = Affine2::from_scale(texels / pattern.size);
        let surface =
            self.cell_surface(pattern, to_texels, PixelRect::new(IVec2::ZERO, texels.as_uvec2()))?;
        let to_image = to_texels * to_grid;
        Ok(Some(Shading::Image { surface, to_image, smoothing: Smoothing::Linear, repeats: true }))
    }

    fn cell_surface(
        &mut self,
        pattern: &'a Pattern,
        to_texels: Affine2,
        window: PixelRect,
    ) -> Result<SurfaceId, PlanError> {
        if let Some((last, surface)) = self.last_cell
            && std::ptr::eq(last, pattern)
            && self.surfaces[surface].window == window
        {
            return Ok(surface);
        }
        let canvas = self.paint_canvas(std::slice::from_ref(&pattern.cell), to_texels, window)?;
        let surface = self.add_canvas(canvas)?;
        self.last_cell = Some((pattern, surface));
        Ok(surface)
    }
}
