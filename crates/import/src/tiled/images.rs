//! Opens the images that a map names or holds.

use spritekiln_core::Result;

use super::cells::base64_bytes;
use super::reader::MapReader;
use crate::map_images::{Images, OpenedImage};

/// As [`Images::open`], for an image as the `tiled` crate gives it.
pub(super) fn open_image(
    images: &mut Images<'_>,
    reader: &MapReader,
    image: &tiled::Image,
) -> Result<Option<OpenedImage>> {
    let path = reader.path(&image.source);
    let color_key = image.transparent_colour.map(|key| [key.red, key.green, key.blue]);
    let Some(base64) = reader.embedded_images.get(path) else { return images.open(path, color_key) };
    let bytes = || base64_bytes(base64).map_err(|error| format!("its data is not Base64: {error}"));
    images.open_embedded(path, color_key, bytes)
}
