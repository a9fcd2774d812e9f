//! The images of a BMFont, and the cutters that take glyphs from them.

use std::collections::HashMap;

use image::{DynamicImage, Rgba, RgbaImage};
use spritekiln_files::internal::Cutter;

/// The `chnl` values that name the red, green, blue and alpha channels of a packed font.
const CHANNEL_BITS: [f32; 4] = [4.0, 2.0, 1.0, 8.0];
const RED_CHANNEL: usize = 0;

/// The images of a font, by their page ids.
#[derive(Default)]
pub(super) struct Pages(HashMap<i32, Page>);

impl Pages {
    pub fn insert(&mut self, id: i32, image: DynamicImage) {
        self.0.insert(id, Page { image, cutters: HashMap::new() });
    }

    pub fn get_mut(&mut self, id: i32) -> Result<&mut Page, String> {
        self.0.get_mut(&id).ok_or_else(|| format!("there is no page {id}"))
    }
}

pub(super) struct Page {
    image: DynamicImage,
    /// A cutter for each channel that glyphs are packed in. The key `None` is for glyphs that use all four.
    cutters: HashMap<Option<usize>, Cutter>,
}

impl Page {
    pub fn cutter(&mut self, channel: Option<usize>) -> &mut Cutter {
        self.cutters.entry(channel).or_insert_with(|| Cutter::new(glyph_pixels(&self.image, channel)))
    }
}

/// The place in an RGBA pixel of the channel that a `chnl` value names, if it names just one.
pub(super) fn channel_index(bits: f32) -> Option<usize> {
    CHANNEL_BITS.iter().position(|channel| *channel == bits)
}

/// The pixels to cut glyphs from. One channel of a packed page holds only coverage, and so does an opaque grey
/// page. Coverage becomes the alpha of white glyphs.
fn glyph_pixels(page: &DynamicImage, channel: Option<usize>) -> RgbaImage {
    let mut pixels = page.to_rgba8();
    let coverage_channel = match channel {
        Some(channel) => channel,
        None if is_opaque_grey(&pixels) => RED_CHANNEL,
        None => return pixels,
    };
    for pixel in pixels.pixels_mut() {
        *pixel = Rgba([255, 255, 255, pixel[coverage_channel]]);
    }
    pixels
}

fn is_opaque_grey(image: &RgbaImage) -> bool {
    for Rgba([red, green, blue, alpha]) in image.pixels() {
        if red != green || green != blue || *alpha != 255 {
            return false;
        }
    }
    true
}
