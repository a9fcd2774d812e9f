//! Decodes the bitmaps of the `DefineBits` tags.

use std::io::Read;

use flate2::read::ZlibDecoder;
use glam::UVec2;
use image::ImageError;
use spritekiln_core::internal::Bitmap;
use spritekiln_files::internal::{BitmapError, Decoded, count_pixels, decode_bitmap};
use swf::{BitmapFormat, DefineBitsLossless};

// Every JPEG marker is this prefix and then one of the codes below, or another.
const MARKER_PREFIX: u8 = 0xff;
const START_OF_IMAGE: u8 = 0xd8;
const END_OF_IMAGE: u8 = 0xd9;
const START_OF_SCAN: u8 = 0xda;
const MARKER_LEN: usize = 2;
/// The shared JPEG tables are copied for each image, so only this many bytes of them are used.
const MAX_TABLES_LEN: usize = 1 << 16;

/// The rows of a lossless bitmap are padded to a multiple of this many bytes.
const ROW_ALIGNMENT: usize = 4;
const OPAQUE: u8 = 255;

/// The contents of a `DefineBits`, `DefineBitsJPEG2`, `DefineBitsJPEG3` or `DefineBitsJPEG4` tag.
#[derive(Default)]
pub(super) struct EncodedImage<'a> {
    /// The movie's `JPEGTables`, for an image that has no tables of its own.
    pub jpeg_tables: &'a [u8],
    /// A JPEG, a PNG or a GIF.
    pub data: &'a [u8],
    /// A JPEG's alpha channel, compressed with zlib. It is empty if the image is opaque.
    pub alpha: &'a [u8],
}

impl EncodedImage<'_> {
    pub fn decode(&self, pixels_used: &mut u64) -> Result<Decoded<Bitmap>, BitmapError> {
        if !self.is_jpeg() {
            return decode_bitmap(self.data, pixels_used);
        }
        let decoded = decode_bitmap(&self.standard_jpeg(), pixels_used)?;
        if self.alpha.is_empty() {
            return Ok(decoded);
        }
        let Decoded { image: colors, damage } = decoded;
        let size = colors.size();
        let alphas = inflate(self.alpha, size.element_product() as usize)?;
        let opaque_pixels = (0..size.y).flat_map(|y| colors.row(y));
        let pixels =
            opaque_pixels.zip(alphas).map(|(&[red, green, blue, _], alpha)| [red, green, blue, alpha]);
        Ok(Decoded { image: Bitmap::premultiplied(size, pixels.collect()), damage })
    }

    fn is_jpeg(&self) -> bool {
        // Old files may have a stray end marker before a JPEG's start.
        matches!(self.data, [MARKER_PREFIX, START_OF_IMAGE | END_OF_IMAGE, ..])
    }

    /// Flash writes a JPEG as two streams, the tables and the image, each with its own start and end markers.
    /// This joins them into one.
    fn standard_jpeg(&self) -> Vec<u8> {
        let mut jpeg = vec![MARKER_PREFIX, START_OF_IMAGE];
        append_segments(&mut jpeg, &self.jpeg_tables[..self.jpeg_tables.len().min(MAX_TABLES_LEN)]);
        append_segments(&mut jpeg, self.data);
        jpeg
    }
}

/// Copies a JPEG stream, without the start and end markers that come before its scan.
fn append_segments(jpeg: &mut Vec<u8>, mut stream: &[u8]) {
    loop {
        match *stream {
            [MARKER_PREFIX, START_OF_IMAGE | END_OF_IMAGE, ..] => stream = &stream[MARKER_LEN..],
            [MARKER_PREFIX, code, high, low, ..] if code != START_OF_SCAN => {
                let length = MARKER_LEN + usize::from(u16::from_be_bytes([high, low]));
                let (segment, rest) = stream.split_at(length.min(stream.len()));
                jpeg.extend(segment);
                stream = rest;
            }
            _ => break,
        }
    }
    jpeg.extend(stream);
}

/// Decodes a `DefineBitsLossless` tag, or a `DefineBitsLossless2` tag, which adds alpha.
pub(super) fn decode_lossless(
    tag: &DefineBitsLossless<'_>,
    pixels_used: &mut u64,
) -> Result<Bitmap, BitmapError> {
    let size = UVec2::new(tag.width.into(), tag.height.into());
    count_pixels(size.into(), pixels_used)?;

    let has_alpha = tag.version > 1;
    let bytes_per_entry = if has_alpha { 4 } else { 3 };
    let color_table_length = match tag.format {
        // The tag stores one less than the number of colours.
        BitmapFormat::ColorMap8 { num_colors } => (usize::from(num_colors) + 1) * bytes_per_entry,
        BitmapFormat::Rgb15 | BitmapFormat::Rgb32 => 0,
    };
    let bytes_per_pixel = match tag.format {
        BitmapFormat::ColorMap8 { .. } => 1,
        BitmapFormat::Rgb15 => 2,
        BitmapFormat::Rgb32 => 4,
    };
    let width = size.x as usize;
    let height = size.y as usize;
    let row_length = (width * bytes_per_pixel).next_multiple_of(ROW_ALIGNMENT);
    let bytes = inflate(&tag.data, color_table_length + row_length * height)?;
    let (color_table, rows) = bytes.split_at(color_table_length);

    let mut pixels = Vec::with_capacity(width * height);
    for row in rows.chunks(row_length.max(1)) {
        for pixel in row.chunks(bytes_per_pixel).take(width) {
            pixels.push(match tag.format {
                BitmapFormat::ColorMap8 { .. } => color_table_entry(color_table, bytes_per_entry, pixel[0]),
                BitmapFormat::Rgb15 => unpack_rgb15(u16::from_be_bytes([pixel[0], pixel[1]])),
                // A 32-bit pixel is ARGB, and its first byte is only padding if the tag has no alpha.
                BitmapFormat::Rgb32 => {
                    [pixel[1], pixel[2], pixel[3], if has_alpha { pixel[0] } else { OPAQUE }]
                }
            });
        }
    }
    Ok(Bitmap::premultiplied(size, pixels))
}

/// An index past the end of the table is clear.
fn color_table_entry(table: &[u8], bytes_per_entry: usize, index: u8) -> [u8; 4] {
    match table.chunks(bytes_per_entry).nth(index.into()) {
        Some(&[red, green, blue]) => [red, green, blue, OPAQUE],
        Some(&[red, green, blue, alpha]) => [red, green, blue, alpha],
        _ => [0; 4],
    }
}

/// Widens a pixel with five bits each of red, green and blue.
fn unpack_rgb15(pixel: u16) -> [u8; 4] {
    const CHANNEL_BITS: u32 = 5;
    const CHANNEL_MAX: u16 = (1 << CHANNEL_BITS) - 1;
    let widen = |bits: u16| ((bits & CHANNEL_MAX) * 255 / CHANNEL_MAX) as u8;
    [widen(pixel >> (2 * CHANNEL_BITS)), widen(pixel >> CHANNEL_BITS), widen(pixel), OPAQUE]
}

fn inflate(bytes: &[u8], length: usize) -> Result<Vec<u8>, BitmapError> {
    let mut inflated = vec![0; length];
    ZlibDecoder::new(bytes).read_exact(&mut inflated).map_err(ImageError::IoError)?;
    Ok(inflated)
}
