//! Cuts frames out of an image.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, UVec2};
use image::{RgbaImage, imageops};
use spritekiln_core::PixelRect;
use spritekiln_core::scene::Bitmap;

use crate::limits;

/// The pixels that show, and their top left in the upright frame.
pub(crate) type Cut = (Arc<Bitmap>, IVec2);

/// Frames that name the same pixels share them.
pub(crate) struct Cutter {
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
        let (corner, size) = (shown.min.as_uvec2(), shown.size());
        let mut part = imageops::crop_imm(&self.image, corner.x, corner.y, size.x, size.y).to_image();
        let mut offset = shown.min - area.min;
        if is_rotated {
            (part, offset) = (imageops::rotate270(&part), IVec2::new(offset.y, area.max.x - shown.max.x));
        }
        let cut = (Arc::new(Bitmap::new(UVec2::from(part.dimensions()), &part)), offset);
        self.known.insert((area, is_rotated), cut.clone());
        Ok(cut)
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
pub(crate) fn clear_color(image: &mut RgbaImage, key: [u8; 3]) {
    image.pixels_mut().filter(|pixel| pixel.0[..3] == key).for_each(|pixel| pixel[3] = 0);
}
