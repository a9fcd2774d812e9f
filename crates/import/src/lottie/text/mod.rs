//! Reads text layers. They are laid out on loading, so playing them needs no font.

mod animator;
mod document;
mod embedded;
mod layout;
mod shaping;
mod typefaces;

use std::sync::Arc;

use serde_json::Value;
use spritekiln_movie::lottie::{Keyframe, Property, Text, TextPath, Track};
use tiny_skia_path::Path;

use self::animator::read_animator;
use self::document::read_document;
use self::layout::read_grouping;
pub(super) use self::typefaces::Typefaces;
use super::reader::Reader;
use super::values::{integer, is_set, slot_value};
use crate::json::list;

/// What a reader sees as one character, at the size of [`EM`](spritekiln_movie::lottie::EM).
#[derive(Clone)]
struct Letter {
    /// Its origin is the left end of its baseline.
    outline: Option<Arc<Path>>,
    advance: f64,
    is_space: bool,
    /// Its level of bidirectional embedding. An odd one runs from right to left.
    level: u8,
}

pub(super) fn read_text(layer: &Value, typefaces: &mut Typefaces<'_>, reader: &mut Reader<'_>) -> Text {
    let json = &layer["t"];
    let own = &json["d"];
    let source = slot_value(own, reader.slots).unwrap_or(own);
    if source["x"].is_string() {
        reader.warn("an expression is not run, so its keyframes are used: it makes text");
    }
    let grouping = read_grouping(&json["m"]["g"]);
    let mut documents = Vec::new();
    let mut keyframes: Vec<Keyframe> = Vec::new();
    for keyframe in list(&source["k"]) {
        // A slot may give only some fields, such as the words.
        let fields = [&keyframe["s"], &own["k"][0]["s"]];
        let Some(document) = read_document(fields, grouping, typefaces, reader) else { break };
        let earliest = keyframes.last().map_or(f64::MIN, |last| last.time);
        let time = keyframe["t"].as_f64().unwrap_or(0.0).max(earliest);
        keyframes.push(Keyframe::held(time, vec![documents.len() as f64]));
        documents.push(document);
    }
    if list(&source["k"]).is_empty() {
        reader.warn("a text layer with no text document is left out");
    }
    Text {
        documents,
        document_index: Property::Keyed(Track::new(keyframes)),
        animators: list(&json["a"]).iter().map(|animator| read_animator(animator, reader)).collect(),
        alignment: reader.property(&json["m"]["a"]),
        path: read_text_path(&json["p"], layer, reader),
    }
}

pub(super) fn read_text_path(json: &Value, layer: &Value, reader: &mut Reader<'_>) -> Option<TextPath> {
    let index = usize::try_from(integer(&json["m"])?).ok()?;
    let Some(mask) = layer["masksProperties"].get(index) else {
        reader.warn("the mask that its text follows is not there");
        return None;
    };
    Some(TextPath {
        path: reader.property(&mask["pt"]),
        is_closed: is_set(&mask["cl"]),
        first_margin: reader.property(&json["f"]),
        last_margin: reader.property(&json["l"]),
        is_reversed: reader.property(&json["r"]),
        is_perpendicular: reader.property(&json["p"]),
        is_forced: reader.property(&json["a"]),
    })
}
