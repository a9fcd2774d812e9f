use std::fmt;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use crate::font_file::{self, BitmapFont, FontFile};
use spritekiln_core::internal::TextLayout;
use spritekiln_core::{Error, Result, Warning};
use spritekiln_files::{Files, Folder};

use crate::shaper::{Face, Shaper};
use crate::{TextStyle, bitmap_layout};

/// A TrueType, OpenType or BMFont font. Cloning it is cheap.
#[derive(Clone)]
pub struct Font {
    name: String,
    kind: Kind,
    warnings: Vec<Warning>,
}

#[derive(Clone)]
enum Kind {
    Outline(Arc<Mutex<Shaper>>, Vec<Face>),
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
        Self::new("font".to_owned(), font_file::parse("font", bytes.as_ref(), images)?)
    }

    /// Reads a font file, and the images that a BMFont names.
    ///
    /// # Errors
    /// It cannot be read, it is not a font, or one of its images is missing or broken.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::new(path.as_ref().display().to_string(), font_file::load(None, path.as_ref())?)
    }

    /// Reads a font in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`load`](Self::load), or the file is not in the folder.
    pub fn load_confined(folder: &Folder, path: impl AsRef<Path>) -> Result<Self> {
        Self::new(path.as_ref().display().to_string(), font_file::load(Some(folder), path.as_ref())?)
    }

    fn new(name: String, file: FontFile) -> Result<Self> {
        let (kind, warnings) = match file {
            FontFile::Bitmap(font, warnings) => (Kind::Bitmap(Arc::new(font)), warnings),
            FontFile::Outline(bytes) => {
                let (face, warnings) = Face::new(&name, bytes)?;
                (Kind::outline(vec![face]), warnings)
            }
        };
        Ok(Self { name, kind, warnings })
    }

    /// This font, with another to draw the characters that it lacks. Calls can be chained.
    ///
    /// # Errors
    /// One of the two is a BMFont.
    pub fn with_fallback(&self, fallback: &Self) -> Result<Self> {
        let (Kind::Outline(_, own), Kind::Outline(_, more)) = (&self.kind, &fallback.kind) else {
            return Err(Error::file(&self.name, None, "a BMFont can neither have a fallback nor be one"));
        };
        let warnings = [&self.warnings[..], &fallback.warnings].concat();
        Ok(Self { name: self.name.clone(), kind: Kind::outline([&own[..], more].concat()), warnings })
    }

    /// The size at which a BMFont's pixels are design units. Other fonts have none.
    pub fn bitmap_size(&self) -> Option<f32> {
        match &self.kind {
            Kind::Bitmap(font) => Some(font.size),
            Kind::Outline(..) => None,
        }
    }

    /// The characters that it and its fallbacks can draw, in order.
    pub fn characters(&self) -> Vec<char> {
        let mut characters: Vec<char> = match &self.kind {
            Kind::Bitmap(font) => font.glyphs.keys().copied().collect(),
            Kind::Outline(_, faces) => faces.iter().flat_map(Face::characters).collect(),
        };
        characters.sort_unstable();
        characters.dedup();
        characters
    }

    /// What in the font cannot be drawn as it was meant.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// With the top left of its box at the origin.
    pub(crate) fn layout(&self, text: &str, style: &TextStyle) -> TextLayout {
        match &self.kind {
            Kind::Bitmap(font) => bitmap_layout::layout(font, text, style),
            Kind::Outline(shaper, _) => {
                shaper.lock().unwrap_or_else(PoisonError::into_inner).layout(text, style)
            }
        }
    }
}

impl Kind {
    fn outline(faces: Vec<Face>) -> Self {
        Self::Outline(Arc::new(Mutex::new(Shaper::new(&faces))), faces)
    }
}
