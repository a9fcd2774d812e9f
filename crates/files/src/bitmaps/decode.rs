//! Decodes bitmaps within the pixel limit.

use std::fmt;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use spritekiln_vector::internal::Bitmap;

use crate::limits;

pub enum BitmapError {
    OverLimit(String),
    Unreadable(ImageError),
}

impl From<ImageError> for BitmapError {
    fn from(error: ImageError) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for BitmapError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OverLimit(cause) => cause.fmt(formatter),
            Self::Unreadable(error) => write!(formatter, "the image cannot be read: {error}"),
        }
    }
}

/// `pixels_used` counts the bitmaps of one file.
pub fn count_pixels((width, height): (u32, u32), pixels_used: &mut u64) -> Result<(), BitmapError> {
    *pixels_used = pixels_used.saturating_add(u64::from(width) * u64::from(height));
    if *pixels_used > limits::BITMAP_PIXELS {
        return Err(BitmapError::OverLimit(format!(
            "a bitmap of {width} x {height} takes the file past the limit of {} bitmap pixels",
            limits::BITMAP_PIXELS
        )));
    }
    Ok(())
}

/// The header is checked before any pixel is decoded.
fn decoder<'a>(
    bytes: &'a [u8],
    name: &str,
    pixels_used: &mut u64,
) -> Result<impl ImageDecoder + use<'a>, BitmapError> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // Of our formats it alone has no signature.
    if ImageFormat::from_path(name).is_ok_and(|format| format == ImageFormat::Tga) {
        reader.set_format(ImageFormat::Tga);
    }
    let decoder = reader.with_guessed_format().map_err(ImageError::IoError)?.into_decoder()?;
    count_pixels(decoder.dimensions(), pixels_used)?;
    Ok(decoder)
}

/// The pixels as they are stored.
pub fn decode(bytes: &[u8], pixels_used: &mut u64) -> Result<Bitmap, BitmapError> {
    let image = DynamicImage::from_decoder(decoder(bytes, "", pixels_used)?)?.into_rgba8();
    Ok(Bitmap::new(image.dimensions().into(), &image))
}

/// The pixels as a viewer shows them, turned as the camera said.
pub fn decode_upright(bytes: &[u8], name: &str, pixels_used: &mut u64) -> Result<DynamicImage, BitmapError> {
    let mut decoder = decoder(bytes, name, pixels_used)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(image)
}
