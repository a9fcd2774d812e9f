//! Between indices of a text's string and points of its box: carets, selections and hit tests.

use std::ops::{Range, RangeBounds};

use glam::Vec2;

use super::Text;
use super::cluster::{Cluster, ClusterExt};
use crate::Rect;

/// Two boxes on a line count as one area if the gap between them is under this share of the line's height.
const MAX_AREA_GAP: f32 = 1e-3;

impl Text {
    /// Where a caret stands before the cluster that holds this byte, as a line's height of no width. At the string's
    /// length or past it, the caret stands after the last cluster.
    pub fn caret(&self, index: usize) -> Rect {
        let layout = &self.0.layout;
        let next = layout.clusters.partition_point(|cluster| cluster.range.end <= index);
        if let Some(cluster) = layout.clusters.get(next) {
            return layout.area_in_line(cluster.line, cluster.leading_edge(), cluster.leading_edge());
        }
        let Some(line) = layout.lines.last() else { return Rect::new(layout.bounds.min, Vec2::ZERO) };
        let last = layout.clusters[line.clusters.clone()].last();
        let x = last.map_or(line.empty_x, |cluster| cluster.trailing_edge());
        layout.area_in_line(layout.lines.len() - 1, x, x)
    }

    /// The index of the caret that is nearest to a point, as a click would place it. It never splits a cluster.
    pub fn caret_at(&self, point: impl Into<Vec2>) -> usize {
        let point = point.into();
        let distance = |cluster: &Cluster<'_>| {
            let area = cluster.area();
            (area.min.x - point.x).max(point.x - area.max.x)
        };
        let nearest = self.clusters_of_line_at(point.y).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(cluster) = nearest else { return self.string().len() };
        let is_on_left_half = point.x <= cluster.area().center().x;
        let is_on_leading_half = is_on_left_half != cluster.is_rtl();
        // A caret after a line break, or after the space at which a line wraps, would be on the next line.
        let ends_line = self.cluster(cluster.index() + 1).is_some_and(|next| next.line() != cluster.line());
        let is_break = cluster.is_line_break() || (ends_line && cluster.as_str().trim().is_empty());
        if is_on_leading_half || is_break { cluster.range().start } else { cluster.range().end }
    }

    /// The cluster whose box holds a point, if it is [revealed](Self::revealed).
    pub fn cluster_at(&self, point: impl Into<Vec2>) -> Option<Cluster<'_>> {
        let point = point.into();
        let mut revealed =
            self.clusters_of_line_at(point.y).filter(|cluster| cluster.index() < self.0.revealed);
        revealed.find(|cluster| !cluster.area().is_empty() && cluster.area().contains(point))
    }

    /// The name of the link at a point.
    pub fn link_at(&self, point: impl Into<Vec2>) -> Option<&str> {
        self.cluster_at(point)?.link()
    }

    /// The boxes that cover the clusters which start in a range of bytes, as a selection shows them. A line has more
    /// than one where the text changes direction.
    pub fn areas(&self, range: impl RangeBounds<usize>) -> Vec<Rect> {
        joined_areas(self.clusters().filter(|cluster| range.contains(&cluster.range().start)))
    }

    /// The boxes that cover the spans of this name.
    pub fn span_areas(&self, name: &str) -> Vec<Rect> {
        joined_areas(self.clusters().filter(|cluster| cluster.is_in(name)))
    }

    /// The clusters of the line that is nearest to a height.
    fn clusters_of_line_at(&self, y: f32) -> impl Iterator<Item = Cluster<'_>> {
        let lines = &self.0.layout.lines;
        let line = lines.get(lines.partition_point(|line| line.bottom <= y)).or(lines.last());
        let indices: Range<usize> = line.map(|line| line.clusters.clone()).unwrap_or_default();
        indices.map(|index| Cluster::new(&self.0.layout, index))
    }
}

/// The boxes of some clusters from the top left on, with those that touch on a line made one.
fn joined_areas<'a>(clusters: impl Iterator<Item = Cluster<'a>>) -> Vec<Rect> {
    let mut areas: Vec<Rect> = clusters.map(Cluster::area).filter(|area| !area.is_empty()).collect();
    areas.sort_by(|a, b| a.min.y.total_cmp(&b.min.y).then(a.min.x.total_cmp(&b.min.x)));
    let mut joined: Vec<Rect> = Vec::new();
    for area in areas {
        match joined.last_mut() {
            Some(last)
                if last.min.y == area.min.y && area.min.x - last.max.x <= area.size().y * MAX_AREA_GAP =>
            {
                *last = last.union(area);
            }
            _ => joined.push(area),
        }
    }
    joined
}
