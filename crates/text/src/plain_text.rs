//! Makes a player's text safe to show: with plain line breaks, and with no characters that control layout.

use crate::layout::TAB_SPACES;

/// Carriage return, line feed, next line, and the line and paragraph separators.
const LINE_BREAKS: [char; 5] = ['\r', '\n', '\u{85}', '\u{2028}', '\u{2029}'];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The text with each line break as `\n`.
pub(crate) fn with_line_breaks(text: &str) -> String {
    cleaned(text, '\n')
}

/// A line break at either end is dropped, as it comes with copying a whole line, and any other becomes a space.
pub(crate) fn on_one_line(text: &str) -> String {
    cleaned(text.trim_matches(LINE_BREAKS), ' ')
}

fn cleaned(text: &str, line_break: char) -> String {
    let mut clean = String::with_capacity(text.len());
    for (index, character) in text.char_indices() {
        match character {
            '\r' if text[index..].starts_with("\r\n") => {}
            '\t' => clean.push_str(TAB_SPACES),
            _ if LINE_BREAKS.contains(&character) => clean.push(line_break),
            _ if character.is_control() || character == BYTE_ORDER_MARK || overrides_direction(character) => {
            }
            _ => clean.push(character),
        }
    }
    clean
}

/// Whether a character starts or ends one of Unicode's embeddings, overrides or isolates.
fn overrides_direction(character: char) -> bool {
    matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
