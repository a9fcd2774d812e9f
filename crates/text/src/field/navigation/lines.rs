//! The ends of a text's lines.

use spritekiln_core::Text;
use spritekiln_core::internal::{ClusterExt, TextExt};

use super::caret::Caret;

pub(super) fn start(text: &Text, line: usize) -> Caret {
    let first = text.cluster(text.layout().lines[line].clusters.start);
    Caret::before(first.map_or(text.string().len(), |cluster| cluster.range().start))
}

/// The end of a line is before its line break.
pub(super) fn end(text: &Text, line: usize) -> Caret {
    let last = text.layout().lines[line].clusters.clone().next_back().and_then(|index| text.cluster(index));
    match last {
        Some(cluster) if cluster.is_line_break() => Caret::before(cluster.range().start),
        Some(cluster) => Caret::after(cluster.range().end),
        None => start(text, line),
    }
}

/// The y halfway down a line.
pub(super) fn middle(text: &Text, line: usize) -> f32 {
    text.layout().area_in_line(line, 0.0, 0.0).center().y
}

/// A caret at the right edge, or at the left edge, of each cluster of a line.
pub(super) fn edges(text: &Text, line: usize, is_right: bool) -> impl Iterator<Item = Caret> {
    let clusters = text.layout().lines[line].clusters.clone().filter_map(|index| text.cluster(index));
    clusters.filter(|cluster| !cluster.is_line_break()).map(move |cluster| {
        let is_at_end = is_right != cluster.is_rtl();
        if is_at_end { Caret::after(cluster.range().end) } else { Caret::before(cluster.range().start) }
    })
}
