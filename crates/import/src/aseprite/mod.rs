//! Decodes Aseprite's own files, for the sheet reader and for maps.
//!
//! `aseprite-loader` parses the chunks. Its loader is not used: that draws no tilemaps or groups, has faults in
//! five blend modes, and panics on some damaged files.

mod blend;
mod chunks;
mod document;
mod draw;
mod palette;
mod plan;

use image::RgbaImage;
use spritekiln_core::Art;

pub(crate) use self::document::Document;
pub(crate) use self::draw::Painter;

/// Why a file was not decoded.
pub(crate) struct Fault {
    /// The layer or the frame, if the fault is in one.
    pub element: Option<String>,
    pub cause: String,
    pub is_over_limit: bool,
}

impl Fault {
    fn damaged(cause: impl Into<String>) -> Self {
        Self { element: None, cause: cause.into(), is_over_limit: false }
    }

    fn over_limit(cause: impl ToString) -> Self {
        Self { element: None, cause: cause.to_string(), is_over_limit: true }
    }

    fn within(self, element: String) -> Self {
        Self { element: Some(element), ..self }
    }
}

/// Whether the bytes start as an Aseprite file does.
pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    // The magic number follows the file's size. Text can hold it too, but not the high byte of the colour depth.
    matches!(bytes, [_, _, _, _, 0xe0, 0xa5, ..]) && bytes.get(13).is_none_or(|byte| *byte == 0)
}

/// Draws a file's first frame, for a map. The counts are those of [`Painter::new`], for the whole map.
pub(crate) fn first_frame(
    bytes: &[u8],
    art: &mut Art,
    pixels_used: &mut u64,
    cel_pixels: &mut u64,
) -> Result<RgbaImage, Fault> {
    let document = Document::parse(bytes)?;
    Painter::new(&document, 1, art, pixels_used, cel_pixels)?.draw(0)
}
