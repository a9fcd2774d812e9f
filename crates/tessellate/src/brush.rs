//! Paints a shape with its brush.

use glam::{Affine2, IVec2, UVec2, Vec2};
use spritekiln_vector::internal::{Bitmap, Brush, Pattern, PixelRect, Shape, axis_scales, invert};
use spritekiln_vector::{Color, Sampling};

use crate::canvas::{Canvas, Item};
use crate::planner::{Planner, Recipe};
use crate::{Content, MAX_SURFACE_SIDE, PlanError, Shading, Smoothing};

/// A larger cell of a pattern is drawn as vectors wherever it shows, and not once to be repeated.
const LARGEST_CELL: f32 = 512.0;
/// Cells that are long but thinner than this would be too many to draw one by one.
const THINNEST_CELL: f32 = 16.0;

impl<'a> Planner<'a> {
    pub fn paint_shape(
        &mut self,
        shape: &'a Shape,
        transform: Affine2,
        bounds: PixelRect,
        canvas: &mut Canvas<'a>,
    ) -> Result<(), PlanError> {
        let shading = match &shape.brush {
            Brush::Solid(_) => Some(Shading::Solid),
            Brush::Gradient(ramp) => invert(transform * ramp.transform)
                .filter(|_| !ramp.stops.is_empty())
                .map(|to_ramp| Shading::Gradient { ramp: ramp.clone(), to_ramp }),
            Brush::Bitmap(bitmap, sampling) => self.bitmap(bitmap, *sampling, transform, bounds)?,
            Brush::Pattern(pattern) => self.pattern(pattern, transform * pattern.transform, bounds)?,
        };
        let Some(shading) = shading else { return Ok(()) };
        let color = if let Brush::Solid(color) = shape.brush { color } else { Color::WHITE };
        let outline = Some((&shape.outline, transform));
        self.push(Item { bounds, outline, color, opacity: shape.opacity, shading }, canvas)
    }

    /// Sends only the part that shows, at no more than twice the resolution that it shows at.
    fn bitmap(
        &mut self,
        bitmap: &Bitmap,
        sampling: Sampling,
        transform: Affine2,
        bounds: PixelRect,
    ) -> Result<Option<Shading>, PlanError> {
        let Some(to_bitmap) = invert(transform) else { return Ok(None) };
        let scales = axis_scales(transform);
        let block = scales.recip().as_uvec2().min(bitmap.size()).max(UVec2::ONE);
        let to_image = Affine2::from_scale(block.as_vec2().recip()) * to_bitmap;
        let whole = PixelRect::new(IVec2::ZERO, (bitmap.size() + block - 1) / block);
        let window = PixelRect::covering(bounds.to_rect().transformed(to_image))
            .expanded(IVec2::splat(2))
            .intersection(whole);
        if window.is_empty() {
            return Ok(None);
        }
        if window.size().max_element() > MAX_SURFACE_SIDE {
            return Err(PlanError::NoRoom);
        }
        let surface =
            self.add_surface(window, Recipe::Ready(Content::Pixels(averaged(bitmap, block, window))))?;
        let texel_in_atlas = scales.min_element() / self.supersampling as f32;
        let smoothing = match sampling {
            Sampling::Nearest => Smoothing::Nearest,
            // At its own size or near it, supersampling does the smoothing and keeps it sharp.
            _ if texel_in_atlas < 1.01 && scales.min_element() > 1.99 => Smoothing::Nearest,
            _ if texel_in_atlas > 1.0 => Smoothing::Cubic,
            _ => Smoothing::Linear,
        };
        Ok(Some(Shading::Image { surface, to_image, smoothing, repeats: false }))
    }

    fn pattern(
        &mut self,
        pattern: &'a Pattern,
        transform: Affine2,
        bounds: PixelRect,
    ) -> Result<Option<Shading>, PlanError> {
        let Some(to_grid) = invert(transform) else { return Ok(None) };
        let size = pattern.size * axis_scales(transform);
        if size.max_element() > LARGEST_CELL && size.min_element() >= THINNEST_CELL {
            let to_cells = Affine2::from_scale(pattern.size.recip()) * to_grid;
            let mut canvas = Canvas::new(bounds);
            for cell in PixelRect::covering(bounds.to_rect().transformed(to_cells)).tiles(1) {
                self.count_pass()?;
                let place = Affine2::from_translation(cell.min.as_vec2() * pattern.size);
                self.paint(&pattern.cell, transform * place, &mut canvas)?;
            }
            return Ok(Some(Shading::Layer(self.finish(canvas)?)));
        }
        let texels = size.round().clamp(Vec2::ONE, Vec2::splat(MAX_SURFACE_SIDE as f32));
        let (window, address) =
            (PixelRect::new(IVec2::ZERO, texels.as_uvec2()), std::ptr::from_ref(pattern).addr());
        let to_texels = Affine2::from_scale(texels / pattern.size);
        let surface = match self.last_cell {
            Some((last, surface)) if last == address && self.surfaces[surface].window == window => surface,
            _ => {
                let cell = self.paint_all(std::slice::from_ref(&pattern.cell), to_texels, window)?;
                self.finish(cell)?
            }
        };
        self.last_cell = Some((address, surface));
        Ok(Some(Shading::Image {
            surface,
            to_image: to_texels * to_grid,
            smoothing: Smoothing::Linear,
            repeats: true,
        }))
    }
}

/// A window of the bitmap, on a grid whose texels are blocks of its pixels.
fn averaged(bitmap: &Bitmap, block: UVec2, window: PixelRect) -> Vec<[u8; 4]> {
    let (start, end) = (window.min.as_uvec2() * block, (window.max.as_uvec2() * block).min(bitmap.size()));
    let mut texels = Vec::with_capacity(window.area() as usize);
    for top in (start.y..end.y).step_by(block.y as usize) {
        let mut sums = vec![([0u64; 4], 0u64); window.size().x as usize];
        for y in top..end.y.min(top + block.y) {
            let blocks = bitmap.row(y)[start.x as usize..end.x as usize].chunks(block.x as usize);
            for ((sum, count), pixels) in sums.iter_mut().zip(blocks) {
                *count += pixels.len() as u64;
                for pixel in pixels {
                    *sum = std::array::from_fn(|channel| sum[channel] + u64::from(pixel[channel]));
                }
            }
        }
        texels.extend(
            sums.into_iter().map(|(sum, count)| sum.map(|total| ((total + count / 2) / count) as u8)),
        );
    }
    texels
}
