//! Plans a bitmap brush. Only the part that shows is uploaded, at no more than twice the resolution it shows at.

use glam::{Affine2, IVec2, UVec2};
use spritekiln_vector::Sampling;
use spritekiln_vector::internal::{Bitmap, PixelRect, axis_scales, invert};

use super::{PendingContent, Planner};
use crate::{MAX_SURFACE_SIDE, PlanError, Shading, Smoothing, SurfaceContent};

/// The bicubic filter reads this many texels to each side.
const FILTER_REACH: i32 = 2;
/// Scales that differ by less than this count as equal, so that rounding error does not change the filter.
const SCALE_SLACK: f32 = 0.01;

impl Planner<'_> {
    pub(super) fn bitmap_shading(
        &mut self,
        bitmap: &Bitmap,
        sampling: Sampling,
        transform: Affine2,
        bounds: PixelRect,
    ) -> Result<Option<Shading>, PlanError> {
        let Some(to_bitmap) = invert(transform) else { return Ok(None) };
        let scales = axis_scales(transform);
        // A bitmap that is drawn smaller is averaged first, a block of its pixels to each texel.
        let block = scales.recip().as_uvec2().min(bitmap.size()).max(UVec2::ONE);
        let to_image = Affine2::from_scale(block.as_vec2().recip()) * to_bitmap;
        let whole = PixelRect::new(IVec2::ZERO, (bitmap.size() + block - 1) / block);
        let shown = PixelRect::covering(bounds.to_rect().transformed(to_image));
        let window = shown.expanded(IVec2::splat(FILTER_REACH)).intersection(whole);
        if window.is_empty() {
            return Ok(None);
        }
        if window.size().max_element() > MAX_SURFACE_SIDE {
            return Err(PlanError::NoRoom);
        }
        let content = SurfaceContent::Pixels(average_blocks(bitmap, block, window));
        let surface = self.add_surface(window, PendingContent::Ready(content))?;
        let smoothing = self.smoothing(sampling, scales.min_element());
        Ok(Some(Shading::Image { surface, to_image, smoothing, repeats: false }))
    }

    /// `scale` is the surface pixels across a pixel of the bitmap.
    fn smoothing(&self, sampling: Sampling, scale: f32) -> Smoothing {
        let atlas_scale = scale / self.supersampling as f32;
        // At the bitmap's own size or near it, supersampling does the smoothing and keeps it sharp.
        let is_supersampled = atlas_scale < 1.0 + SCALE_SLACK && scale > 2.0 - SCALE_SLACK;
        if sampling == Sampling::Nearest || is_supersampled {
            Smoothing::Nearest
        } else if atlas_scale > 1.0 {
            Smoothing::Cubic
        } else {
            Smoothing::Linear
        }
    }
}

/// The sum of the pixels of one block. Blocks at the bitmap's edge have fewer than the others.
#[derive(Clone, Copy, Default)]
struct BlockSum {
    channels: [u64; 4],
    pixels: u64,
}

impl BlockSum {
    fn add(&mut self, pixels: &[[u8; 4]]) {
        self.pixels += pixels.len() as u64;
        for pixel in pixels {
            for (sum, channel) in self.channels.iter_mut().zip(pixel) {
                *sum += u64::from(*channel);
            }
        }
    }

    fn average(self) -> [u8; 4] {
        self.channels.map(|sum| ((sum + self.pixels / 2) / self.pixels) as u8)
    }
}

/// A window of the bitmap, on a grid whose texels are blocks of its pixels.
fn average_blocks(bitmap: &Bitmap, block: UVec2, window: PixelRect) -> Vec<[u8; 4]> {
    let start = window.min.as_uvec2() * block;
    let end = (window.max.as_uvec2() * block).min(bitmap.size());
    let mut texels = Vec::with_capacity(window.area() as usize);
    for top in (start.y..end.y).step_by(block.y as usize) {
        let mut sums = vec![BlockSum::default(); window.size().x as usize];
        for y in top..end.y.min(top + block.y) {
            let row = &bitmap.row(y)[start.x as usize..end.x as usize];
            for (sum, pixels) in sums.iter_mut().zip(row.chunks(block.x as usize)) {
                sum.add(pixels);
            }
        }
        texels.extend(sums.into_iter().map(BlockSum::average));
    }
    texels
}
