//! Where clusters, words and paragraphs start and end in a string, by Unicode's rules. An index may be any number.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

fn cluster_starts(string: &str) -> impl Iterator<Item = usize> {
    string.grapheme_indices(true).map(|(start, _)| start)
}

/// The first boundary between clusters that is after an index, or the string's end.
pub(super) fn next_cluster(string: &str, index: usize) -> usize {
    cluster_starts(string).find(|start| *start > index).unwrap_or(string.len())
}

/// The last boundary between clusters that is before an index, or 0.
pub(super) fn previous_cluster(string: &str, index: usize) -> usize {
    cluster_starts(string).take_while(|start| *start < index).last().unwrap_or(0)
}

/// The boundary between clusters that is at an index, or else the one after it.
pub(super) fn ceil_cluster(string: &str, index: usize) -> usize {
    index.checked_sub(1).map_or(0, |before| next_cluster(string, before))
}

/// The boundary between clusters that is at an index, or else the one before it.
pub(super) fn floor_cluster(string: &str, index: usize) -> usize {
    if index >= string.len() { string.len() } else { previous_cluster(string, index + 1) }
}

/// The words, the runs of spaces and the punctuation marks.
fn segments(string: &str) -> impl Iterator<Item = Range<usize>> {
    string.split_word_bound_indices().map(|(start, segment)| start..start + segment.len())
}

fn words(string: &str) -> impl Iterator<Item = Range<usize>> {
    segments(string).filter(|segment| !string[segment.clone()].trim().is_empty())
}

pub(super) fn word_start_before(string: &str, index: usize) -> usize {
    words(string).map(|word| word.start).take_while(|start| *start < index).last().unwrap_or(0)
}

pub(super) fn word_end_after(string: &str, index: usize) -> usize {
    words(string).map(|word| word.end).find(|end| *end > index).unwrap_or(string.len())
}

/// The word or the spaces that a byte is in, or else the last of those.
pub(super) fn word_at(string: &str, index: usize) -> Range<usize> {
    segments(string).take_while(|segment| segment.start <= index).last().unwrap_or_default()
}

/// The paragraph that a byte is in, without its line break.
pub(super) fn paragraph_at(string: &str, index: usize) -> Range<usize> {
    let breaks = || string.match_indices('\n').map(|(at, _)| at);
    let start = breaks().take_while(|at| *at < index).last().map_or(0, |at| at + 1);
    start..breaks().find(|at| *at >= index).unwrap_or(string.len())
}
