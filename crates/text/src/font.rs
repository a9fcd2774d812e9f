//! The font that games hold, whichever kind of file it came from.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use spritekiln_core::internal::TextLayout;
use spritekiln_core::{Error, Result, Warning};
use spritekiln_files::{Files, Folder};

use crate::TextStyle;
use crate::bmfont::{self, BitmapFont};
use crate::font_file::{self, FontFile, FontFormat};
use crate::outline::{Face, Shaper};

/// Messages call a font that was given as bytes by this name.
const UNNAMED: &str = "font";

/// A TrueType, OpenType or BMFont font. Cloning it is cheap.
#[derive(Clone)]
pub struct Font {
    name: String,
    kind: FontKind,
    warnings: Vec<Warning>,
}

#[derive(Clone)]
enum FontKind {
    Outline {
        /// Clones of the font share one shaper, and so its cache of glyphs.
        shaper: Arc<Mutex<Shaper>>,
        /// The font itself, and then its fallbacks.
        faces: Vec<Face>,
    },
    Bitmap(Arc<BitmapFont>),
}

impl fmt::Debug for Font {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Font").field(&self.name).finish()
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
        Ok(Self::new(UNNAMED.to_owned(), file))
    }

    /// Reads a font file, and the images that a BMFont names.
    ///
    /// # Errors
    /// It cannot be read, it is not a font, or one of its images is missing or broken.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = font_file::load(None, path)?;
        Ok(Self::new(path.display().to_string(), file))
    }

    /// Reads a font in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or the file is not in the folder.
    pub fn load_confined(folder: &Folder, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let file = font_file::load(Some(folder), path)?;
        Ok(Self::new(path.display().to_string(), file))
    }

    fn new(name: String, file: FontFile) -> Self {
        let kind = match file.format {
            FontFormat::Bitmap(font) => FontKind::Bitmap(Arc::new(font)),
            FontFormat::Outline(face) => FontKind::outline(vec![face]),
        };
        Self { name, kind, warnings: file.warnings }
    }

    /// This font, with another to draw the characters that it lacks. Calls can be chained.
    ///
    /// # Errors
    /// One of the two is a BMFont.
    pub fn with_fallback(&self, fallback: &Self) -> Result<Self> {
        let (FontKind::Outline { faces, .. }, FontKind::Outline { faces: fallback_faces, .. }) =
            (&self.kind, &fallback.kind)
        else {
            return Err(Error::file(&self.name, None, "a BMFont can neither have a fallback nor be one"));
        };
        let warnings = [&self.warnings[..], &fallback.warnings].concat();
        let kind = FontKind::outline([&faces[..], fallback_faces].concat());
        Ok(Self { name: self.name.clone(), kind, warnings })
    }

    /// The size at which a BMFont's pixels are design units. Other fonts have none.
    pub fn bitmap_size(&self) -> Option<f32> {
        match &self.kind {
            FontKind::Bitmap(font) => Some(font.size),
            FontKind::Outline { .. } => None,
        }
    }

    /// The characters that it and its fallbacks can draw, in order.
    pub fn characters(&self) -> Vec<char> {
        let mut characters: Vec<char> = match &self.kind {
            FontKind::Bitmap(font) => font.glyphs.keys().copied().collect(),
            FontKind::Outline { faces, .. } => faces.iter().flat_map(Face::characters).collect(),
        };
        characters.sort_unstable();
        characters.dedup();
        characters
    }

    /// What in the font cannot be drawn as it was meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Lays out a text with the top left of its box at the origin.
    pub(crate) fn layout(&self, text: &str, style: &TextStyle) -> TextLayout {
        match &self.kind {
            FontKind::Bitmap(font) => bmfont::layout(font, text, style),
            FontKind::Outline { shaper, .. } => {
                shaper.lock().unwrap_or_else(PoisonError::into_inner).layout(text, style)
            }
        }
    }
}

impl FontKind {
    fn outline(faces: Vec<Face>) -> Self {
        let shaper = Arc::new(Mutex::new(Shaper::new(&faces)));
        Self::Outline { shaper, faces }
    }
}
