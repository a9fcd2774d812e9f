//! Bitmaps, with all their premultiplied pixels, in a form that Deflate compresses well.
//!
//! A bitmap is its size and its palette. With a palette, each pixel is an index. With none, each is its difference from
//! a guess.

use std::collections::HashMap;
use std::sync::Arc;

use glam::UVec2;
use spritekiln_core::internal::Bitmap;
use spritekiln_files::limits;

use crate::codec::{Decoded, Reader, Stored, Writer, invalid, push_varint};
use crate::tables::Kind;

const MAX_PALETTE_LEN: usize = 256;

type Pixel = [u8; 4];

impl Stored for Arc<Bitmap> {
    fn write(&self, writer: &mut Writer<'_>) {
        let address = Self::as_ptr(self).addr();
        let number = match writer.tables.known_bitmaps.get(&address) {
            Some((_, number)) => *number,
            None => writer.tables.add(Kind::Bitmaps, encode(self)),
        };
        writer.tables.known_bitmaps.insert(address, (self.clone(), number));
        writer.put(&number);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        let number = reader.get()?;
        reader.tables()?.bitmap(number).cloned()
    }
}

fn encode(bitmap: &Bitmap) -> Vec<u8> {
    let size = bitmap.size();
    let pixels: Vec<Pixel> = (0..size.y).flat_map(|y| bitmap.row(y)).copied().collect();
    let (palette, indices) = indexed(&pixels).unwrap_or_default();
    let mut bytes = Vec::new();
    for number in [size.x.into(), size.y.into(), palette.len() as u64] {
        push_varint(&mut bytes, number);
    }
    bytes.extend(palette.as_flattened());
    bytes.extend(indices);
    if palette.is_empty() {
        for (index, pixel) in pixels.iter().enumerate() {
            let [red, green, blue, alpha] =
                combined(*pixel, guess(&pixels[..index], size.x as usize), u8::wrapping_sub);
            // The three colours tend to miss their guesses by the same amount.
            bytes.extend([red.wrapping_sub(green), green, blue.wrapping_sub(green), alpha]);
        }
    }
    bytes
}

pub(crate) fn read_bitmap(reader: &mut Reader<'_>) -> Decoded<Bitmap> {
    let size: UVec2 = reader.get()?;
    let count = u64::from(size.x) * u64::from(size.y);
    if count > limits::BITMAP_PIXELS {
        return Err(format!("a bitmap is past the limit of {} pixels", limits::BITMAP_PIXELS));
    }
    reader.budget.spend(count * size_of::<Pixel>() as u64)?;
    let count = count as usize;
    let palette: Vec<Pixel> = reader.get()?;
    if !palette.is_empty() {
        let pixels = reader.bytes(count)?.iter().map(|index| palette.get(usize::from(*index)).copied());
        let pixels = pixels.collect::<Option<Vec<Pixel>>>().ok_or_else(|| invalid("a bitmap"))?;
        return Ok(Bitmap::premultiplied(size, pixels));
    }
    let (misses, _) = reader.bytes(count * size_of::<Pixel>())?.as_chunks();
    let mut pixels = Vec::with_capacity(count);
    for &[red, green, blue, alpha] in misses {
        let miss = [u8::wrapping_add(red, green), green, blue.wrapping_add(green), alpha];
        pixels.push(combined(miss, guess(&pixels, size.x as usize), u8::wrapping_add));
    }
    Ok(Bitmap::premultiplied(size, pixels))
}

/// The colours in the order that they first show, and the index of each pixel's. Returns `None` if there are too many.
fn indexed(pixels: &[Pixel]) -> Option<(Vec<Pixel>, Vec<u8>)> {
    let mut palette = Vec::new();
    let mut known: HashMap<Pixel, usize> = HashMap::new();
    let mut indices = Vec::with_capacity(pixels.len());
    for pixel in pixels {
        let index = *known.entry(*pixel).or_insert(palette.len());
        if index == palette.len() {
            palette.push(*pixel);
        }
        if palette.len() > MAX_PALETTE_LEN {
            return None;
        }
        indices.push(index as u8);
    }
    Some((palette, indices))
}

/// The next pixel, as the median edge detector of JPEG-LS guesses it from those to its left and above.
fn guess(earlier: &[Pixel], width: usize) -> Pixel {
    let back = |distance: usize| earlier.len().checked_sub(distance).map_or([0; 4], |index| earlier[index]);
    let [left, above, diagonal] = [1, width, width + 1].map(back);
    std::array::from_fn(|channel| {
        let [left, above, diagonal] = [left, above, diagonal].map(|pixel| i16::from(pixel[channel]));
        (left + above - diagonal).clamp(left.min(above), left.max(above)) as u8
    })
}

fn combined(one: Pixel, other: Pixel, operation: fn(u8, u8) -> u8) -> Pixel {
    std::array::from_fn(|channel| operation(one[channel], other[channel]))
}
