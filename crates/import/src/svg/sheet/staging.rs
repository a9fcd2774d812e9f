//! usvg keeps neither names nor hidden elements. So the text is edited before it reads it: each
//! element of interest is wrapped in a group with an id of ours, and is shown or hidden by a style.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use spritekiln_core::Result;
use usvg::{Group, Tree};

use super::MARK;
use super::index::{ElementId, Index, ROOT};
use crate::naming::Role;
use crate::svg::document::{Resources, SVG_NAMESPACE, parse_xml};

const STYLE_SHEET: &str = "\
    [data-spritekiln=shown] { display: inline !important; visibility: visible !important } \
    [data-spritekiln=hidden] { display: none !important }";

/// What to show of the elements that are marked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Show {
    /// What the editor shows, without the markers.
    Art,
    /// The same, but the marked elements show even if they are hidden or are templates.
    HiddenArt,
    /// The markers too, to measure them.
    Markers,
}

/// Text to insert, by its position and then by its order among the others there.
struct Edits<'a> {
    source: &'a str,
    insertions: Vec<(usize, u8, String)>,
}

impl Edits<'_> {
    /// The text of `range`, with the insertions that are strictly inside it.
    fn apply(&self, range: Range<usize>) -> String {
        let first = self.insertions.partition_point(|(position, ..)| *position <= range.start);
        let (mut text, mut done) = (String::new(), range.start);
        for (position, _, insertion) in self.insertions[first..].iter().take_while(|edit| edit.0 < range.end)
        {
            text.extend([&self.source[done..*position], insertion]);
            done = *position;
        }
        text + &self.source[done..range.end]
    }
}

fn opening(id: ElementId) -> String {
    format!(r#"<g xmlns="{SVG_NAMESPACE}" id="{MARK}{id}""#)
}

pub(super) fn stage(
    index: &Index<'_>,
    marked: &BTreeSet<ElementId>,
    show: Show,
    resources: &Resources<'_>,
) -> Result<Tree> {
    let root = index.elements[ROOT].node;
    let source = root.document().input_text();
    let forced = marked.iter().filter(|_| show != Show::Art).flat_map(|&id| index.lineage(id));
    let shown: BTreeSet<ElementId> = forced.collect();
    let mut edits = Edits { source, insertions: Vec::new() };
    for (id, element) in index.elements.iter().enumerate().skip(1) {
        let range = element.node.range();
        if marked.contains(&id) && element.tag() != "symbol" {
            edits.insertions.extend([(range.start, 1, opening(id) + ">"), (range.end, 0, "</g>".to_owned())]);
        }
        let state = match element.role {
            _ if shown.contains(&id) => "shown",
            Role::Pivot | Role::Hitbox | Role::Point if !marked.contains(&id) => "hidden",
            _ => continue,
        };
        if !element.node.has_attribute("data-spritekiln") {
            edits.insertions.push((
                name_end(source, range.start),
                0,
                format!(r#" data-spritekiln="{state}""#),
            ));
        }
    }
    if edits.insertions.is_empty() {
        return resources.build_tree(root.document(), None);
    }
    edits.insertions.sort();

    let end = source[..root.range().end].rfind("</").unwrap_or(source.len());
    let mut text = edits.apply(0..end + 1);
    text.pop();
    for &id in marked.iter().filter(|&&id| show != Show::Art && index.elements[id].is_template) {
        // A marker comes with the copy of its sprite.
        if show == Show::HiddenArt
            || !index.lineage(id).skip(1).any(|outer| outer != ROOT && marked.contains(&outer))
        {
            text += &copy_of_template(index, id, &edits);
        }
    }
    text += &source[end..];
    let document = parse_xml(&text).map_err(|cause| resources.notes.error(None, cause))?;
    resources.build_tree(&document, Some(STYLE_SHEET))
}

/// Where the name in the tag that starts at `start` ends.
fn name_end(source: &str, start: usize) -> usize {
    start
        + source[start..]
            .find(|letter: char| letter.is_whitespace() || matches!(letter, '/' | '>'))
            .unwrap_or(0)
}

/// A `<use>` would crop a symbol and lose the ids in it, so it is copied as a plain group.
fn copy_of_template(index: &Index<'_>, id: ElementId, edits: &Edits<'_>) -> String {
    let node = index.elements[id].node;
    let mut copy = edits.apply(node.range());
    let mut scale = 1.0;
    if index.elements[id].tag() == "symbol" {
        if let Some(closing) = copy.rfind("</") {
            copy.replace_range(closing.., "</g>");
        }
        copy.replace_range(..name_end(&copy, 0), "<g");
        let width =
            node.attribute("width").and_then(|width| width.trim_end_matches("px").parse::<f64>().ok());
        let view_box =
            node.attribute("viewBox").and_then(|view_box| view_box.parse::<svgtypes::ViewBox>().ok());
        scale = width.zip(view_box).map_or(1.0, |(width, view_box)| width / view_box.w);
    }
    format!(r#"{} transform="scale({scale})">{copy}</g>"#, opening(id))
}

/// For each marked element, the groups from the root down to its wrapper.
pub(super) fn chains(tree: &Tree) -> HashMap<ElementId, Vec<&Group>> {
    fn visit<'a>(
        group: &'a Group,
        chain: &mut Vec<&'a Group>,
        found: &mut HashMap<ElementId, Vec<&'a Group>>,
    ) {
        chain.push(group);
        if let Some(id) = group.id().strip_prefix(MARK).and_then(|id| id.parse().ok()) {
            found.entry(id).or_insert_with(|| chain.clone());
        }
        for child in group.children() {
            if let usvg::Node::Group(child) = child {
                visit(child, chain, found);
            }
        }
        chain.pop();
    }
    let mut found = HashMap::from([(ROOT, vec![tree.root()])]);
    visit(tree.root(), &mut Vec::new(), &mut found);
    found
}
