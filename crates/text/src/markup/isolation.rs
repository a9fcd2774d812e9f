//! Keeps the direction of a placeholder's value from changing the order of the text around it.

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;

use crate::plain_text::on_one_line;

/// Between these two, text finds its own direction, and counts as one neutral character for what is outside.
const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_DIRECTIONAL_ISOLATE: char = '\u{2069}';

/// Whether a text has letters or digits that are ordered from right to left.
pub(super) fn has_right_to_left(text: &str) -> bool {
    let mut classes = text.chars().map(|character| CodePointMapData::<BidiClass>::new().get(character));
    classes.any(|class| {
        matches!(class, BidiClass::RightToLeft | BidiClass::ArabicLetter | BidiClass::ArabicNumber)
    })
}

/// A value on one line, with none of the controls that could reach past its end. It is isolated only where that can
/// matter, so that most texts have no invisible clusters.
pub(super) fn isolated(value: &str, is_markup_right_to_left: bool) -> String {
    let value = on_one_line(value);
    if is_markup_right_to_left || has_right_to_left(&value) {
        format!("{FIRST_STRONG_ISOLATE}{value}{POP_DIRECTIONAL_ISOLATE}")
    } else {
        value
    }
}
