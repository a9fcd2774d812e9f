//! Finds the glyphs for the fonts that text names: among the file's own, or else among the caller's fonts.

use std::collections::HashMap;
use std::sync::Arc;

use fontdb::{Database, Family, ID, Query, Style, Weight};
use serde_json::Value;
use spritekiln_files::limits;
use spritekiln_movie::StepCounter;
use spritekiln_movie::lottie::clamp_number;

use super::Letter;
use super::embedded::EmbeddedGlyphs;
use super::shaping::Face;
use crate::fonts::Fonts;
use crate::json::list;
use crate::lottie::package::Package;
use crate::lottie::reader::Reader;
use crate::puppet::hash_of;

/// The ascent of a font that states none, at the size of [`EM`](spritekiln_movie::lottie::EM).
const DEFAULT_ASCENT: f64 = 72.0;
/// The most fonts that are looked for. Each search goes through all of the caller's.
const MAX_FONTS: usize = 256;
/// A warning quotes no more than this many characters.
const QUOTED_CHARACTERS: usize = 64;
/// The bytes of text that a document counts as, besides its own.
const BYTES_PER_DOCUMENT: usize = 8;
/// The words for weights in the name of a style. Each comes before any that it contains.
const WEIGHTS: [(&str, u16); 12] = [
    ("thin", 100),
    ("extralight", 200),
    ("ultralight", 200),
    ("light", 300),
    ("medium", 500),
    ("semibold", 600),
    ("demibold", 600),
    ("extrabold", 800),
    ("ultrabold", 800),
    ("bold", 700),
    ("black", 900),
    ("heavy", 900),
];

type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The fonts of one animation.
pub(in crate::lottie) struct Typefaces<'a> {
    by_name: HashMap<&'a str, Typeface<'a>>,
    /// The entries of `chars`, until they are read.
    unread_glyphs: &'a [Value],
    /// By family and style.
    embedded: HashMap<[&'a str; 2], EmbeddedGlyphs>,
    installed: InstalledFonts<'a>,
    /// What is left for the whole file.
    pub text_bytes_left: usize,
}

/// An entry of the animation's list of fonts.
struct Typeface<'a> {
    json: &'a Value,
    /// The font itself, if the Lottie file holds it or links to it, or once it is found among the caller's.
    face: Option<Face>,
    /// It is set once the caller's fonts have been searched.
    search: Option<Search>,
}

struct Search {
    /// The family that `face` is, if the font itself is missing.
    stand_in: Option<String>,
}

struct InstalledFonts<'a> {
    fonts: &'a Fonts,
    /// Each face is copied once, however many names lead to it.
    copies: HashMap<ID, (FontBytes, u32)>,
    /// A hash of the faces that have been copied.
    digest: u64,
}

impl<'a> Typefaces<'a> {
    pub fn new(root: &'a Value, fonts: &'a Fonts, text_bytes_left: usize, package: &mut Package<'_>) -> Self {
        let mut by_name = HashMap::new();
        for json in list(&root["fonts"]["list"]).iter().take(MAX_FONTS) {
            // The path is often that of a web page or of a WOFF font. The font then counts as missing.
            let path = json["fPath"]
                .as_str()
                .filter(|path| !path.is_empty() && package.check_linked_bytes().is_ok());
            let bytes = path.and_then(|path| package.linked_file("", path.trim_start_matches('/')).ok());
            let face = bytes.and_then(|bytes| Face::new(Arc::new(bytes), 0, weight_of(json)));
            let search = face.is_some().then_some(Search { stand_in: None });
            by_name.insert(text_field(json, "fName"), Typeface { json, face, search });
        }
        let installed = InstalledFonts { fonts, copies: HashMap::new(), digest: 0 };
        Self {
            by_name,
            unread_glyphs: list(&root["chars"]),
            embedded: HashMap::new(),
            installed,
            text_bytes_left,
        }
    }

    /// A hash of those of the caller's fonts that were used.
    pub fn digest(&self) -> u64 {
        self.installed.digest
    }

    /// Counts a document's text. Returns `None`, with a warning, if that takes the file past its limit.
    pub(super) fn count_text(&mut self, text: &str, reader: &mut Reader<'_>) -> Option<()> {
        let left = self.text_bytes_left.checked_sub(text.len() + BYTES_PER_DOCUMENT);
        self.text_bytes_left = left.unwrap_or(0);
        if left.is_none() {
            reader.warn(format!(
                "text past the limit of {} bytes for a file is left out",
                limits::LOTTIE_TEXT_BYTES
            ));
        }
        left.map(|_| ())
    }

    /// The letters of each paragraph of a text, and the font's ascent.
    pub(super) fn letters_of(
        &mut self,
        text: &str,
        name: &str,
        reader: &mut Reader<'_>,
    ) -> (Vec<Vec<Letter>>, f64) {
        self.read_embedded_glyphs(reader);
        let Some(typeface) = self.by_name.get_mut(name) else {
            reader.warn(format!(
                "its font, {}, is not in the file's list, so its text is left out",
                quote(name.chars())
            ));
            return (Vec::new(), DEFAULT_ASCENT);
        };
        let ascent = typeface.json["ascent"].as_f64().map_or(DEFAULT_ASCENT, clamp_number);
        let no_glyphs = EmbeddedGlyphs::default();
        let key = ["fFamily", "fStyle"].map(|key| text_field(typeface.json, key));
        let embedded = self.embedded.get(&key).unwrap_or(&no_glyphs);

        let mut missing = Vec::new();
        let mut paragraphs: Vec<_> =
            text.split('\n').map(|line| embedded.letters(line, &mut missing)).collect();
        if missing.is_empty() {
            return (paragraphs, ascent);
        }
        let font = quote(name.chars());
        if typeface.search.is_none() {
            self.installed.search(typeface, reader);
        }
        let stand_in = typeface.search.as_ref().and_then(|search| search.stand_in.as_deref());
        match &mut typeface.face {
            // Most of the right glyphs are better than all of the wrong ones.
            Some(face) if stand_in.is_none() || embedded.is_empty() => {
                if let Some(stand_in) = stand_in {
                    reader.warn(format!("the font {font} is missing, so {stand_in} is used"));
                }
                missing.clear();
                paragraphs = text.split('\n').map(|line| face.letters(line, &mut missing)).collect();
            }
            None if embedded.is_empty() => {
                reader.warn(format!("its text is left out; export it with glyphs, or give the font {font}"));
                missing.clear();
            }
            _ => {}
        }
        if !missing.is_empty() {
            reader.warn(format!("the font {font} has no outline for {}", quote(missing)));
        }
        (paragraphs, ascent)
    }

    fn read_embedded_glyphs(&mut self, reader: &mut Reader<'_>) {
        let mut steps = StepCounter::default();
        for json in std::mem::take(&mut self.unread_glyphs) {
            let key = ["fFamily", "style"].map(|key| text_field(json, key));
            self.embedded.entry(key).or_default().add(json, &mut steps, reader);
        }
    }
}

impl InstalledFonts<'_> {
    /// Looks for a font by its PostScript name, then by its family and style, and then for a stand-in.
    fn search(&mut self, typeface: &mut Typeface<'_>, reader: &mut Reader<'_>) {
        let database = self.fonts.database(|element, cause| reader.builder.warn(&element, cause));
        let json = typeface.json;
        let weight = weight_of(json);
        let style_name = text_field(json, "fStyle").to_ascii_lowercase();
        let is_italic = style_name.contains("italic") || style_name.contains("oblique");
        let style = if is_italic { Style::Italic } else { Style::Normal };
        let of_family = |family: &str| {
            database.query(&Query {
                families: &[Family::Name(family)],
                weight: Weight(weight),
                style,
                ..Query::default()
            })
        };

        let named = database
            .faces()
            .find(|face| face.post_script_name.eq_ignore_ascii_case(text_field(json, "fName")));
        let own = named.map(|face| face.id).or_else(|| of_family(text_field(json, "fFamily")));
        let stand_in = own.is_none().then(|| self.fonts.stand_in(&database).to_owned());
        let id = own.or_else(|| of_family(stand_in.as_deref()?));
        typeface.face = id.and_then(|id| self.face(&database, id, weight));
        typeface.search = Some(Search { stand_in });
    }

    fn face(&mut self, database: &Database, id: ID, weight: u16) -> Option<Face> {
        if !self.copies.contains_key(&id) {
            let (bytes, index) = database.with_face_data(id, |bytes, index| (bytes.to_vec(), index))?;
            self.digest = hash_of((self.digest, &bytes, index));
            self.copies.insert(id, (Arc::new(bytes), index));
        }
        let (bytes, index) = self.copies.get(&id)?;
        Face::new(bytes.clone(), *index, weight)
    }
}

fn text_field<'a>(json: &'a Value, key: &str) -> &'a str {
    json[key].as_str().unwrap_or_default()
}

fn weight_of(font: &Value) -> u16 {
    let style = text_field(font, "fStyle").to_ascii_lowercase().replace([' ', '-'], "");
    WEIGHTS.into_iter().find(|(word, _)| style.contains(word)).map_or(Weight::NORMAL.0, |(_, weight)| weight)
}

fn quote(characters: impl IntoIterator<Item = char>) -> String {
    format!("{:?}", String::from_iter(characters.into_iter().take(QUOTED_CHARACTERS)))
}
