//! Loads the fonts for the text in an SVG, and chooses among them.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use usvg::fontdb::{Database, Family, Query, Source};
use usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver};

use super::diagnostics::Diagnostics;
use super::generic_families::GenericFamilies;

/// The fonts that text in an SVG may use. None is read until a file has text.
#[derive(Clone, Default)]
#[must_use]
pub struct Fonts {
    has_system: bool,
    data: Vec<Arc<Vec<u8>>>,
    paths: Vec<PathBuf>,
    generic: GenericFamilies,
    default: Option<String>,
    /// Clones share the loaded fonts, until one of the clones is changed.
    loaded: Arc<OnceLock<Loaded>>,
}

struct Loaded {
    database: Arc<Database>,
    resolver: FontdbResolver,
    /// It has the same faces in the same order as `resolver`, so their keys agree.
    stand_in_resolver: FontdbResolver,
}

impl fmt::Debug for Fonts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Fonts").field("paths", &self.paths).finish_non_exhaustive()
    }
}

impl Fonts {
    /// No fonts.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fonts installed on this machine. Players will have others, so ship your own or outline the text.
    pub fn system() -> Self {
        Self { has_system: true, ..Self::default() }
    }

    /// Adds a TrueType or OpenType font from its bytes.
    pub fn data(self, bytes: impl Into<Vec<u8>>) -> Self {
        self.with(|fonts| fonts.data.push(Arc::new(bytes.into())))
    }

    /// Adds a font file, or all those in a folder.
    pub fn path(self, path: impl Into<PathBuf>) -> Self {
        self.with(|fonts| fonts.paths.push(path.into()))
    }

    /// Sets the family of text that names none.
    pub fn default_family(self, family: impl Into<String>) -> Self {
        self.with(|fonts| fonts.default = Some(family.into()))
    }

    /// Sets what `serif` means. If it is loaded, it also stands in for any family that is missing.
    pub fn serif(self, family: impl Into<String>) -> Self {
        self.with(|fonts| fonts.generic.serif = Some(family.into()))
    }

    /// Sets what `sans-serif` means. It stands in for any family that is missing, unless [`serif`](Self::serif) is set.
    pub fn sans_serif(self, family: impl Into<String>) -> Self {
        self.with(|fonts| fonts.generic.sans_serif = Some(family.into()))
    }

    /// Sets what `cursive` means.
    pub fn cursive(self, family: impl Into<String>) -> Self {
        self.with(|fonts| fonts.generic.cursive = Some(family.into()))
    }

    /// Sets what `fantasy` means.
    pub fn fantasy(self, family: impl Into<String>) -> Self {
        self.with(|fonts| fonts.generic.fantasy = Some(family.into()))
    }

    /// Sets what `monospace` means.
    pub fn monospace(self, family: impl Into<String>) -> Self {
        self.with(|fonts| fonts.generic.monospace = Some(family.into()))
    }

    pub(super) fn family_of_plain_text(&self) -> String {
        self.default.clone().unwrap_or_else(|| usvg::Options::default().font_family)
    }

    /// Makes a change and forgets the fonts that were loaded, since they no longer match the settings.
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        Self { loaded: Arc::default(), ..self }
    }

    fn load(&self, diagnostics: &Diagnostics) -> Loaded {
        let mut database = Database::new();
        if self.has_system {
            database.load_system_fonts();
        }
        for bytes in &self.data {
            let faces = database.load_font_source(Source::Binary(bytes.clone()));
            if faces.is_empty() {
                diagnostics.warn("font data", "it is not a TrueType or OpenType font");
            }
        }
        for path in &self.paths {
            if path.is_dir() {
                database.load_fonts_dir(path);
                continue;
            }
            let faces = database.load_font_source(Source::File(path.clone()));
            if faces.is_empty() {
                diagnostics.warn(format!("font {}", path.display()), "it is missing, or it is not a font");
            }
        }
        self.generic.apply_to(&mut database);
        // usvg falls back on the serif family, so the stand-in is that family in a second database.
        let mut stand_ins = database.clone();
        stand_ins.set_serif_family(self.generic.stand_in(&database));
        let database = Arc::new(database);
        let shared = database.clone();
        Loaded {
            database,
            resolver: FontdbResolver::new(move || shared),
            stand_in_resolver: FontdbResolver::new(move || stand_ins),
        }
    }
}

fn has_family(database: &Database, family: &FontFamily) -> bool {
    let family = match family {
        FontFamily::Named(name) => Family::Name(name),
        FontFamily::SansSerif => Family::SansSerif,
        FontFamily::Cursive => Family::Cursive,
        FontFamily::Fantasy => Family::Fantasy,
        FontFamily::Monospace => Family::Monospace,
        _ => Family::Serif,
    };
    database.query(&Query { families: &[family], ..Query::default() }).is_some()
}

/// Chooses fonts as usvg does, and warns of those that are missing.
pub(super) struct FontChooser<'a> {
    pub fonts: &'a Fonts,
    pub diagnostics: &'a Diagnostics,
}

impl FontChooser<'_> {
    fn loaded(&self) -> &Loaded {
        self.fonts.loaded.get_or_init(|| self.fonts.load(self.diagnostics))
    }
}

/// What text in this font is called in a warning.
fn describe(font: &Font) -> String {
    let families: Vec<String> = font.families().iter().map(ToString::to_string).collect();
    format!("text in {}", families.join(", "))
}

impl FontResolver for FontChooser<'_> {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let Loaded { database, resolver, stand_in_resolver } = self.loaded();
        if database.is_empty() {
            self.diagnostics
                .warn(describe(font), "no font is loaded, so it is left out; convert it to paths");
        } else if !font.families().iter().any(|family| has_family(database, family)) {
            let stand_in = self.fonts.generic.stand_in(database);
            self.diagnostics.warn(describe(font), format!("the font is missing, so {stand_in} is used"));
            return stand_in_resolver.select_font(font);
        }
        resolver.select_font(font)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let key = self.loaded().resolver.select_fallback(letter, font, used);
        if key.is_none() {
            self.diagnostics.warn(describe(font), format!("no font has the character {letter:?}"));
        }
        key
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.loaded().resolver.load(key)
    }
}
