//! Chooses among the loaded fonts for the text in an SVG.

use std::sync::{Arc, OnceLock};

use fontdb::{Database, Family, Query};
use usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontdbResolver};

use super::Fonts;
use super::diagnostics::Diagnostics;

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
    fonts: &'a Fonts,
    diagnostics: &'a Diagnostics,
    loaded: OnceLock<Loaded>,
}

struct Loaded {
    database: Arc<Database>,
    resolver: FontdbResolver,
    /// It has the same faces in the same order as `resolver`, so their keys agree.
    stand_in_resolver: FontdbResolver,
}

impl<'a> FontChooser<'a> {
    pub fn new(fonts: &'a Fonts, diagnostics: &'a Diagnostics) -> Self {
        Self { fonts, diagnostics, loaded: OnceLock::new() }
    }

    fn loaded(&self) -> &Loaded {
        self.loaded.get_or_init(|| {
            let database = self.fonts.database(|element, cause| self.diagnostics.warn(element, cause));
            // usvg falls back on the serif family, so the stand-in is that family in a second database.
            let mut stand_ins = Database::clone(&database);
            stand_ins.set_serif_family(self.fonts.stand_in(&database));
            let shared = database.clone();
            Loaded {
                database,
                resolver: FontdbResolver::new(move || shared),
                stand_in_resolver: FontdbResolver::new(move || stand_ins),
            }
        })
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
            let stand_in = self.fonts.stand_in(database);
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
