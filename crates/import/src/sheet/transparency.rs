//! Gives transparency to images that have no alpha, from a colour key or a mask, and makes alpha straight.

use std::path::Path;

use image::{Pixel, Rgba, RgbaImage};
use spritekiln_core::Art;
use spritekiln_core::internal::PixelRect;
use spritekiln_files::internal::{Links, clear_color, decode_upright};

use super::Options;

pub(super) struct Transparency<'a> {
    options: &'a Options,
    /// The mask image, kept after its first use, since it serves each frame of an animation and each pack.
    mask_image: Option<RgbaImage>,
}

impl<'a> Transparency<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, mask_image: None }
    }

    /// Clears the pixels that have the key's colour, if the options give one.
    pub fn apply_color_key(&self, image: &mut RgbaImage) {
        if let Some(key) = self.options.color_key {
            let [red, green, blue, _] = key.to_array();
            clear_color(image, [red, green, blue]);
        }
    }

    /// Masks an image by the image file at `path`. Any warning about that file goes to `art`.
    pub fn apply_mask_image(
        &mut self,
        image: &mut RgbaImage,
        path: &str,
        links: &Links,
        art: &mut Art,
    ) -> Result<(), String> {
        let mask = match &mut self.mask_image {
            Some(mask) => mask,
            empty => empty.insert(load_mask(path, links, art)?),
        };
        if mask.dimensions() != image.dimensions() {
            let (width, height) = image.dimensions();
            return Err(format!(
                "it is {} x {}, but the image is {width} x {height}",
                mask.width(),
                mask.height()
            ));
        }
        for (pixel, mask_pixel) in image.pixels_mut().zip(mask.pixels()) {
            mask_pixel_alpha(pixel, *mask_pixel, self.options);
        }
        Ok(())
    }

    /// Masks a cel by the part of the same image that lies `row_step` pixels below it.
    pub fn apply_mask_row(&self, image: &mut RgbaImage, cel: PixelRect, row_step: u32) {
        for pixel in cel.tiles(1) {
            let (x, y) = pixel.min.as_uvec2().into();
            let mask_pixel = image[(x, y + row_step)];
            mask_pixel_alpha(&mut image[(x, y)], mask_pixel, self.options);
        }
    }
}

/// Divides each colour by its alpha.
pub(super) fn unpremultiply(image: &mut RgbaImage) {
    for Rgba([color @ .., alpha]) in image.pixels_mut().filter(|pixel| !matches!(pixel[3], 0 | 255)) {
        let alpha = u32::from(*alpha);
        for channel in color {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
}

fn load_mask(path: &str, links: &Links, art: &mut Art) -> Result<RgbaImage, String> {
    let (bytes, _) = links.open(Path::new(path)).map_err(|error| error.to_string())?;
    let decoded = decode_upright(&bytes, path, &mut 0).map_err(|error| error.to_string())?;
    if let Some(damage) = decoded.damage {
        art.warn(format!("mask {path}"), damage);
    }
    Ok(decoded.image.into_rgba8())
}

/// Scales a pixel's alpha by a pixel of the mask. Grey hides it in part, and a clear mask pixel hides it wholly.
fn mask_pixel_alpha(pixel: &mut Rgba<u8>, mask: Rgba<u8>, options: &Options) {
    let lightness = u32::from(mask.to_luma()[0]);
    let opacity = if options.is_white_opaque { lightness } else { 255 - lightness };
    let coverage = opacity * u32::from(mask[3]) / 255;
    // Adding half of the divisor rounds to the nearest.
    pixel[3] = ((u32::from(pixel[3]) * coverage + 255 / 2) / 255) as u8;
}
