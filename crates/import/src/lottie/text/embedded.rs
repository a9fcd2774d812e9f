//! The glyphs that an exporter embeds in a Lottie file, as shapes.

use std::collections::HashMap;

use serde_json::Value;
use spritekiln_movie::StepCounter;
use spritekiln_movie::lottie::{clamp_number, outline_of};

use super::Letter;
use crate::lottie::reader::Reader;
use crate::lottie::shapes::read_elements;

/// The most characters that one glyph may stand for. A joined emoji has about ten.
const MAX_CHARACTERS_PER_GLYPH: usize = 12;
/// The width of a space that has no glyph, at the size of [`EM`](spritekiln_movie::lottie::EM).
const SPACE_WIDTH: f64 = 25.0;

/// The glyphs of one font, by the text that each stands for.
#[derive(Default)]
pub(super) struct EmbeddedGlyphs(HashMap<String, Letter>);

impl EmbeddedGlyphs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Reads an entry of `chars`. `steps` is for all the glyphs of the file.
    pub fn add(&mut self, json: &Value, steps: &mut StepCounter, reader: &mut Reader<'_>) {
        let Some(text) = json["ch"].as_str() else { return };
        if json["data"]["refId"].is_string() {
            reader.warn(format!("the character {text:?} is a composition, and is left out"));
        }
        let outline = outline_of(&read_elements(&json["data"]["shapes"], reader), 0.0, steps);
        let outline = outline.unwrap_or_else(|cause| {
            reader.warn(format!("embedded glyphs are left out: {cause}"));
            None
        });
        let advance = json["w"].as_f64().map_or(0.0, clamp_number);
        self.0.insert(text.to_owned(), Letter { outline, advance, is_space: is_space(text), level: 0 });
    }

    /// The letters of a paragraph. The characters that have no glyph are added to `missing`.
    pub fn letters(&self, paragraph: &str, missing: &mut Vec<char>) -> Vec<Letter> {
        let mut letters = Vec::new();
        let mut rest = paragraph;
        while let Some(first) = rest.chars().next() {
            let ends =
                rest.char_indices().take(MAX_CHARACTERS_PER_GLYPH).map(|(start, one)| start + one.len_utf8());
            let longest = ends.filter_map(|end| Some((end, self.0.get(&rest[..end])?))).last();
            match longest {
                Some((_, letter)) => letters.push(letter.clone()),
                None if first.is_whitespace() => {
                    letters.push(Letter { outline: None, advance: SPACE_WIDTH, is_space: true, level: 0 });
                }
                None => missing.push(first),
            }
            rest = &rest[longest.map_or(first.len_utf8(), |(end, _)| end)..];
        }
        letters
    }
}

/// Whether a line may break after some text.
pub(super) fn is_space(text: &str) -> bool {
    text.starts_with([' ', '\t', '\u{3000}'])
}
