//! Pixels that a shape can be painted with.

use std::fmt;

use glam::UVec2;

use crate::stable_hash::StableHasher;

/// Pixels in premultiplied sRGB, so the colour of a clear one never shows at an edge.
pub struct Bitmap {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
    /// A hash of the size and the pixels, kept so that each fingerprint need not read them again.
    pub(super) digest: u64,
}

impl Bitmap {
    /// From rows of RGBA with straight alpha. Missing pixels are clear.
    pub fn new(size: UVec2, rgba: &[u8]) -> Self {
        Self::straight(size, rgba.as_chunks().0.to_vec())
    }

    /// From pixels with straight alpha, whose memory it reuses. Missing pixels are clear.
    pub fn straight(size: UVec2, mut pixels: Vec<[u8; 4]>) -> Self {
        for [red, green, blue, alpha] in &mut pixels {
            *red = premultiply(*red, *alpha);
            *green = premultiply(*green, *alpha);
            *blue = premultiply(*blue, *alpha);
        }
        Self::premultiplied(size, pixels)
    }

    /// From premultiplied pixels. A channel above its alpha is lowered to it, and missing pixels are clear.
    pub fn premultiplied(size: UVec2, mut pixels: Vec<[u8; 4]>) -> Self {
        for pixel in &mut pixels {
            let alpha = pixel[3];
            *pixel = pixel.map(|channel| channel.min(alpha));
        }
        pixels.resize(size.x as usize * size.y as usize, [0; 4]);

        let mut hasher = StableHasher::new();
        hasher.write(&size.x);
        hasher.write(&size.y);
        hasher.write_bytes(pixels.as_flattened());
        Self { size, pixels, digest: hasher.finish() }
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// One row, from the left.
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.size.x as usize;
        let start = y as usize * width;
        &self.pixels[start..start + width]
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Bitmap({} x {})", self.size.x, self.size.y)
    }
}

/// Scales a channel by an alpha, to the nearest level.
fn premultiply(channel: u8, alpha: u8) -> u8 {
    ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8
}
