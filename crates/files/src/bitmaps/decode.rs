//! Decodes bitmaps within the pixel limit.

use std::fmt;
use std::io::{self, Cursor};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use spritekiln_vector::internal::Bitmap;

use super::damage::bitmap_damage;
use crate::access::foreign::foreign_format;
use crate::limits;

/// A bitmap that was decoded.
pub struct Decoded<T> {
    /// Its pixels.
    pub image: T,
    /// A warning's text, if it may not look as it should.
    pub damage: Option<&'static str>,
}

/// Why a bitmap was not decoded.
pub enum BitmapError {
    /// The bitmap takes its file past [`limits::BITMAP_PIXELS`]. The string is the message.
    OverLimit(String),
    /// The bitmap is damaged, or in a format that is not read.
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

/// Adds a bitmap of this width and height to `pixels_used`, which counts the bitmaps of one file.
///
/// # Errors
/// The count passes [`limits::BITMAP_PIXELS`].
pub fn count_pixels(dimensions: (u32, u32), pixels_used: &mut u64) -> Result<(), BitmapError> {
    let (width, height) = dimensions;
    *pixels_used = pixels_used.saturating_add(u64::from(width) * u64::from(height));
    if *pixels_used > limits::BITMAP_PIXELS {
        return Err(BitmapError::OverLimit(format!(
            "a bitmap of {width} x {height} takes the file past the limit of {} bitmap pixels",
            limits::BITMAP_PIXELS
        )));
    }
    Ok(())
}

/// Reads a bitmap's header and counts its pixels, so that one past the limit is never decoded.
fn decoder<'a>(
    bytes: &'a [u8],
    name: &str,
    pixels_used: &mut u64,
) -> Result<impl ImageDecoder + use<'a>, BitmapError> {
    let mut reader = ImageReader::new(Cursor::new(bytes));
    // TGA is the only format here with no signature, so only its file name can tell it.
    if ImageFormat::from_path(name).is_ok_and(|format| format == ImageFormat::Tga) {
        reader.set_format(ImageFormat::Tga);
    }
    let result = reader.with_guessed_format().map_err(ImageError::IoError)?.into_decoder();
    let decoder = result.map_err(|error| match foreign_format(bytes) {
        Some(cause) => ImageError::IoError(io::Error::other(cause)),
        None => error,
    })?;
    count_pixels(decoder.dimensions(), pixels_used)?;
    Ok(decoder)
}

/// Decodes the pixels as they are stored, whatever orientation the file states.
pub fn decode_bitmap(bytes: &[u8], pixels_used: &mut u64) -> Result<Decoded<Bitmap>, BitmapError> {
    let decoder = decoder(bytes, "", pixels_used)?;
    let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(Decoded { image: Bitmap::new(image.dimensions().into(), &image), damage: bitmap_damage(bytes) })
}

/// Decodes the pixels as a viewer shows them, turned by their Exif orientation.
pub fn decode_upright(
    bytes: &[u8],
    name: &str,
    pixels_used: &mut u64,
) -> Result<Decoded<DynamicImage>, BitmapError> {
    let mut decoder = decoder(bytes, name, pixels_used)?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok(Decoded { image, damage: bitmap_damage(bytes) })
}
