//! Finds the clusters that are meant to show as emoji, and not as symbols in the text's own font.

use std::ops::Range;

use icu_properties::CodePointSetData;
use icu_properties::props::{EmojiModifier, EmojiPresentation};
use unicode_segmentation::UnicodeSegmentation;

/// After a character, these ask for its picture and for its plain symbol.
const EMOJI_SELECTOR: char = '\u{fe0f}';
const TEXT_SELECTOR: char = '\u{fe0e}';

/// Splits a string into parts that are all emoji, and parts that have none.
pub(super) fn split_by_presentation(string: &str) -> Vec<(Range<usize>, bool)> {
    let mut parts: Vec<(Range<usize>, bool)> = Vec::new();
    for (start, cluster) in string.grapheme_indices(true) {
        let is_emoji = is_emoji(cluster);
        let end = start + cluster.len();
        match parts.last_mut() {
            Some((range, was_emoji)) if *was_emoji == is_emoji => range.end = end,
            _ => parts.push((start..end, is_emoji)),
        }
    }
    parts
}

fn is_emoji(cluster: &str) -> bool {
    let asks_for_picture = |character: char| {
        character == EMOJI_SELECTOR
            || CodePointSetData::new::<EmojiPresentation>().contains(character)
            || CodePointSetData::new::<EmojiModifier>().contains(character)
    };
    !cluster.contains(TEXT_SELECTOR) && cluster.chars().any(asks_for_picture)
}
