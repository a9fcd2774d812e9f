//! Decodes the records of shapes, morph shapes and glyphs into edges.

use glam::IVec2;
use spritekiln_core::FillRule;
use spritekiln_movie::swf::{Edge, EdgeStyles, MorphShape, Shape, fill_paths};
use swf::{DefineMorphShape, PointDelta, ShapeFlag, ShapeRecord, ShapeStyles, StyleChangeData, Twips};
use tiny_skia_path::Path;

use super::records::{to_fill_style, to_line_style};

pub(super) fn read_shape(tag: &swf::Shape) -> Shape {
    let is_non_zero = tag.flags.contains(ShapeFlag::NON_ZERO_WINDING_RULE);
    let fill_rule = if is_non_zero { FillRule::NonZero } else { FillRule::EvenOdd };
    let mut shape = Shape::default();
    for group in edge_groups(&tag.shape) {
        let styles = group.new_styles.unwrap_or(&tag.styles);
        let fill_styles = Vec::from_iter(styles.fill_styles.iter().map(to_fill_style));
        let line_styles = Vec::from_iter(styles.line_styles.iter().map(to_line_style));
        shape.add_edges(&group.edges, &fill_styles, &line_styles, fill_rule);
    }
    shape
}

pub(super) fn read_morph_shape(tag: DefineMorphShape) -> MorphShape {
    let DefineMorphShape { start, end, .. } = tag;
    MorphShape {
        edges: first_group_edges(&start.shape).into_iter().zip(first_group_edges(&end.shape)).collect(),
        fill_styles: start
            .fill_styles
            .iter()
            .map(to_fill_style)
            .zip(end.fill_styles.iter().map(to_fill_style))
            .collect(),
        line_styles: start
            .line_styles
            .iter()
            .map(to_line_style)
            .zip(end.line_styles.iter().map(to_line_style))
            .collect(),
    }
}

fn update_styles(styles: &mut EdgeStyles, change: &StyleChangeData) {
    styles.left_fill = change.fill_style_0.unwrap_or(styles.left_fill);
    styles.right_fill = change.fill_style_1.unwrap_or(styles.right_fill);
    styles.line = change.line_style.unwrap_or(styles.line);
}

/// The edges that use one set of style arrays.
struct EdgeGroup<'a> {
    /// The first group has no new styles, and uses the shape's own.
    new_styles: Option<&'a ShapeStyles>,
    edges: Vec<Edge>,
}

/// Decodes shape records into edges. The result always has a first group, even if it is empty.
fn edge_groups(records: &[ShapeRecord]) -> Vec<EdgeGroup<'_>> {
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
                update_styles(&mut styles, change);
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
fn first_group_edges(records: &[ShapeRecord]) -> Vec<Edge> {
    edge_groups(records).swap_remove(0).edges
}

/// Returns `None` for a glyph with no outline.
pub(super) fn glyph_path(records: &[ShapeRecord]) -> Option<Path> {
    let (_, path) = fill_paths(&first_group_edges(records)).next()?;
    Some(path)
}

fn moved(point: IVec2, delta: &PointDelta<Twips>) -> IVec2 {
    point.saturating_add(IVec2::new(delta.dx.get(), delta.dy.get()))
}
