//! Chains the edges of a shape into paths.
//!
//! A SWF holds no outlines. It lists edges in any order, each with the fill on its left and on its right.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec2, Vec2};
use swf::{PointDelta, ShapeRecord, ShapeStyles, Twips};
use tiny_skia_path::{Path, PathBuilder};

/// In twips, so that edges which meet are exactly equal there.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: IVec2,
    pub control: Option<IVec2>,
    pub to: IVec2,
    /// Left and right. Styles count from 1, and 0 is none.
    pub fills: [u32; 2],
    pub line: u32,
}

/// The edges between one set of styles and the next. The first run has the shape's own styles.
pub(super) fn runs(records: &[ShapeRecord]) -> Vec<(Option<&ShapeStyles>, Vec<Edge>)> {
    let (mut runs, mut run) = (Vec::new(), (None, Vec::new()));
    let mut pen = Edge { from: IVec2::ZERO, control: None, to: IVec2::ZERO, fills: [0; 2], line: 0 };
    let moved = |from: IVec2, delta: &PointDelta<Twips>| {
        from.saturating_add(IVec2::new(delta.dx.get(), delta.dy.get()))
    };
    for record in records {
        pen.from = pen.to;
        match record {
            ShapeRecord::StyleChange(change) => {
                if let Some(styles) = &change.new_styles {
                    runs.push(std::mem::replace(&mut run, (Some(styles), Vec::new())));
                    (pen.fills, pen.line) = ([0; 2], 0);
                }
                pen.to = change.move_to.map_or(pen.to, |point| IVec2::new(point.x.get(), point.y.get()));
                pen.fills = [
                    change.fill_style_0.unwrap_or(pen.fills[0]),
                    change.fill_style_1.unwrap_or(pen.fills[1]),
                ];
                pen.line = change.line_style.unwrap_or(pen.line);
                continue;
            }
            ShapeRecord::StraightEdge { delta } => (pen.control, pen.to) = (None, moved(pen.from, delta)),
            ShapeRecord::CurvedEdge { control_delta, anchor_delta } => {
                let control = moved(pen.from, control_delta);
                (pen.control, pen.to) = (Some(control), moved(control, anchor_delta));
            }
        }
        run.1.push(pen);
    }
    runs.push(run);
    runs
}

fn pixels(twips: IVec2) -> Vec2 {
    twips.as_vec2() / 20.0
}

fn start(path: &mut PathBuilder, edge: &Edge) {
    path.move_to(pixels(edge.from).x, pixels(edge.from).y);
}

fn follow(path: &mut PathBuilder, edge: &Edge) {
    let to = pixels(edge.to);
    match edge.control.map(pixels) {
        Some(control) => path.quad_to(control.x, control.y, to.x, to.y),
        None => path.line_to(to.x, to.y),
    }
}

/// The outline of each fill style, in order.
pub(super) fn fills(edges: &[Edge]) -> impl Iterator<Item = (u32, Path)> {
    let mut by_style: BTreeMap<u32, Vec<Edge>> = BTreeMap::new();
    for edge in edges.iter().filter(|edge| edge.fills[0] != edge.fills[1]) {
        let turned = Edge { from: edge.to, to: edge.from, ..*edge };
        for (style, edge) in edge.fills.into_iter().zip([turned, *edge]).filter(|(style, _)| *style > 0) {
            by_style.entry(style).or_default().push(edge);
        }
    }
    by_style.into_iter().filter_map(|(style, edges)| Some((style, loops(&edges)?)))
}

fn loops(edges: &[Edge]) -> Option<Path> {
    let (mut leaving, mut path) = (HashMap::<IVec2, Vec<&Edge>>::new(), PathBuilder::new());
    edges.iter().rev().for_each(|edge| leaving.entry(edge.from).or_default().push(edge));
    for first in edges {
        let mut take = |from: IVec2| leaving.get_mut(&from)?.pop();
        let Some(mut edge) = take(first.from) else { continue };
        start(&mut path, edge);
        follow(&mut path, edge);
        while let Some(next) = (edge.to != first.from).then(|| take(edge.to)).flatten() {
            follow(&mut path, next);
            edge = next;
        }
        path.close();
    }
    path.finish()
}

/// The path of each line style, in order. `closes` says whether a style joins the ends of a loop.
pub(super) fn lines(edges: &[Edge], closes: impl Fn(u32) -> bool) -> impl Iterator<Item = (u32, Path)> {
    let mut by_style: BTreeMap<u32, PathBuilder> = BTreeMap::new();
    for line in edges
        .chunk_by(|one, next| one.line == next.line && one.to == next.from)
        .filter(|line| line[0].line > 0)
    {
        let path = by_style.entry(line[0].line).or_default();
        start(path, &line[0]);
        line.iter().for_each(|edge| follow(path, edge));
        if line.len() > 1 && line[line.len() - 1].to == line[0].from && closes(line[0].line) {
            path.close();
        }
    }
    by_style.into_iter().filter_map(|(style, path)| Some((style, path.finish()?)))
}
