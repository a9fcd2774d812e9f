//! Tells what kind of font a file holds, and hands it to that kind's reader.

use std::path::Path;

use spritekiln_core::{Error, Result, Warning};
#[cfg(feature = "bitmap-fonts")]
use spritekiln_files::internal::{Description, decode_text};
use spritekiln_files::internal::{Links, check_size};
use spritekiln_files::{Files, Folder, limits};

#[cfg(feature = "bitmap-fonts")]
use crate::bmfont;
use crate::bmfont::BitmapFont;
use crate::outline::Face;

/// The first bytes of TrueType, of OpenType with CFF outlines, of Apple's TrueType and of a collection.
const OUTLINE_SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
/// WOFF and WOFF2 both start with these bytes.
const WOFF_SIGNATURE: &[u8] = b"wOF";

/// An error about a file of another kind ends with this.
pub(crate) const SUPPORTED_FORMATS: &str =
    "the fonts that are read are TrueType, OpenType, and BMFont as text, XML or binary";

/// A font file that has been read and checked.
pub(crate) struct FontFile {
    pub format: FontFormat,
    pub warnings: Vec<Warning>,
}

pub(crate) enum FontFormat {
    /// TrueType or OpenType.
    Outline(Face),
    /// A BMFont.
    #[cfg_attr(not(feature = "bitmap-fonts"), expect(dead_code, reason = "only that feature reads one"))]
    Bitmap(BitmapFont),
}

/// Reads a font from a path, and nothing outside `folder` if there is one.
pub(crate) fn load(folder: Option<&Folder>, path: &Path) -> Result<FontFile> {
    let links = match folder {
        Some(folder) => Links::confined(folder),
        None => Links::anywhere(),
    };
    let source = links.source(path, None)?;
    read(&source.file, &source.links, &source.bytes)
}

/// Reads a font from bytes. Messages call it `file`.
pub(crate) fn parse(file: &str, bytes: &[u8], images: &Files) -> Result<FontFile> {
    check_size(bytes, limits::FILE_BYTES, "it is").map_err(|error| Error::file(file, None, error))?;
    read(file, &Links::in_memory(images), bytes)
}

fn read(file: &str, links: &Links, bytes: &[u8]) -> Result<FontFile> {
    if OUTLINE_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        let mut warnings = Vec::new();
        let face = Face::new(file, bytes.to_vec(), &mut warnings)?;
        return Ok(FontFile { format: FontFormat::Outline(face), warnings });
    }
    if bytes.starts_with(WOFF_SIGNATURE) {
        return Err(Error::file(file, None, format!("it is a WOFF font; {SUPPORTED_FORMATS}")));
    }
    read_bmfont(file, links, bytes)
}

#[cfg(feature = "bitmap-fonts")]
fn read_bmfont(file: &str, links: &Links, bytes: &[u8]) -> Result<FontFile> {
    let description = Description { file, links };
    let mut warnings = Vec::new();
    if bytes.starts_with(bmfont::BINARY_SIGNATURE) {
        let font = bmfont::read_binary(&description, bytes, &mut warnings)?;
        return Ok(FontFile { format: FontFormat::Bitmap(font), warnings });
    }
    // A BMFont in text or XML has no signature, so anything else is tried as one.
    let text = decode_text(bytes).map_err(|error| {
        Error::file(file, None, format!("{error}, or use another file: {SUPPORTED_FORMATS}"))
    })?;
    let font = bmfont::read_text(&description, &text, &mut warnings)?;
    Ok(FontFile { format: FontFormat::Bitmap(font), warnings })
}

#[cfg(not(feature = "bitmap-fonts"))]
fn read_bmfont(file: &str, _: &Links, _: &[u8]) -> Result<FontFile> {
    let cause = "it is neither TrueType nor OpenType, and a BMFont needs the `bitmap-fonts` feature";
    Err(Error::file(file, None, cause))
}
