//! Reads text animators and their selectors.

use serde_json::Value;
use spritekiln_movie::lottie::{Animator, Attribute, RangeShape, Selector, Unit};

use crate::json::list;
use crate::lottie::reader::Reader;
use crate::lottie::values::{integer, is_set};

/// The properties that are drawn, by their keys.
const ATTRIBUTES: [(&str, Attribute); 15] = [
    ("a", Attribute::Anchor),
    ("p", Attribute::Position),
    ("s", Attribute::Scale),
    ("r", Attribute::Rotation),
    ("sk", Attribute::Skew),
    ("sa", Attribute::SkewAxis),
    ("o", Attribute::Opacity),
    ("fc", Attribute::FillColor),
    ("fo", Attribute::FillOpacity),
    ("sc", Attribute::StrokeColor),
    ("so", Attribute::StrokeOpacity),
    ("sw", Attribute::StrokeWidth),
    ("t", Attribute::Tracking),
    ("ls", Attribute::LineSpacing),
    ("bl", Attribute::Blur),
];
/// The keys of the turns in 3D, and of the changes of hue, saturation and brightness.
const UNDRAWN_KEYS: [&str; 8] = ["rx", "ry", "fh", "fs", "fb", "sh", "ss", "sb"];

const UNITS_INDEX: i64 = 2;

pub(super) fn read_animator(json: &Value, reader: &mut Reader<'_>) -> Animator {
    let selectors = list(&json["s"]);
    if selectors.len() > 1 {
        reader.warn("only the first selector of a text animator is used");
    }
    let given = &json["a"];
    for key in UNDRAWN_KEYS {
        reader.warn_unless_zero(
            &given[key],
            "a text animator's 3D turns, hue, saturation and brightness are left out",
        );
    }
    let attributes = ATTRIBUTES.into_iter().filter(|(key, _)| !given[key].is_null());
    Animator {
        attributes: attributes.map(|(key, attribute)| (attribute, reader.property(&given[key]))).collect(),
        selector: read_selector(selectors.first().unwrap_or(&json["s"]), reader),
    }
}

pub(super) fn read_selector(json: &Value, reader: &mut Reader<'_>) -> Selector {
    if is_set(&json["t"]) {
        reader.warn("an expression selector is not run, so its animator works on all the text");
    }
    let unit = match integer(&json["b"]) {
        Some(2) => Unit::LetterButSpace,
        Some(3) => Unit::Word,
        Some(4) => Unit::Line,
        _ => Unit::Letter,
    };
    let shape = match integer(&json["sh"]) {
        Some(2) => RangeShape::RampUp,
        Some(3) => RangeShape::RampDown,
        Some(4) => RangeShape::Triangle,
        Some(5) => RangeShape::Round,
        Some(6) => RangeShape::Smooth,
        _ => RangeShape::Square,
    };
    let mut read = |key: &str| reader.property(&json[key]);
    Selector {
        unit,
        is_by_index: integer(&json["r"]) == Some(UNITS_INDEX),
        shape,
        seed: is_set(&json["rn"]).then(|| read("rs")),
        start: read("s"),
        end: read("e"),
        offset: read("o"),
        amount: read("a"),
        ease_low: read("ne"),
        ease_high: read("xe"),
        smoothness: read("sm"),
    }
}
