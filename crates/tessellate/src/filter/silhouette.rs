//! Draws a layer's children with their alpha raised to 1, as editors do to cast shadows from translucent paint.
//!
//! Raising the alpha of drawn pixels would also raise that of their edges, and make the shapes fatter and jagged.
//! Drawing the outlines in an opaque colour does not, and takes no pass.

use glam::Affine2;
use spritekiln_vector::internal::{Brush, GradientGeometry, Node, NodeKind, Outline, PixelRect, Shape};

use crate::Shading;
use crate::planner::canvas::{PaintItem, PlacedOutline};
use crate::planner::touched_pixels;

/// The outlines of some nodes, placed in their parent, if `gain` times the alpha is at least 1 all over each.
pub(super) fn outlines(nodes: &[Node], gain: f32) -> Option<Vec<PlacedOutline<'_>>> {
    let mut found = Vec::new();
    collect(nodes, Affine2::IDENTITY, gain, &mut found)?;
    Some(found)
}

/// An opaque item for an outline, unless it lies outside the window. `transform` maps its parent to pixels.
pub(super) fn item(
    placed: PlacedOutline<'_>,
    transform: Affine2,
    window: PixelRect,
) -> Option<PaintItem<'_>> {
    let placed = PlacedOutline { transform: transform * placed.transform, ..placed };
    let bounds = touched_pixels(placed.outline.loose_bounds(), placed.transform).intersection(window);
    (!bounds.is_empty())
        .then(|| PaintItem { outline: Some(placed), ..PaintItem::quad(bounds, Shading::Solid) })
}

fn collect<'a>(
    nodes: &'a [Node],
    transform: Affine2,
    gain: f32,
    found: &mut Vec<PlacedOutline<'a>>,
) -> Option<()> {
    for node in nodes.iter().filter(|node| !node.loose_bounds().is_empty()) {
        match node.kind() {
            // Editors write a shape with several fills as that many copies of it.
            NodeKind::Shape(shape)
                if found.last().is_some_and(|last| is_same_fill(*last, &shape.outline, transform)) => {}
            NodeKind::Shape(shape) if least_alpha(shape) * gain >= 1.0 => {
                found.push(PlacedOutline { outline: &shape.outline, transform });
            }
            NodeKind::Layer(layer)
                if layer.filter.is_none() && layer.clip.is_none() && layer.mask.is_none() =>
            {
                collect(&layer.children, transform * layer.transform, gain * layer.opacity, found)?;
            }
            _ => return None,
        }
    }
    Some(())
}

fn is_same_fill(placed: PlacedOutline<'_>, outline: &Outline, transform: Affine2) -> bool {
    let (Outline::Fill(path, rule), Outline::Fill(other_path, other_rule)) = (placed.outline, outline) else {
        return false;
    };
    placed.transform == transform && rule == other_rule && path == other_path
}

/// A lower bound on the alpha inside a shape.
fn least_alpha(shape: &Shape) -> f32 {
    let of_brush = match &shape.brush {
        Brush::Solid(color) => color.alpha(),
        Brush::Gradient(gradient) => match gradient.geometry {
            // A focus that is not inside the outer circle leaves part of the plane clear.
            GradientGeometry::Radial { focus, focus_radius, center, radius }
                if focus.distance(center) + focus_radius >= radius =>
            {
                0.0
            }
            _ => gradient.stops.iter().map(|(_, color)| color.alpha()).reduce(f32::min).unwrap_or(0.0),
        },
        Brush::Bitmap(..) | Brush::Pattern(_) => 0.0,
    };
    of_brush * shape.opacity
}
