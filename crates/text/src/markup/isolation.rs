//! Keeps the direction of a placeholder's value from changing the order of the text around it.

use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;

/// Between these two, text finds its own direction, and counts as one neutral character for what is outside.
const FIRST_STRONG_ISOLATE: char = '\u{2068}';
const POP_DIRECTIONAL_ISOLATE: char = '\u{2069}';

/// Whether a character is one of the two that are put around a value. No font needs a glyph for them.
pub(crate) fn is_isolate(character: char) -> bool {
    matches!(character, FIRST_STRONG_ISOLATE | POP_DIRECTIONAL_ISOLATE)
}

pub(super) fn has_right_to_left(text: &str) -> bool {
    let classes = CodePointMapData::<BidiClass>::new();
    text.chars()
        .any(|character| matches!(classes.get(character), BidiClass::RightToLeft | BidiClass::ArabicLetter))
}

/// A value with none of the controls that could reach past its end. It is isolated only where that can matter, so that
/// most texts have no invisible clusters.
pub(super) fn isolated(value: &str, is_markup_right_to_left: bool) -> String {
    let is_control =
        |character: &char| matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let value: String = value.chars().filter(|character| !is_control(character)).collect();
    if is_markup_right_to_left || has_right_to_left(&value) {
        format!("{FIRST_STRONG_ISOLATE}{value}{POP_DIRECTIONAL_ISOLATE}")
    } else {
        value
    }
}
