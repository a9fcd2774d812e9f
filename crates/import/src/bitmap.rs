//! Decodes bitmaps within the pixel limit.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use spritekiln_core::scene::Bitmap;

use crate::limits;

pub(crate) enum BitmapError {
    OverLimit(String),
    Unreadable(ImageError),
}

impl From<ImageError> for BitmapError {
    fn from(error: ImageError) -> Self {
        Self::Unreadable(error)
    }
}

/// `pixels_used` counts the bitmaps of one file. The header is checked before any pixel is decoded.
pub(crate) fn decode(bytes: &[u8], pixels_used: &mut u64) -> Result<Bitmap, BitmapError> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(ImageError::IoError)?;
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    *pixels_used += u64::from(width) * u64::from(height);
    if *pixels_used > limits::BITMAP_PIXELS {
        return Err(BitmapError::OverLimit(format!(
            "a bitmap of {width} x {height} takes the file past the limit of {} bitmap pixels",
            limits::BITMAP_PIXELS
        )));
    }
    Ok(Bitmap::new([width, height].into(), &DynamicImage::from_decoder(decoder)?.into_rgba8()))
}
