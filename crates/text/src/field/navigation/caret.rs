//! A place between two clusters, and where that shows.

use glam::Vec2;
use spritekiln_core::internal::{ClusterExt, TextExt};
use spritekiln_core::{Cluster, Rect, Text};

/// Where a line wraps or the direction changes, one index shows in two places, so a caret also says which of its two
/// clusters it stands beside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Caret {
    pub index: usize,
    /// Whether it stands beside the cluster that ends at the index.
    pub is_upstream: bool,
}

impl Caret {
    /// Beside the cluster that starts at an index.
    pub fn before(index: usize) -> Self {
        Self { index, is_upstream: false }
    }

    /// Beside the cluster that ends at an index, unless that is a line break.
    pub fn after(index: usize) -> Self {
        Self { index, is_upstream: true }
    }

    pub fn at_point(text: &Text, point: Vec2) -> Self {
        let index = text.caret_at(point);
        let distance = |caret: Self| {
            let center = caret.area(text).center();
            ((center.y - point.y).abs(), (center.x - point.x).abs())
        };
        let [before, after] = [Self::before(index), Self::after(index)];
        let is_over_next_cluster =
            text.cluster_at(point).is_some_and(|cluster| cluster.range().start == index);
        if is_over_next_cluster || distance(before) < distance(after) { before } else { after }
    }

    /// The cluster that it stands beside. There is none on an empty last line.
    pub fn cluster(self, text: &Text) -> Option<Cluster<'_>> {
        let next_index = text.layout().clusters.partition_point(|cluster| cluster.range.end <= self.index);
        let next = text.cluster(next_index);
        let previous = next_index.checked_sub(1).and_then(|index| text.cluster(index));
        let previous = previous.filter(|cluster| !cluster.is_line_break());
        if self.is_upstream { previous.or(next) } else { next.or(previous) }
    }

    pub fn line(self, text: &Text) -> usize {
        self.cluster(text).map_or(text.line_count() - 1, Cluster::line)
    }

    pub fn is_rtl(self, text: &Text) -> bool {
        self.cluster(text).is_some_and(Cluster::is_rtl)
    }

    /// A line's height, with no width.
    pub fn area(self, text: &Text) -> Rect {
        let Some(cluster) = self.cluster(text) else { return text.caret(self.index) };
        let placed = &text.layout().clusters[cluster.index()];
        let x = if placed.range.start == self.index { placed.leading_edge() } else { placed.trailing_edge() };
        text.layout().area_in_line(placed.line, x, x)
    }
}
