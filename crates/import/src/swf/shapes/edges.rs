//! Chains the edges of a shape into paths.
//!
//! A SWF holds no outlines. It lists edges in any order, each with the fill on its left and on its right.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};
use swf::{LineStyle, PointDelta, ShapeRecord, ShapeStyles, StyleChangeData, Twips};
use tiny_skia_path::{Path, PathBuilder, Transform};

use crate::swf::records::TWIPS_PER_PIXEL;

/// Styles are numbered from 1, and 0 means that an edge has none.
const NO_STYLE: u32 = 0;

/// Points are in twips, so that edges which meet have exactly equal ends.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: IVec2,
    /// The control point of a quadratic curve. A straight edge has none.
    pub control: Option<IVec2>,
    pub to: IVec2,
    pub styles: EdgeStyles,
}

/// The numbers of an edge's styles.
#[derive(Clone, Copy, Default)]
pub(super) struct EdgeStyles {
    /// `FillStyle0` in the specification.
    left_fill: u32,
    /// `FillStyle1` in the specification.
    right_fill: u32,
    line: u32,
}

impl EdgeStyles {
    fn update(&mut self, change: &StyleChangeData) {
        self.left_fill = change.fill_style_0.unwrap_or(self.left_fill);
        self.right_fill = change.fill_style_1.unwrap_or(self.right_fill);
        self.line = change.line_style.unwrap_or(self.line);
    }
}

/// Looks up a style by its number, which must not be [`NO_STYLE`].
pub(super) fn style_at<T>(styles: &[T], number: u32) -> Option<&T> {
    styles.get(number as usize - 1)
}

/// The edges that use one set of style arrays.
pub(super) struct EdgeGroup<'a> {
    /// The first group has no new styles, and uses the shape's own.
    pub new_styles: Option<&'a ShapeStyles>,
    pub edges: Vec<Edge>,
}

/// Decodes shape records into edges. The result always has a first group, even if it is empty.
pub(super) fn edge_groups(records: &[ShapeRecord]) -> Vec<EdgeGroup<'_>> {
    let mut groups = Vec::new();
    let mut group = EdgeGroup { new_styles: None, edges: Vec::new() };
    let mut position = IVec2::ZERO;
    let mut styles = EdgeStyles::default();
    for record in records {
        match record {
            ShapeRecord::StyleChange(change) => {
                if let Some(new_styles) = &change.new_styles {
                    groups.push(group);
                    group = EdgeGroup { new_styles: Some(new_styles), edges: Vec::new() };
                    styles = EdgeStyles::default();
                }
                if let Some(point) = change.move_to {
                    position = IVec2::new(point.x.get(), point.y.get());
                }
                styles.update(change);
            }
            ShapeRecord::StraightEdge { delta } => {
                let to = moved(position, delta);
                group.edges.push(Edge { from: position, control: None, to, styles });
                position = to;
            }
            ShapeRecord::CurvedEdge { control_delta, anchor_delta } => {
                let control = moved(position, control_delta);
                let to = moved(control, anchor_delta);
                group.edges.push(Edge { from: position, control: Some(control), to, styles });
                position = to;
            }
        }
    }
    groups.push(group);
    groups
}

/// The edges of a glyph or a morph shape, which have only one set of styles.
pub(super) fn first_group_edges(records: &[ShapeRecord]) -> Vec<Edge> {
    edge_groups(records).swap_remove(0).edges
}

/// Returns `None` for a glyph with no outline.
pub(in crate::swf) fn glyph_path(records: &[ShapeRecord]) -> Option<Path> {
    let (_, path) = fill_paths(&first_group_edges(records)).next()?;
    Some(path)
}

/// The number and the outline of each fill style that the edges use, in order.
pub(super) fn fill_paths(edges: &[Edge]) -> impl Iterator<Item = (u32, Path)> {
    // Each fill gets its edges turned so that it lies on their right, and they then chain head to tail.
    let mut edges_by_style: BTreeMap<u32, Vec<Edge>> = BTreeMap::new();
    for edge in edges {
        let EdgeStyles { left_fill, right_fill, .. } = edge.styles;
        if left_fill == right_fill {
            continue;
        }
        if left_fill != NO_STYLE {
            edges_by_style.entry(left_fill).or_default().push(Edge { from: edge.to, to: edge.from, ..*edge });
        }
        if right_fill != NO_STYLE {
            edges_by_style.entry(right_fill).or_default().push(*edge);
        }
    }
    edges_by_style.into_iter().filter_map(|(style, edges)| Some((style, chain_into_loops(&edges)?)))
}

fn chain_into_loops(edges: &[Edge]) -> Option<Path> {
    let mut unused = UnusedEdges::new(edges);
    let mut builder = PathBuilder::new();
    for start in edges.iter().map(|edge| edge.from) {
        let Some(mut edge) = unused.take_from(start) else { continue };
        move_to(&mut builder, start);
        append_edge(&mut builder, edge);
        while edge.to != start {
            let Some(next) = unused.take_from(edge.to) else { break };
            append_edge(&mut builder, next);
            edge = next;
        }
        builder.close();
    }
    builder.finish()
}

/// The edges that are not yet in a loop, by the point that they start from.
struct UnusedEdges<'a>(HashMap<IVec2, Vec<&'a Edge>>);

impl<'a> UnusedEdges<'a> {
    fn new(edges: &'a [Edge]) -> Self {
        let mut by_start: HashMap<IVec2, Vec<&Edge>> = HashMap::new();
        // The lists are built backwards, so that `pop` gives edges in the file's order.
        for edge in edges.iter().rev() {
            by_start.entry(edge.from).or_default().push(edge);
        }
        Self(by_start)
    }

    fn take_from(&mut self, point: IVec2) -> Option<&'a Edge> {
        self.0.get_mut(&point)?.pop()
    }
}

/// The number and the path of each line style that the edges use, in order.
pub(super) fn line_paths(edges: &[Edge], line_styles: &[LineStyle]) -> impl Iterator<Item = (u32, Path)> {
    let mut builders: BTreeMap<u32, PathBuilder> = BTreeMap::new();
    for run in edges.chunk_by(|edge, next| edge.styles.line == next.styles.line && edge.to == next.from) {
        let style = run[0].styles.line;
        if style == NO_STYLE {
            continue;
        }
        let builder = builders.entry(style).or_default();
        let start = run[0].from;
        move_to(builder, start);
        for edge in run {
            append_edge(builder, edge);
        }
        let is_loop = run.len() > 1 && run[run.len() - 1].to == start;
        if is_loop && style_at(line_styles, style).is_some_and(LineStyle::allow_close) {
            builder.close();
        }
    }
    builders.into_iter().filter_map(|(style, builder)| Some((style, builder.finish()?)))
}

/// Returns `None` if the transformed path is not finite.
pub(super) fn transformed_path(path: &Path, transform: Affine2) -> Option<Arc<Path>> {
    let [a, b, c, d, e, f] = transform.to_cols_array();
    path.clone().transform(Transform::from_row(a, b, c, d, e, f)).map(Arc::new)
}

fn moved(point: IVec2, delta: &PointDelta<Twips>) -> IVec2 {
    point.saturating_add(IVec2::new(delta.dx.get(), delta.dy.get()))
}

fn to_pixels(twips: IVec2) -> Vec2 {
    twips.as_vec2() / TWIPS_PER_PIXEL
}

fn move_to(builder: &mut PathBuilder, twips: IVec2) {
    let point = to_pixels(twips);
    builder.move_to(point.x, point.y);
}

fn append_edge(builder: &mut PathBuilder, edge: &Edge) {
    let to = to_pixels(edge.to);
    match edge.control.map(to_pixels) {
        Some(control) => builder.quad_to(control.x, control.y, to.x, to.y),
        None => builder.line_to(to.x, to.y),
    }
}
