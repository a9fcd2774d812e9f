//! Cuts up a sheet that has no names.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{DrawingExt, Layer, Node, NodeError, NodeKind, Outline};
use spritekiln_core::{Asset, Drawing, Rect, Result};
use spritekiln_files::limits;

use crate::svg::convert::Converter;
use crate::svg::notes::Notes;

/// The top-level groups, under any wrappers. Loose shapes that overlap stay together.
pub(super) fn groups(node: &Node, converter: &Converter<'_>) -> Result<Vec<Node>> {
    let NodeKind::Layer(layer) = node.kind() else { return Ok(vec![node.clone()]) };
    let children: Vec<&Node> =
        layer.children.iter().filter(|child| !child.loose_bounds().is_empty()).collect();
    let parts: Vec<Vec<Node>> = match children[..] {
        [only] => groups(only, converter)?.into_iter().map(|part| vec![part]).collect(),
        _ => clusters(&children),
    };
    let shell = Layer { children: Vec::new(), ..layer.clone() };
    parts.into_iter().map(|children| converter.layer(Layer { children, ..shell.clone() })).collect()
}

/// usvg wraps a shape that has a transform or an opacity, and that is no group of the artist's.
fn is_loose(node: &Node) -> bool {
    match node.kind() {
        NodeKind::Shape(_) => true,
        NodeKind::Layer(layer) => {
            let is_plain = layer.transform == Affine2::IDENTITY && layer.opacity == 1.0;
            !is_plain && layer.children.len() == 1 && is_loose(&layer.children[0])
        }
    }
}

fn clusters(nodes: &[&Node]) -> Vec<Vec<Node>> {
    let mut finished: Vec<Vec<usize>> = Vec::new();
    let mut open: Vec<(Rect, Vec<usize>)> = Vec::new();
    for (position, node) in nodes.iter().enumerate() {
        if !is_loose(node) {
            finished.push(vec![position]);
            continue;
        }
        let (mut bounds, mut members) = (node.tight_bounds(Affine2::IDENTITY), vec![position]);
        // Shapes that only abut are parts of one thing too.
        let reach = bounds.expanded(Vec2::splat(0.01));
        for (other, mut joined) in open.extract_if(.., |(other, _)| other.overlaps(reach)) {
            bounds = bounds.union(other);
            joined.append(&mut members);
            members = joined;
        }
        open.push((bounds, members));
    }
    finished.extend(open.into_iter().map(|(_, members)| members));
    finished.iter_mut().for_each(|members| members.sort_unstable());
    finished.sort();
    finished.into_iter().map(|members| members.into_iter().map(|at| nodes[at].clone()).collect()).collect()
}

/// The cells that hold anything, with their numbers.
pub(super) fn cells(node: &Node, (page, size): (Vec2, Vec2), notes: &Notes) -> Result<Vec<(u32, Asset)>> {
    if !(size.is_finite() && size.min_element() > 0.0) {
        return Err(notes.error(None, format!("a grid's cells must have a size above 0, not {size}")));
    }
    let count = (page / size - 1e-3).ceil().max(Vec2::ONE);
    if count.element_product() > limits::GRID_CELLS as f32 {
        return Err(
            notes.error(None, format!("the grid has more than the limit of {} cells", limits::GRID_CELLS))
        );
    }
    let mut cells = Vec::new();
    for number in 0..count.element_product() as u32 {
        let place = Vec2::new((number % count.x as u32) as f32, (number / count.x as u32) as f32);
        let asset = cell(node, Rect::new(place * size, size)).map_err(|fault| notes.error(None, fault))?;
        if !asset.drawing().bounds().is_empty() {
            cells.push((number, asset));
        }
    }
    Ok(cells)
}

/// What lies in an area of a page, with the pivot in its middle.
pub(crate) fn cell(page: &Node, area: Rect) -> Result<Asset, NodeError> {
    let content = Vec::from_iter(within(page, Affine2::IDENTITY, area)?);
    let drawing = Drawing::from_root(Node::layer(Layer { clip: Outline::rect(area), ..Layer::of(content) })?);
    Ok(Asset::new(drawing).with_frame(area).with_origin(area.center()))
}

/// The parts that reach into a cell, so that it is trimmed to its own art.
fn within(node: &Node, transform: Affine2, cell: Rect) -> Result<Option<Node>, NodeError> {
    if !node.loose_bounds().transformed(transform).overlaps(cell) {
        return Ok(None);
    }
    match node.kind() {
        NodeKind::Layer(layer) if layer.filter.is_none() => {
            let mut children = Vec::new();
            for child in &layer.children {
                children.extend(within(child, transform * layer.transform, cell)?);
            }
            if children.is_empty() {
                return Ok(None);
            }
            Node::layer(Layer { children, ..layer.clone() }).map(Some)
        }
        _ => Ok(Some(node.clone()).filter(|_| !node.tight_bounds(transform).intersection(cell).is_empty())),
    }
}
