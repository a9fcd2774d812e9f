//! Text layers. They are laid out on loading, so playing them needs no font.

mod animator;
mod baseline;
mod document;
mod draw;
mod embedded;
mod layout;
mod selector;
mod shaping;
mod typefaces;

use std::sync::Arc;

use serde_json::Value;
use tiny_skia_path::Path;

use self::animator::Animator;
use self::baseline::TextPath;
use self::document::Document;
use self::layout::Grouping;
pub(super) use self::typefaces::Typefaces;
use super::property::{Keyframe, Property, Track};
use super::reader::Reader;
use super::values::slot_value;
use crate::json::list;

/// Glyphs are kept at this font size, as Lottie's embedded ones are.
const EM: f64 = 100.0;

pub(super) struct Text {
    documents: Vec<Document>,
    /// The index of the document that shows.
    document_index: Property,
    animators: Vec<Animator>,
    /// Where the anchor of each letter's group lies, in percent of half the group's width and of the font's ascent.
    alignment: Property,
    path: Option<TextPath>,
}

/// What a reader sees as one character, at the size of [`EM`].
#[derive(Clone)]
struct Letter {
    /// Its origin is the left end of its baseline.
    outline: Option<Arc<Path>>,
    advance: f64,
    is_space: bool,
    /// Its level of bidirectional embedding. An odd one runs from right to left.
    level: u8,
}

impl Text {
    pub fn read(layer: &Value, typefaces: &mut Typefaces<'_>, reader: &mut Reader<'_>) -> Self {
        let json = &layer["t"];
        let own = &json["d"];
        let source = slot_value(own, reader.slots).unwrap_or(own);
        if source["x"].is_string() {
            reader.warn("an expression is not run, so its keyframes are used: it makes text");
        }
        let grouping = Grouping::read(&json["m"]["g"]);
        let mut documents = Vec::new();
        let mut keyframes: Vec<Keyframe> = Vec::new();
        for keyframe in list(&source["k"]) {
            // A slot may give only some fields, such as the words.
            let fields = [&keyframe["s"], &own["k"][0]["s"]];
            let Some(document) = Document::read(fields, grouping, typefaces, reader) else { break };
            let earliest = keyframes.last().map_or(f64::MIN, |last| last.time);
            let time = keyframe["t"].as_f64().unwrap_or(0.0).max(earliest);
            keyframes.push(Keyframe::held(time, vec![documents.len() as f64]));
            documents.push(document);
        }
        if list(&source["k"]).is_empty() {
            reader.warn("a text layer with no text document is left out");
        }
        Self {
            documents,
            document_index: Property::Keyed(Track::new(keyframes)),
            animators: list(&json["a"]).iter().map(|animator| Animator::read(animator, reader)).collect(),
            alignment: reader.property(&json["m"]["a"]),
            path: TextPath::read(&json["p"], layer, reader),
        }
    }

    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = vec![&self.document_index, &self.alignment];
        properties.extend(self.animators.iter().flat_map(Animator::properties));
        properties.extend(self.path.iter().flat_map(TextPath::properties));
        properties
    }
}
