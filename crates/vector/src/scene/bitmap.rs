use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use glam::UVec2;

/// Pixels in premultiplied sRGB, so the colour of a clear one never shows at an edge.
pub struct Bitmap {
    size: UVec2,
    pixels: Vec<[u8; 4]>,
    pub(super) digest: u64,
}

impl Bitmap {
    /// From rows of RGBA with straight alpha. Missing pixels are clear.
    pub fn new(size: UVec2, rgba: &[u8]) -> Self {
        Self::straight(size, rgba.as_chunks().0.to_vec())
    }

    /// The same, in the memory of these pixels.
    pub fn straight(size: UVec2, mut pixels: Vec<[u8; 4]>) -> Self {
        for [red, green, blue, alpha] in &mut pixels {
            let scaled = |value: u8| ((u16::from(value) * u16::from(*alpha) + 127) / 255) as u8;
            [*red, *green, *blue] = [*red, *green, *blue].map(scaled);
        }
        Self::premultiplied(size, pixels)
    }

    /// The same, from premultiplied pixels. No channel is left above its alpha.
    pub fn premultiplied(size: UVec2, mut pixels: Vec<[u8; 4]>) -> Self {
        pixels.iter_mut().for_each(|pixel| *pixel = pixel.map(|channel| channel.min(pixel[3])));
        pixels.resize(size.x as usize * size.y as usize, [0; 4]);
        let digest = BuildHasherDefault::<DefaultHasher>::new().hash_one((size, pixels.as_flattened()));
        Self { size, pixels, digest }
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// One row, from the left.
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        &self.pixels[y as usize * self.size.x as usize..][..self.size.x as usize]
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Bitmap({} x {})", self.size.x, self.size.y)
    }
}
