//! Checks a TrueType or OpenType file before any text is shaped in it.

use parley::fontique::Blob;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};
use spritekiln_core::internal::WarningExt;
use spritekiln_core::{Error, Result, Warning};

/// The OpenType tables that hold colour glyphs: as layers, as two kinds of bitmap, and as SVG.
const COLOR_TABLES: [Tag; 4] = [Tag::new(b"COLR"), Tag::new(b"CBDT"), Tag::new(b"sbix"), Tag::new(b"SVG ")];
/// Of a collection, only the first font is used.
const FONT_INDEX: u32 = 0;

/// The bytes of a font that has been checked.
#[derive(Clone)]
pub(crate) struct Face(pub(super) Blob<u8>);

impl Face {
    /// Checks a font, and warns of what in it cannot be drawn. Messages call it `file`.
    pub fn new(file: &str, bytes: Vec<u8>, warnings: &mut Vec<Warning>) -> Result<Self> {
        let font = parse_checked(&bytes)
            .map_err(|cause| Error::file(file, None, format!("the font is damaged: {cause}")))?;
        if font.outline_glyphs().format().is_none() {
            let cause = "the font has no outlines; fonts of colour bitmaps are not drawn";
            return Err(Error::file(file, None, cause));
        }
        for tag in COLOR_TABLES {
            if font.table_data(tag).is_some() {
                let cause = "colour glyphs are drawn as their plain outlines, if they have any";
                warnings.push(Warning::new(file, format!("table {tag}"), cause));
            }
        }
        Ok(Self(Blob::from(bytes)))
    }

    /// The characters that the font has glyphs for.
    pub fn characters(&self) -> Vec<char> {
        let Ok(font) = FontRef::from_index(self.0.data(), FONT_INDEX) else { return Vec::new() };
        font.charmap().mappings().filter_map(|(code, _)| char::from_u32(code)).collect()
    }
}

/// Parses a font's table directory, and checks that the tables which shaping needs are whole.
fn parse_checked(bytes: &[u8]) -> Result<FontRef<'_>, String> {
    let font = FontRef::from_index(bytes, FONT_INDEX).map_err(|error| error.to_string())?;
    for record in font.table_directory.table_records() {
        let tag = record.tag();
        if record.length() > 0 && font.table_data(tag).is_none() {
            return Err(format!("the file ends before its `{tag}` table does"));
        }
    }
    let has_header = font.head().is_ok_and(|head| head.units_per_em() > 0);
    if !has_header || !font.charmap().has_map() {
        return Err("it has no header, or no table of characters".to_owned());
    }
    Ok(font)
}
