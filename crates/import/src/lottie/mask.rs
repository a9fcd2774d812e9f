//! Reads the masks of a layer.

use serde_json::Value;
use spritekiln_movie::lottie::{Mask, MaskMode};

use super::reader::Reader;
use super::values::is_set;

/// Returns `None` for a mask whose mode is "none".
pub(super) fn read_mask(json: &Value, reader: &mut Reader<'_>) -> Option<Mask> {
    let mode = match json["mode"].as_str() {
        Some("n") => return None,
        Some("s") => MaskMode::Subtract,
        Some("i") | None => MaskMode::Intersect,
        Some("l") => MaskMode::Lighten,
        Some("d") => MaskMode::Darken,
        Some("f") => MaskMode::Difference,
        Some(_) => MaskMode::Add,
    };
    Some(Mask {
        mode,
        is_inverted: is_set(&json["inv"]),
        is_closed: is_set(&json["cl"]),
        path: reader.property(&json["pt"]),
        opacity: reader.property(&json["o"]),
        expansion: reader.property(&json["x"]),
        feather: reader.property(&json["f"]),
    })
}
