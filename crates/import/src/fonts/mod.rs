//! Loads the fonts that a caller gives for the text in art.

mod generic_families;

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use fontdb::{Database, Source};

use self::generic_families::GenericFamilies;

/// The fonts that text in an SVG or a Lottie may use. None is read until a file has text.
///
/// ```
/// # #[cfg(feature = "svg")] use spritekiln_import::svg::Fonts;
/// # #[cfg(not(feature = "svg"))] use spritekiln_import::lottie::Fonts;
/// let fonts = Fonts::new().path("art/fonts").sans_serif("Inter");
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Fonts {
    has_system: bool,
    data: Vec<Arc<Vec<u8>>>,
    paths: Vec<PathBuf>,
    generic: GenericFamilies,
    default: Option<String>,
    /// Clones share the loaded fonts, until one of the clones is changed.
    loaded: Arc<OnceLock<Arc<Database>>>,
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

    #[cfg(feature = "svg")]
    pub(crate) fn family_of_plain_text(&self) -> String {
        self.default.clone().unwrap_or_else(|| usvg::Options::default().font_family)
    }

    /// Loads the fonts, the first time. `warn` is given the element and the cause for each that cannot be read.
    pub(crate) fn database(&self, warn: impl FnMut(String, &str)) -> Arc<Database> {
        self.loaded.get_or_init(|| Arc::new(self.load(warn))).clone()
    }

    /// The family that stands in for those that are missing.
    pub(crate) fn stand_in<'a>(&self, database: &'a Database) -> &'a str {
        self.generic.stand_in(database)
    }

    /// Makes a change and forgets the fonts that were loaded, since they no longer match the settings.
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        Self { loaded: Arc::default(), ..self }
    }

    fn load(&self, mut warn: impl FnMut(String, &str)) -> Database {
        let mut database = Database::new();
        if self.has_system {
            database.load_system_fonts();
        }
        for bytes in &self.data {
            let faces = database.load_font_source(Source::Binary(bytes.clone()));
            if faces.is_empty() {
                warn("font data".to_owned(), "it is not a TrueType or OpenType font");
            }
        }
        for path in &self.paths {
            if path.is_dir() {
                database.load_fonts_dir(path);
                continue;
            }
            let faces = database.load_font_source(Source::File(path.clone()));
            if faces.is_empty() {
                warn(format!("font {}", path.display()), "it is missing, or it is not a font");
            }
        }
        self.generic.apply_to(&mut database);
        database
    }
}
