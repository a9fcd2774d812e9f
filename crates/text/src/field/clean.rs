//! Makes typed or pasted text fit for a field: with plain line breaks, no control characters, and within its limits.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::MAX_BYTES;
use crate::layout::TAB_SPACES;

/// Carriage return, line feed, next line, and the line and paragraph separators.
const LINE_BREAKS: [char; 5] = ['\r', '\n', '\u{85}', '\u{2028}', '\u{2029}'];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Text that layout takes as it is, so that the field's indices and parley's are the same. In a field of one line, a line
/// break at either end is dropped, as it comes with copying a whole line, and any other becomes a space.
pub(super) fn cleaned(text: &str, is_multiline: bool) -> String {
    let text = if is_multiline { text } else { text.trim_matches(LINE_BREAKS) };
    let line_break = if is_multiline { '\n' } else { ' ' };
    let mut clean = String::new();
    for (index, character) in text.char_indices() {
        match character {
            // The limit will cut here at the latest.
            _ if clean.len() > MAX_BYTES => break,
            '\r' if text[index..].starts_with("\r\n") => {}
            '\t' => clean.push_str(TAB_SPACES),
            _ if LINE_BREAKS.contains(&character) => clean.push(line_break),
            _ if character.is_control() || character == BYTE_ORDER_MARK => {}
            _ => clean.push(character),
        }
    }
    clean
}

/// As many clusters of `insertion` as can replace a range of `string` without passing the limits.
pub(super) fn within_limits<'a>(
    insertion: &'a str,
    string: &str,
    range: Range<usize>,
    max_length: usize,
) -> &'a str {
    let before = &string[..range.start];
    let after = &string[range.end..];
    let fits = |end: &usize| {
        let length = before.len() + end + after.len();
        // No cluster is shorter than a byte, which saves most counting.
        let has_few_enough =
            || [before, &insertion[..*end], after].concat().graphemes(true).count() <= max_length;
        length <= MAX_BYTES && (length <= max_length || has_few_enough())
    };
    let ends: Vec<usize> =
        insertion.grapheme_indices(true).map(|(start, cluster)| start + cluster.len()).collect();
    let fitting = &ends[..ends.partition_point(fits)];
    &insertion[..fitting.last().copied().unwrap_or(0)]
}
