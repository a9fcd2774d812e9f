//! Tells what kind of font a file holds, and hands it to that kind's reader.

use std::path::Path;

use spritekiln_core::{Error, Result, Warning};
use spritekiln_files::internal::{Description, Links, check_size, decode_text};
use spritekiln_files::{Files, Folder, limits};

use crate::bmfont::{self, BitmapFont};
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
    Bitmap(BitmapFont),
}

/// Reads a font from a path, and nothing outside `folder` if there is one.
pub(crate) fn load(folder: Option<&Folder>, path: &Path) -> Result<FontFile> {
    let links = match folder {
        Some(folder) => Links::confined(folder),
        None => Links::anywhere(),
    };
    let source = links.source(path, None)?;
    read(&Description { file: &source.file, links: &source.links }, &source.bytes)
}

/// Reads a font from bytes. Messages call it `file`.
pub(crate) fn parse(file: &str, bytes: &[u8], images: &Files) -> Result<FontFile> {
    check_size(bytes, limits::FILE_BYTES, "it is").map_err(|error| Error::file(file, None, error))?;
    read(&Description { file, links: &Links::in_memory(images) }, bytes)
}

fn read(description: &Description<'_>, bytes: &[u8]) -> Result<FontFile> {
    let file = description.file;
    let mut warnings = Vec::new();
    if OUTLINE_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        let face = Face::new(file, bytes.to_vec(), &mut warnings)?;
        return Ok(FontFile { format: FontFormat::Outline(face), warnings });
    }
    if bytes.starts_with(bmfont::BINARY_SIGNATURE) {
        let font = bmfont::read_binary(description, bytes, &mut warnings)?;
        return Ok(FontFile { format: FontFormat::Bitmap(font), warnings });
    }
    if bytes.starts_with(WOFF_SIGNATURE) {
        return Err(Error::file(file, None, format!("it is a WOFF font; {SUPPORTED_FORMATS}")));
    }
    // A BMFont in text or XML has no signature, so anything else is tried as one.
    let text = decode_text(bytes).map_err(|error| {
        Error::file(file, None, format!("{error}, or use another file: {SUPPORTED_FORMATS}"))
    })?;
    let font = bmfont::read_text(description, &text, &mut warnings)?;
    Ok(FontFile { format: FontFormat::Bitmap(font), warnings })
}
