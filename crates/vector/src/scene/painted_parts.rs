//! Finds the separate areas that a node paints, so that the empty space between them need not be baked.

use glam::Affine2;
use tiny_skia_path::PathSegment;

use super::outline::to_vec2;
use super::{Node, NodeKind, Outline};
use crate::Rect;

impl Node {
    /// Adds rectangles that together hold all that the node paints after `transform`. What is shorter than
    /// `small_side` is not looked into.
    pub(crate) fn add_painted_parts(&self, transform: Affine2, small_side: f32, parts: &mut Vec<Rect>) {
        let bounds = self.loose_bounds().transformed(transform);
        if bounds.is_empty() {
            return;
        }
        match self.kind() {
            _ if bounds.size().max_element() < small_side => parts.push(bounds),
            NodeKind::Shape(shape) => {
                parts.extend(
                    contour_bounds(&shape.outline).into_iter().map(|part| part.transformed(transform)),
                );
            }
            // A filter can move paint anywhere within its bounds.
            NodeKind::Layer(layer) if layer.filter.is_some() => parts.push(bounds),
            NodeKind::Layer(layer) => {
                for child in &layer.children {
                    child.add_painted_parts(transform * layer.transform, small_side, parts);
                }
            }
        }
    }
}

/// Loose bounds of what each contour paints.
fn contour_bounds(outline: &Outline) -> Vec<Rect> {
    let mut contours: Vec<Rect> = Vec::new();
    for segment in outline.path().segments() {
        let points = match segment {
            PathSegment::MoveTo(to) => {
                contours.push(Rect::EMPTY);
                [to; 3]
            }
            PathSegment::LineTo(to) => [to; 3],
            PathSegment::QuadTo(control, to) => [control, to, to],
            PathSegment::CubicTo(first, second, to) => [first, second, to],
            PathSegment::Close => continue,
        };
        if let Some(bounds) = contours.last_mut() {
            *bounds = bounds.union(Rect::around(points.map(to_vec2)));
        }
    }
    contours.into_iter().map(|bounds| bounds.expanded([outline.reach(); 2])).collect()
}
