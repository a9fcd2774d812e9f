//! Adds fonts to a pack, cut down to the characters that a game needs.

use std::collections::BTreeSet;
use std::path::Path;

use icu_properties::props::Script;
use icu_properties::script::ScriptWithExtensions;
use icu_properties::{CodePointMapData, PropertyParser};
use skera::{DEFAULT_LAYOUT_FEATURES, Plan, SubsetFlags, subset_font};
use spritekiln_core::{Error, Result};
use spritekiln_files::internal::Links;
use write_fonts::read::FontRef;
use write_fonts::read::collections::IntSet;
use write_fonts::types::{NameId, Tag};

use super::{Builder, check_name};
use crate::tables::Kind;

/// Text is laid out with these whatever it says: a space, an ellipsis where it is cut, and the marks of a missing
/// character.
const ALWAYS_KEPT: &str = " \u{a0}.…?\u{fffd}";
/// The punctuation, the digits and the signs of these blocks go with every script: from ASCII to Latin-1, the combining
/// accents, general punctuation and currencies.
const SHARED_BLOCKS: [(u32, u32); 4] = [(0x20, 0xff), (0x300, 0x36f), (0x2000, 0x206f), (0x20a0, 0x20cf)];
/// The same for Chinese, Japanese and Korean: their punctuation, the marks among the kana, and the full-width forms.
const EAST_ASIAN_BLOCKS: [(u32, u32); 2] = [(0x3000, 0x30ff), (0xff00, 0xffef)];
/// The names up to this one are kept. They include the copyright and the licence, which must stay with a font.
const LAST_NAME: u16 = 17;
/// A signature no longer matches, and no glyph is drawn from SVG.
const DROPPED_TABLES: [&[u8; 4]; 2] = [b"DSIG", b"SVG "];

/// The characters that a packed font keeps. Their ligatures, joining forms and kerning stay too.
///
/// ```
/// # use spritekiln_pack::Characters;
/// let characters = Characters::of("0123456789×").with_script("Greek")?;
/// # Ok::<(), spritekiln_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Characters(Option<BTreeSet<u32>>);

impl Characters {
    /// The whole font, as it is.
    pub fn all() -> Self {
        Self(None)
    }

    /// Those of a text, such as all of a game's lines together.
    pub fn of(text: &str) -> Self {
        Self(Some(text.chars().chain(ALWAYS_KEPT.chars()).map(u32::from).collect()))
    }

    /// Adds the letters of a script, with the usual digits and punctuation. Unicode names it: `Latin` or `Latn`, say.
    ///
    /// # Errors
    /// No script has this name.
    pub fn with_script(mut self, name: &str) -> Result<Self> {
        let unknown = || Error::UnknownName { name: name.to_owned(), near_matches: Vec::new() };
        let script = PropertyParser::<Script>::new().get_loose(name).ok_or_else(unknown)?;
        let scripts = CodePointMapData::<Script>::new();
        let is_east_asian =
            [Script::Han, Script::Hiragana, Script::Katakana, Script::Hangul].contains(&script);
        let blocks = SHARED_BLOCKS.iter().chain(EAST_ASIAN_BLOCKS.iter().filter(|_| is_east_asian));
        let is_shared = |code: &u32| [Script::Common, Script::Inherited].contains(&scripts.get32(*code));
        let extensions = ScriptWithExtensions::new();
        if let Some(codes) = &mut self.0 {
            codes.extend(extensions.get_script_extensions_ranges(script).flatten());
            codes.extend(blocks.flat_map(|&(first, last)| first..=last).filter(is_shared));
        }
        Ok(self)
    }
}

impl Builder {
    /// Adds a [font](Self::font) on a disk. It is named after its file, without the extension.
    ///
    /// # Errors
    /// The file cannot be read, or as for `font`.
    pub fn font_file(&mut self, path: impl AsRef<Path>, characters: &Characters) -> Result<&mut Self> {
        let path = path.as_ref();
        self.watch(path);
        let source = Links::anywhere().source(path, None)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        self.add_font(&name, &source.file, &source.bytes, characters)
    }

    /// Adds a TrueType or OpenType font. Of a collection that is cut down, it takes the first.
    ///
    /// # Errors
    /// The pack has a font of this name already, or the bytes are not such a font.
    pub fn font(&mut self, name: &str, bytes: &[u8], characters: &Characters) -> Result<&mut Self> {
        self.add_font(name, name, bytes, characters)
    }

    fn add_font(
        &mut self,
        name: &str,
        file: &str,
        bytes: &[u8],
        characters: &Characters,
    ) -> Result<&mut Self> {
        check_name(&self.index.fonts, name)?;
        let error = |cause: String| Error::file(file, None, cause);
        let font = FontRef::from_index(bytes, 0).map_err(|_| {
            error("it is not a TrueType or OpenType font, and a pack holds no other kind".to_owned())
        })?;
        let kept = match &characters.0 {
            Some(codes) => {
                subset(&font, codes).map_err(|cause| error(format!("it cannot be cut down: {cause}")))?
            }
            None => bytes.to_vec(),
        };
        self.add_source(name, |builder| {
            builder.index.fonts.push((name.to_owned(), builder.tables.add(Kind::Fonts, kept)));
            Ok(())
        })?;
        Ok(self)
    }
}

fn subset(font: &FontRef<'_>, codes: &BTreeSet<u32>) -> Result<Vec<u8>, String> {
    // Nothing is drawn with hints, and they are a third of many fonts.
    let flags = SubsetFlags::SUBSET_FLAGS_NO_HINTING | SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE;
    let plan = Plan::new(
        &IntSet::empty(),
        &codes.iter().copied().collect(),
        font,
        flags,
        &DROPPED_TABLES.into_iter().map(Tag::new).collect(),
        &IntSet::all(),
        &DEFAULT_LAYOUT_FEATURES.iter().copied().collect(),
        &(0..=LAST_NAME).map(NameId::new).collect(),
        &IntSet::all(),
    );
    subset_font(font, &plan).map_err(|error| error.to_string())
}
