//! Makes sprites from a file's geometry alone, with no regard to names: its page, its groups, or a grid.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::{DrawingExt, Layer, Node, NodeError, NodeKind, Outline};
use spritekiln_core::{Asset, Drawing, Rect, Result};
use spritekiln_files::limits;

use super::assemble::NamedAsset;
use super::page::Page;
use crate::svg::convert::Converter;
use crate::svg::diagnostics::Diagnostics;
use crate::svg::options::Selection;

/// Shapes that are closer than this abut, and so belong to one cluster as if they overlapped.
const ABUTTING_DISTANCE: f32 = 0.01;
/// A page that overshoots its grid by less than this share of a cell does so only by rounding.
const GRID_TOLERANCE: f32 = 1e-3;

/// Makes the sprites of a selection that goes by geometry. A selection that goes by names has none.
pub(super) fn split_page(
    tree: &usvg::Tree,
    page: Page,
    stem: &str,
    selection: &Selection,
    diagnostics: &Diagnostics,
) -> Result<Vec<NamedAsset>> {
    let mut converter = Converter::new(diagnostics);
    match selection {
        Selection::Named | Selection::Only(_) | Selection::Whole(_) => Ok(Vec::new()),
        Selection::Page(name) => {
            let root = convert_page(tree, page, &mut converter)?;
            let asset = Asset::new(Drawing::from_root(root).cropped(page.area)).with_frame(page.area);
            Ok(vec![NamedAsset { name: name.clone(), asset }])
        }
        Selection::Groups => {
            let root = convert_page(tree, page, &mut converter)?;
            split_by_groups(&root, stem, &converter)
        }
        Selection::Grid(cell_size) => {
            let root = convert_page(tree, page, &mut converter)?;
            split_by_grid(&root, page.area.size(), *cell_size, stem, diagnostics)
        }
    }
}

fn convert_page<'a>(tree: &'a usvg::Tree, page: Page, converter: &mut Converter<'a>) -> Result<Node> {
    let root = converter.branch("<svg>", &[tree.root()])?;
    page.in_design_units(root, converter)
}

fn split_by_groups(root: &Node, stem: &str, converter: &Converter<'_>) -> Result<Vec<NamedAsset>> {
    let mut sprites = Vec::new();
    for group in groups(root, converter)? {
        let drawing = Drawing::from_root(group);
        let bounds = drawing.bounds();
        if !bounds.is_empty() {
            let name = format!("{stem}_{}", sprites.len());
            sprites.push(NamedAsset { name, asset: Asset::new(drawing).with_origin(bounds.center()) });
        }
    }
    Ok(sprites)
}

/// The top-level groups, looking through any group that holds all the art. Each keeps the transforms and
/// effects of the layers around it. Loose shapes that overlap stay together.
fn groups(node: &Node, converter: &Converter<'_>) -> Result<Vec<Node>> {
    let NodeKind::Layer(layer) = node.kind() else { return Ok(vec![node.clone()]) };
    let children: Vec<&Node> =
        layer.children.iter().filter(|child| !child.loose_bounds().is_empty()).collect();
    let parts: Vec<Vec<Node>> = match children[..] {
        [only] => groups(only, converter)?.into_iter().map(|part| vec![part]).collect(),
        _ => clusters(&children),
    };
    let empty_layer = Layer { children: Vec::new(), ..layer.clone() };
    parts.into_iter().map(|children| converter.layer(Layer { children, ..empty_layer.clone() })).collect()
}

/// Whether a node is a shape outside any group. usvg puts a group around a shape that has a transform or an
/// opacity, and that group is not the artist's.
fn is_loose(node: &Node) -> bool {
    match node.kind() {
        NodeKind::Shape(_) => true,
        NodeKind::Layer(layer) => {
            let is_plain = layer.transform == Affine2::IDENTITY && layer.opacity == 1.0;
            !is_plain && layer.children.len() == 1 && is_loose(&layer.children[0])
        }
    }
}

/// Loose shapes that overlap.
struct Cluster {
    bounds: Rect,
    /// The positions of the shapes among their siblings.
    members: Vec<usize>,
}

/// Sorts siblings into sprites, in the file's order: each group alone, and loose shapes that overlap together.
fn clusters(nodes: &[&Node]) -> Vec<Vec<Node>> {
    let mut parts: Vec<Vec<usize>> = Vec::new();
    let mut clusters: Vec<Cluster> = Vec::new();
    for (position, node) in nodes.iter().enumerate() {
        if !is_loose(node) {
            parts.push(vec![position]);
            continue;
        }
        let mut merged = Cluster { bounds: node.tight_bounds(Affine2::IDENTITY), members: vec![position] };
        let reach = merged.bounds.expanded(Vec2::splat(ABUTTING_DISTANCE));
        for mut other in clusters.extract_if(.., |other| other.bounds.overlaps(reach)) {
            merged.bounds = merged.bounds.union(other.bounds);
            // Appending to the older list keeps a growing cluster from being copied for each new shape.
            other.members.append(&mut merged.members);
            merged.members = other.members;
        }
        clusters.push(merged);
    }
    for mut cluster in clusters {
        cluster.members.sort_unstable();
        parts.push(cluster.members);
    }
    parts.sort();
    parts.into_iter().map(|members| members.into_iter().map(|at| nodes[at].clone()).collect()).collect()
}

/// Makes a sprite of each cell that holds anything. An empty cell still uses up its number.
fn split_by_grid(
    root: &Node,
    page_size: Vec2,
    cell_size: Vec2,
    stem: &str,
    diagnostics: &Diagnostics,
) -> Result<Vec<NamedAsset>> {
    if !(cell_size.is_finite() && cell_size.min_element() > 0.0) {
        let cause = format!("a grid's cells must have a size above 0, not {cell_size}");
        return Err(diagnostics.error(None, cause));
    }
    let count = (page_size / cell_size - GRID_TOLERANCE).ceil().max(Vec2::ONE);
    if count.element_product() > limits::GRID_CELLS as f32 {
        let cause = format!("the grid has more than the limit of {} cells", limits::GRID_CELLS);
        return Err(diagnostics.error(None, cause));
    }
    let columns = count.x as u32;
    let mut sprites = Vec::new();
    for number in 0..count.element_product() as u32 {
        let place = Vec2::new((number % columns) as f32, (number / columns) as f32);
        let area = Rect::new(place * cell_size, cell_size);
        let asset = cut_cell(root, area).map_err(|error| diagnostics.error(None, error))?;
        if !asset.drawing().bounds().is_empty() {
            sprites.push(NamedAsset { name: format!("{stem}_{number}"), asset });
        }
    }
    Ok(sprites)
}

/// Makes a sprite of what lies in an area of a page, with the pivot in the area's middle.
pub(crate) fn cut_cell(page: &Node, area: Rect) -> Result<Asset, NodeError> {
    let content = Vec::from_iter(cull(page, Affine2::IDENTITY, area)?);
    let root = Node::layer(Layer { clip: Outline::rect(area), ..Layer::of(content) })?;
    Ok(Asset::new(Drawing::from_root(root)).with_frame(area).with_origin(area.center()))
}

/// Keeps only the parts of a node that reach into a cell, so that the sprite is trimmed to its own art.
fn cull(node: &Node, transform: Affine2, cell: Rect) -> Result<Option<Node>, NodeError> {
    if !node.loose_bounds().transformed(transform).overlaps(cell) {
        return Ok(None);
    }
    match node.kind() {
        // A filter can move or spread a child into the cell, so a layer that has one stays whole.
        NodeKind::Layer(layer) if layer.filter.is_none() => {
            let mut children = Vec::new();
            for child in &layer.children {
                children.extend(cull(child, transform * layer.transform, cell)?);
            }
            if children.is_empty() {
                return Ok(None);
            }
            Node::layer(Layer { children, ..layer.clone() }).map(Some)
        }
        _ if node.tight_bounds(transform).intersection(cell).is_empty() => Ok(None),
        _ => Ok(Some(node.clone())),
    }
}
