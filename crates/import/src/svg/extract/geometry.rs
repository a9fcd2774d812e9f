//! Measures elements by their bare outlines, whether or not they are painted.

use glam::{Affine2, Vec2};
use spritekiln_core::Rect;
use usvg::{Group, Node};

use crate::marker_geometry::Geometry;
use crate::svg::convert::affine;

/// Measures the last group of a branch, which runs down from the root.
pub(super) fn measure_branch(branch: &[&Group], to_design_units: Affine2) -> Geometry {
    let mut geometry = Geometry::default();
    if let Some((last, ancestors)) = branch.split_last() {
        let mut transform = to_design_units;
        for ancestor in ancestors {
            transform *= affine(ancestor.transform());
        }
        add_group(&mut geometry, last, transform);
    }
    geometry
}

fn add_group(geometry: &mut Geometry, group: &Group, outer: Affine2) {
    let transform = outer * affine(group.transform());
    for child in group.children() {
        match child {
            Node::Group(group) => add_group(geometry, group, transform),
            Node::Text(text) => add_group(geometry, text.flattened(), transform),
            Node::Path(path) => geometry.add_path(path.data(), transform),
            Node::Image(image) => {
                geometry.add_rect(
                    Rect::new(Vec2::ZERO, [image.size().width(), image.size().height()]),
                    transform,
                );
            }
        }
    }
}
