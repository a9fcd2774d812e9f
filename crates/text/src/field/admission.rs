//! Decides how much of some typed or pasted text a field takes.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Settings;
use crate::plain_text::{on_one_line, with_line_breaks};

/// The most bytes that a field holds, whatever its limit of clusters. It is laid out again for each edit.
const MAX_BYTES: usize = 1 << 16;
/// A field holds this many bytes for each cluster of its limit, since a cluster can have any number of accents.
/// The longest emoji have about half as many.
const BYTES_PER_CLUSTER: usize = 64;

/// What of `text` can replace a range of `string`. Layout takes it as it is, so the field's indices are parley's too.
pub(super) fn admitted(text: &str, string: &str, range: Range<usize>, settings: &Settings) -> String {
    let mut text = if settings.is_multiline { with_line_breaks(text) } else { on_one_line(text) };
    if let Some(is_accepted) = &settings.filter {
        text.retain(|character| is_accepted(character));
    }
    let length = fitting_length(&text, [&string[..range.start], &string[range.end..]], settings.max_length);
    text.truncate(length);
    text
}

/// The bytes of as many clusters of `insertion` as can go between two strings without passing the limits.
fn fitting_length(insertion: &str, [before, after]: [&str; 2], max_length: usize) -> usize {
    let max_bytes = max_length.saturating_mul(BYTES_PER_CLUSTER).min(MAX_BYTES);
    let length_with = |end: usize| before.len() + end + after.len();
    let ends = insertion.grapheme_indices(true).map(|(start, cluster)| start + cluster.len());
    let ends: Vec<usize> = ends.take_while(|end| length_with(*end) <= max_bytes).collect();
    // No cluster is shorter than a byte, which saves most counting.
    let has_few_enough = |end: &usize| {
        length_with(*end) <= max_length
            || [before, &insertion[..*end], after].concat().graphemes(true).count() <= max_length
    };
    ends[..ends.partition_point(has_few_enough)].last().copied().unwrap_or(0)
}
