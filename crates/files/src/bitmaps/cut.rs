//! Cuts frames out of an image.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, Vec2Swizzles};
use image::RgbaImage;
use spritekiln_vector::internal::{Bitmap, PixelRect};

use crate::limits;

/// Rows that are turned together, so that they stay in the processor's cache.
const BAND: usize = 32;

/// The pixels that show, and their top left in the upright frame.
pub type Cut = (Arc<Bitmap>, IVec2);

/// Frames that name the same pixels share them.
pub struct Cutter {
    pub image: RgbaImage,
    known: HashMap<(PixelRect, bool), Cut>,
}

impl Cutter {
    pub fn new(image: RgbaImage) -> Self {
        Self { image, known: HashMap::new() }
    }

    pub fn bounds(&self) -> PixelRect {
        PixelRect::new(IVec2::ZERO, self.image.dimensions().into())
    }

    /// What is wrong with an area that is partly outside the image. One that is wholly outside is an error.
    pub fn check(&self, area: PixelRect) -> Result<Option<String>, String> {
        let (inside, whole, size) = (area.intersection(self.bounds()), self.bounds().size(), area.size());
        let place = || format!("{} x {} at ({}, {})", size.x, size.y, area.min.x, area.min.y);
        match inside.area() {
            pixels if pixels == area.area() => Ok(None),
            0 => Err(format!("{} lies outside the image, which is {} x {}", place(), whole.x, whole.y)),
            _ => Ok(Some(format!(
                "{} reaches outside the image, which is {} x {}; that part is clear",
                place(),
                whole.x,
                whole.y
            ))),
        }
    }

    /// A rotated frame is stored a quarter turn clockwise. `pixels_cut` counts those of one file.
    pub fn cut(&mut self, area: PixelRect, is_rotated: bool, pixels_cut: &mut u64) -> Result<Cut, String> {
        if let Some(known) = self.known.get(&(area, is_rotated)) {
            return Ok(known.clone());
        }
        let inside = area.intersection(self.bounds());
        *pixels_cut += inside.area();
        if *pixels_cut > limits::FRAME_PIXELS {
            return Err(format!(
                "the frames overlap so much that they pass the limit of {} pixels",
                limits::FRAME_PIXELS
            ));
        }
        let shown = self.trimmed(inside);
        let (mut size, mut offset) = (shown.size(), shown.min - area.min);
        if is_rotated {
            (size, offset) = (size.yx(), IVec2::new(offset.y, area.max.x - shown.max.x));
        }
        let cut = (Arc::new(Bitmap::straight(size, self.upright(shown, is_rotated))), offset);
        self.known.insert((area, is_rotated), cut.clone());
        Ok(cut)
    }

    /// `imageops` goes pixel by pixel, which takes seconds for a sheet that is near the limit.
    fn upright(&self, area: PixelRect, is_rotated: bool) -> Vec<[u8; 4]> {
        let (pixels, stride) = (self.image.as_chunks::<4>().0, self.image.width() as usize);
        let (corner, size) = (area.min.as_uvec2(), area.size());
        let (width, height) = (size.x as usize, size.y as usize);
        let row = |y: usize| &pixels[(corner.y as usize + y) * stride + corner.x as usize..][..width];
        let rows: Vec<&[[u8; 4]]> = (0..height).filter(|_| width > 0).map(row).collect();
        if !is_rotated {
            return rows.concat();
        }
        let mut turned = vec![[0; 4]; width * height];
        for (band, rows) in rows.chunks(BAND).enumerate() {
            for (column, x) in turned.chunks_exact_mut(height).zip((0..width).rev()) {
                column[band * BAND..].iter_mut().zip(rows).for_each(|(pixel, row)| *pixel = row[x]);
            }
        }
        turned
    }

    fn trimmed(&self, area: PixelRect) -> PixelRect {
        let mut shown = PixelRect { min: area.max, max: area.min };
        for y in area.min.y..area.max.y {
            let shows = |x: &i32| self.image[(*x as u32, y as u32)][3] > 0;
            let row = area.min.x..area.max.x;
            if let Some((first, last)) = row.clone().find(shows).zip(row.rev().find(shows)) {
                shown = PixelRect {
                    min: shown.min.min([first, y].into()),
                    max: shown.max.max([last + 1, y + 1].into()),
                };
            }
        }
        shown.intersection(area)
    }
}

/// Applies a colour key.
pub fn clear_color(image: &mut RgbaImage, key: [u8; 3]) {
    image.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|pixel| pixel[3] = 0);
}
