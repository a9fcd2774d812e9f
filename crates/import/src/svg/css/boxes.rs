//! Has usvg measure the elements whose transform is relative to their own box.

use std::collections::HashMap;

use spritekiln_core::Rect;
use usvg::{Group, Node, Tree};

use super::transform::OwnBox;
use super::tree::{StyledId, StyledTree};
use super::warnings::Warnings;
use super::writer::{PROBE_ID_PREFIX, Writer};
use crate::svg::document::parse_xml;
use crate::svg::lines::Lines;

/// A group's box depends on the transforms inside it, so each round settles one more level of such groups.
const ROUND_LIMIT: usize = 8;

pub(super) type Boxes = HashMap<StyledId, Rect>;

/// Has usvg parse a document, with the file's own fonts and images.
pub(in crate::svg) type TreeBuilder<'a> = &'a dyn Fn(&usvg::roxmltree::Document<'_>) -> Option<Tree>;

pub(super) fn measure(
    tree: &StyledTree<'_>,
    lines: &Lines<'_>,
    build: TreeBuilder<'_>,
    warnings: &mut Warnings<'_>,
) -> Result<Boxes, String> {
    let own_box = |id: StyledId| tree.elements[id].style.transform.as_ref()?.own_box();
    let measured: Vec<StyledId> = (1..tree.elements.len()).filter(|&id| own_box(id).is_some()).collect();
    let mut boxes = Boxes::new();
    if measured.is_empty() {
        return Ok(boxes);
    }
    let is_container = |&id: &StyledId| {
        let element = &tree.elements[id];
        !element.children.is_empty() || element.node.tag_name().name() == "use"
    };
    let may_nest = measured.iter().any(is_container);
    // The last round only shows that nothing moves any more.
    for _ in 0..=ROUND_LIMIT {
        let text = Writer::new(tree, &boxes, lines).document(&measured)?;
        // If usvg refuses the file, it does so again when the art is read, and that error is the one to report.
        let Some(parsed) = build(&parse_xml(&text)?) else { return Ok(boxes) };
        let mut found = Boxes::new();
        for (id, group) in probes(parsed.root()) {
            let area = match measured.binary_search(&id).ok().and_then(|_| own_box(id)) {
                Some(OwnBox::Fill) => group.bounding_box(),
                Some(OwnBox::Stroke) => group.stroke_bounding_box(),
                None => continue,
            };
            let Some(area) = area else { continue };
            found.insert(id, Rect::new([area.x(), area.y()], [area.width(), area.height()]));
        }
        if !may_nest || found == boxes {
            return Ok(found);
        }
        boxes = found;
    }
    let cause =
        format!("transform-box is nested past the limit of {ROUND_LIMIT} levels, so art may be out of place");
    warnings.add(tree.elements[measured[0]].node, cause);
    Ok(boxes)
}

fn probes(group: &Group) -> Vec<(StyledId, &Group)> {
    if let Some(Ok(id)) = group.id().strip_prefix(PROBE_ID_PREFIX).map(str::parse) {
        return vec![(id, group)];
    }
    let inner = group.children().iter().flat_map(|child| match child {
        Node::Group(child) => probes(child),
        _ => Vec::new(),
    });
    inner.collect()
}
