//! Chains the edges of a shape into paths.
//!
//! A SWF holds no outlines. It lists edges in any order, each with the fill on its left and on its right.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};
use tiny_skia_path::{Path, PathBuilder, Transform};

use crate::swf::{LineStyle, TWIPS_PER_PIXEL};

/// Styles are numbered from 1, and 0 means that an edge has none.
const NO_STYLE: u32 = 0;

/// Points are in twips, so that edges which meet have exactly equal ends.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: IVec2,
    /// The control point of a quadratic curve. A straight edge has none.
    pub control: Option<IVec2>,
    pub to: IVec2,
    pub styles: EdgeStyles,
}

/// The numbers of an edge's styles.
#[derive(Clone, Copy, Default)]
pub struct EdgeStyles {
    /// `FillStyle0` in the specification.
    pub left_fill: u32,
    /// `FillStyle1` in the specification.
    pub right_fill: u32,
    pub line: u32,
}

/// Looks up a style by its number, which must not be `NO_STYLE`.
pub fn style_at<T>(styles: &[T], number: u32) -> Option<&T> {
    styles.get(number as usize - 1)
}

/// The number and the outline of each fill style that the edges use, in order.
pub fn fill_paths(edges: &[Edge]) -> impl Iterator<Item = (u32, Path)> {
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
pub fn line_paths(edges: &[Edge], line_styles: &[LineStyle]) -> impl Iterator<Item = (u32, Path)> {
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
        if is_loop && style_at(line_styles, style).is_some_and(|line| line.may_close) {
            builder.close();
        }
    }
    builders.into_iter().filter_map(|(style, builder)| Some((style, builder.finish()?)))
}

/// Returns `None` if the transformed path is not finite.
pub fn transformed_path(path: &Path, transform: Affine2) -> Option<Arc<Path>> {
    let [a, b, c, d, e, f] = transform.to_cols_array();
    path.clone().transform(Transform::from_row(a, b, c, d, e, f)).map(Arc::new)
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
