//! The bitmaps in a movie.

use std::io::Read;

use flate2::read::ZlibDecoder;
use glam::UVec2;
use image::ImageError;
use spritekiln_core::internal::Bitmap;
use spritekiln_files::internal::{BitmapError, count_pixels, decode_bitmap};
use swf::{BitmapFormat, DefineBitsLossless};

const JPEG_START: [u8; 2] = [0xff, 0xd8];
const JPEG_END: [u8; 2] = [0xff, 0xd9];
const JPEG_SCAN: u8 = 0xda;

fn inflate(bytes: &[u8], length: usize) -> Result<Vec<u8>, BitmapError> {
    let mut inflated = vec![0; length];
    ZlibDecoder::new(bytes).read_exact(&mut inflated).map_err(ImageError::IoError)?;
    Ok(inflated)
}

/// Flash writes a JPEG as two, its tables and its picture, each with a start and an end of its own.
fn joined_jpeg(tables: &[u8], picture: &[u8]) -> Vec<u8> {
    let mut jpeg = JPEG_START.to_vec();
    for mut rest in [&tables[..tables.len().min(1 << 16)], picture] {
        while let [0xff, marker, after @ ..] = rest {
            rest = match after {
                _ if [JPEG_START[1], JPEG_END[1]].contains(marker) => after,
                [high, low, ..] if *marker != JPEG_SCAN => {
                    let (segment, after) =
                        rest.split_at((2 + usize::from(u16::from_be_bytes([*high, *low]))).min(rest.len()));
                    jpeg.extend(segment);
                    after
                }
                _ => break,
            };
        }
        jpeg.extend(rest);
    }
    jpeg
}

/// A JPEG, perhaps with alpha beside it, or a PNG or a GIF.
pub(super) fn packed(
    tables: &[u8],
    bytes: &[u8],
    alpha: &[u8],
    pixels_used: &mut u64,
) -> Result<Bitmap, BitmapError> {
    if !(bytes.starts_with(&JPEG_START) || bytes.starts_with(&JPEG_END)) {
        return decode_bitmap(bytes, pixels_used);
    }
    let colors = decode_bitmap(&joined_jpeg(tables, bytes), pixels_used)?;
    if alpha.is_empty() {
        return Ok(colors);
    }
    let size = colors.size();
    let pixels =
        (0..size.y).flat_map(|y| colors.row(y)).zip(inflate(alpha, size.element_product() as usize)?);
    Ok(Bitmap::premultiplied(
        size,
        pixels.map(|(&[red, green, blue, _], alpha)| [red, green, blue, alpha]).collect(),
    ))
}

pub(super) fn lossless(image: &DefineBitsLossless<'_>, pixels_used: &mut u64) -> Result<Bitmap, BitmapError> {
    let (size, has_alpha) = (UVec2::new(image.width.into(), image.height.into()), image.version > 1);
    count_pixels(size.into(), pixels_used)?;
    let entry = 3 + usize::from(has_alpha);
    let (palette_length, pixel_length) = match image.format {
        BitmapFormat::ColorMap8 { num_colors } => ((usize::from(num_colors) + 1) * entry, 1),
        BitmapFormat::Rgb15 => (0, 2),
        BitmapFormat::Rgb32 => (0, 4),
    };
    let row_length = (size.x as usize * pixel_length).next_multiple_of(4);
    let bytes = inflate(&image.data, palette_length + row_length * size.y as usize)?;
    let (palette, rows) = bytes.split_at(palette_length);
    let color = |pixel: &[u8]| match *pixel {
        [index] => match palette.chunks(entry).nth(index.into()) {
            Some(color) => [color[0], color[1], color[2], *color.get(3).unwrap_or(&255)],
            None => [0; 4],
        },
        [high, low] => {
            let channel = |shift: u32| ((u16::from_be_bytes([high, low]) >> shift & 31) * 255 / 31) as u8;
            [channel(10), channel(5), channel(0), 255]
        }
        _ => [pixel[1], pixel[2], pixel[3], if has_alpha { pixel[0] } else { 255 }],
    };
    let pixels =
        rows.chunks(row_length.max(1)).flat_map(|row| row.chunks(pixel_length).take(size.x as usize));
    Ok(Bitmap::premultiplied(size, pixels.map(color).collect()))
}
