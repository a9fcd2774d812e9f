//! Cuts frames out of an image.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, Vec2Swizzles};
use image::{Pixel, Rgba, RgbaImage};
use spritekiln_vector::internal::{Bitmap, PixelRect};

use crate::limits;

/// This many rows are rotated together, so that they stay in the processor's cache.
const BAND_ROWS: usize = 32;

/// A frame's pixels without their clear margins, and where their top left lies in the upright frame.
pub type Cut = (Arc<Bitmap>, IVec2);

/// Cuts frames out of one image. Frames that name the same pixels share one bitmap.
pub struct Cutter {
    /// The whole image, with straight alpha.
    pub image: RgbaImage,
    cache: HashMap<FrameKey, Cut>,
}

#[derive(PartialEq, Eq, Hash)]
struct FrameKey {
    area: PixelRect,
    is_rotated: bool,
    is_upside_down: bool,
}

impl Cutter {
    /// A cutter for an image with straight alpha.
    pub fn new(image: RgbaImage) -> Self {
        Self { image, cache: HashMap::new() }
    }

    /// The area of the whole image.
    pub fn bounds(&self) -> PixelRect {
        PixelRect::new(IVec2::ZERO, self.image.dimensions().into())
    }

    /// Gives a warning's text for an area that is partly outside the image.
    ///
    /// # Errors
    /// The area is wholly outside the image.
    pub fn check(&self, area: PixelRect) -> Result<Option<String>, String> {
        let inside = area.intersection(self.bounds());
        if inside.area() == area.area() {
            return Ok(None);
        }
        let frame = format!("{} x {} at ({}, {})", area.size().x, area.size().y, area.min.x, area.min.y);
        let (width, height) = self.image.dimensions();
        if inside.is_empty() {
            return Err(format!("{frame} lies outside the image, which is {width} x {height}"));
        }
        Ok(Some(format!(
            "{frame} reaches outside the image, which is {width} x {height}; that part is clear"
        )))
    }

    /// Cuts out one frame. A rotated frame is stored a quarter turn clockwise, and comes out upright.
    ///
    /// # Errors
    /// `pixels_cut`, which counts the pixels of all the frames of one file, passes [`limits::FRAME_PIXELS`].
    pub fn cut(&mut self, area: PixelRect, is_rotated: bool, pixels_cut: &mut u64) -> Result<Cut, String> {
        self.cut_frame(FrameKey { area, is_rotated, is_upside_down: false }, pixels_cut)
    }

    /// As [`cut`](Self::cut), for a frame that is stored with a half turn besides.
    ///
    /// # Errors
    /// As for [`cut`](Self::cut).
    pub fn cut_upside_down(
        &mut self,
        area: PixelRect,
        is_rotated: bool,
        pixels_cut: &mut u64,
    ) -> Result<Cut, String> {
        self.cut_frame(FrameKey { area, is_rotated, is_upside_down: true }, pixels_cut)
    }

    fn cut_frame(&mut self, key: FrameKey, pixels_cut: &mut u64) -> Result<Cut, String> {
        let FrameKey { area, is_rotated, is_upside_down } = key;
        if let Some(cut) = self.cache.get(&key) {
            return Ok(cut.clone());
        }
        let inside = area.intersection(self.bounds());
        *pixels_cut += inside.area();
        if *pixels_cut > limits::FRAME_PIXELS {
            return Err(format!(
                "the frames overlap so much that they pass the limit of {} pixels",
                limits::FRAME_PIXELS
            ));
        }
        let trimmed = self.trimmed(inside);
        let rows = self.rows(trimmed);
        let mut pixels = if is_rotated { rotate_counterclockwise(&rows) } else { rows.concat() };
        // The clear margins at the top left and at the bottom right.
        let mut near = trimmed.min - area.min;
        let mut far = area.max - trimmed.max;
        if is_upside_down {
            pixels.reverse();
            std::mem::swap(&mut near, &mut far);
        }
        let cut = if is_rotated {
            (Arc::new(Bitmap::straight(trimmed.size().yx(), pixels)), IVec2::new(near.y, far.x))
        } else {
            (Arc::new(Bitmap::straight(trimmed.size(), pixels)), near)
        };
        self.cache.insert(key, cut.clone());
        Ok(cut)
    }

    /// The rows of an area inside the image. `imageops` would copy them pixel by pixel, which takes seconds
    /// for a sheet that is near the limit.
    fn rows(&self, area: PixelRect) -> Vec<&[[u8; 4]]> {
        if area.is_empty() {
            return Vec::new();
        }
        let (pixels, _) = self.image.as_chunks::<4>();
        let stride = self.image.width() as usize;
        let width = area.size().x as usize;
        let mut rows = Vec::with_capacity(area.size().y as usize);
        for y in area.min.y..area.max.y {
            let start = y as usize * stride + area.min.x as usize;
            rows.push(&pixels[start..start + width]);
        }
        rows
    }

    /// The smallest part of an area that holds all its pixels that are not clear.
    fn trimmed(&self, area: PixelRect) -> PixelRect {
        // The bounds start inside out, so that they stay empty if every pixel is clear.
        let mut bounds = PixelRect { min: area.max, max: area.min };
        for y in area.min.y..area.max.y {
            let is_visible = |x: &i32| self.image[(*x as u32, y as u32)].alpha() > 0;
            let Some(first) = (area.min.x..area.max.x).find(is_visible) else { continue };
            let last = (first..area.max.x).rfind(is_visible).unwrap_or(first);
            bounds.min = bounds.min.min(IVec2::new(first, y));
            bounds.max = bounds.max.max(IVec2::new(last + 1, y + 1));
        }
        bounds.intersection(area)
    }
}

/// Turns rows of equal length by a quarter, so that their last column becomes the first row.
fn rotate_counterclockwise(rows: &[&[[u8; 4]]]) -> Vec<[u8; 4]> {
    let height = rows.len();
    let width = rows.first().map_or(0, |row| row.len());
    let mut rotated = vec![[0; 4]; width * height];
    for (band_index, band) in rows.chunks(BAND_ROWS).enumerate() {
        let band_start = band_index * BAND_ROWS;
        for (rotated_row, x) in rotated.chunks_exact_mut(height).zip((0..width).rev()) {
            for (pixel, row) in rotated_row[band_start..].iter_mut().zip(band) {
                *pixel = row[x];
            }
        }
    }
    rotated
}

/// Applies a colour key: every pixel with this red, green and blue becomes clear.
pub fn clear_color(image: &mut RgbaImage, key: [u8; 3]) {
    for Rgba([red, green, blue, alpha]) in image.pixels_mut() {
        if [*red, *green, *blue] == key {
            *alpha = 0;
        }
    }
}
