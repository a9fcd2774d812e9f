//! The font that games hold, whichever kind of file it came from.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use spritekiln_core::{Error, Result, Warning};
use spritekiln_files::{Files, Folder};

use crate::bmfont::BitmapFont;
use crate::font_file::{self, FontFile, FontFormat};
use crate::layout::{Bars, ShadowCache};
use crate::outline::{Face, Family, FontAxis, OutlineFont};

/// Messages call a font that was given as bytes by this name.
const UNNAMED: &str = "font";

/// A TrueType, OpenType or BMFont font. Cloning it is cheap.
#[derive(Clone)]
pub struct Font {
    data: Arc<FontData>,
}

struct FontData {
    name: String,
    kind: FontKind,
    warnings: Vec<Warning>,
    shadows: Mutex<ShadowCache>,
}

pub(crate) enum FontKind {
    Outline(OutlineFont),
    Bitmap(BitmapFont),
}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Font").field(&self.name()).finish()
    }
}

/// DejaVu Sans, which covers Latin, Greek, Cyrillic, Arabic, Hebrew and many symbols.
/// It needs the `default-font` feature, and adds 740 KiB to a program.
#[cfg(feature = "default-font")]
impl Default for Font {
    fn default() -> Self {
        Self::parse(dejavu::sans::regular()).expect("the built-in font is valid")
    }
}

impl Font {
    /// Reads a TrueType or OpenType font from bytes. Of a collection, it takes the first.
    ///
    /// # Errors
    /// It is not such a font.
    pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Self> {
        Self::parse_with(bytes, &Files::new())
    }

    /// Reads a font from bytes, with the images of a BMFont. It touches no disk.
    ///
    /// # Errors
    /// It is not a font, or one of its images is missing or broken.
    pub fn parse_with(bytes: impl AsRef<[u8]>, images: &Files) -> Result<Self> {
        let file = font_file::parse(UNNAMED, bytes.as_ref(), images)?;
        Ok(Self::of_file(UNNAMED.to_owned(), file))
    }

    /// Reads a font file, and the images that a BMFont names.
    ///
    /// # Errors
    /// It cannot be read, it is not a font, or one of its images is missing or broken.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = font_file::load(None, path)?;
        Ok(Self::of_file(path.display().to_string(), file))
    }

    /// Reads a font in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or the file is not in the folder.
    pub fn load_confined(folder: &Folder, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = font_file::load(Some(folder), path)?;
        Ok(Self::of_file(path.display().to_string(), file))
    }

    fn of_file(name: String, file: FontFile) -> Self {
        let kind = match file.format {
            FontFormat::Bitmap(font) => FontKind::Bitmap(font),
            FontFormat::Outline(face) => FontKind::Outline(OutlineFont::new(vec![Family::new(vec![face])])),
        };
        Self::new(name, kind, file.warnings)
    }

    fn new(name: String, kind: FontKind, warnings: Vec<Warning>) -> Self {
        Self { data: Arc::new(FontData { name, kind, warnings, shadows: Mutex::default() }) }
    }

    /// This font, with another to draw the characters that it lacks. Calls can be chained. An emoji comes from the
    /// first font that has it in colour.
    ///
    /// # Errors
    /// One of the two is a BMFont.
    pub fn with_fallback(&self, fallback: &Self) -> Result<Self> {
        self.joined(fallback, OutlineFont::with_fallback, "a BMFont can neither have a fallback nor be one")
    }

    /// This font, with another file of its family, such as the bold or the italic. A text takes the face that is nearest
    /// to the weight and the slant that it asks for. Calls can be chained.
    ///
    /// # Errors
    /// One of the two is a BMFont.
    pub fn with_face(&self, face: &Self) -> Result<Self> {
        self.joined(face, OutlineFont::with_face, "a BMFont can neither have other faces nor be one")
    }

    fn joined(
        &self,
        other: &Self,
        join: fn(&OutlineFont, &OutlineFont) -> OutlineFont,
        refusal: &str,
    ) -> Result<Self> {
        let (Some(first), Some(second)) = (self.as_outline(), other.as_outline()) else {
            return Err(Error::file(self.name(), None, refusal));
        };
        let warnings = [self.warnings(), other.warnings()].concat();
        Ok(Self::new(self.name().to_owned(), FontKind::Outline(join(first, second)), warnings))
    }

    /// The size at which a BMFont's pixels are design units. Other fonts have none.
    pub fn bitmap_size(&self) -> Option<f32> {
        self.as_bitmap().map(|font| font.size)
    }

    /// The characters that it and its fallbacks can draw, in order.
    pub fn characters(&self) -> Vec<char> {
        let mut characters: Vec<char> = match self.kind() {
            FontKind::Bitmap(font) => font.glyphs.keys().copied().collect(),
            FontKind::Outline(font) => font.faces().flat_map(Face::characters).collect(),
        };
        characters.sort_unstable();
        characters.dedup();
        characters
    }

    /// The axes of a variable font, which [`TextStyle::axis`](crate::TextStyle::axis) sets. Other fonts have none.
    pub fn axes(&self) -> Vec<FontAxis> {
        self.as_outline().map(|font| font.main_face().axes()).unwrap_or_default()
    }

    /// What in the font cannot be drawn as it was meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.data.warnings
    }

    pub(crate) fn name(&self) -> &str {
        &self.data.name
    }

    pub(crate) fn kind(&self) -> &FontKind {
        &self.data.kind
    }

    pub(crate) fn as_outline(&self) -> Option<&OutlineFont> {
        match self.kind() {
            FontKind::Outline(font) => Some(font),
            FontKind::Bitmap(_) => None,
        }
    }

    pub(crate) fn as_bitmap(&self) -> Option<&BitmapFont> {
        match self.kind() {
            FontKind::Bitmap(font) => Some(font),
            FontKind::Outline(_) => None,
        }
    }

    pub(crate) fn has_character(&self, character: char) -> bool {
        match self.kind() {
            FontKind::Bitmap(font) => !font.lacks(character),
            FontKind::Outline(font) => font.faces().any(|face| face.has_character(character)),
        }
    }

    pub(crate) fn bars(&self) -> Bars {
        match self.kind() {
            FontKind::Bitmap(font) => font.bars(),
            FontKind::Outline(font) => font.main_face().bars(),
        }
    }

    pub(crate) fn shadows(&self) -> MutexGuard<'_, ShadowCache> {
        self.data.shadows.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
