//! Rewrites the text of an SVG so that chosen elements can be found in usvg's tree.
//!
//! usvg keeps neither names nor hidden elements. So each element of interest is wrapped in a group with an id
//! of ours, and is shown or hidden by a style sheet.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use spritekiln_core::Result;
use spritekiln_movie::Role;
use usvg::roxmltree::Node;
use usvg::{Group, Tree};

use super::index::{ElementId, Index, ROOT};
use super::names;
use crate::naming::{self};
use crate::svg::css::holds_copies;
use crate::svg::document::{Resources, SVG_NAMESPACE, parse_xml};

/// The id of a wrapper group is this prefix and then the [`ElementId`] of the element inside it.
pub(in crate::svg) const WRAPPER_ID_PREFIX: &str = "spritekiln-mark-";

const STYLE_SHEET: &str = "\
    [data-spritekiln=shown] { display: inline !important; visibility: visible !important } \
    [data-spritekiln=hidden] { display: none !important }";

/// What the tree shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Show<'a> {
    /// What the editor shows, without the markers.
    Art,
    /// The same as `Art`, and also the wrapped elements that are hidden or are templates.
    HiddenArt,
    /// The same as `Art`, and also the wrapped elements that are in this set. The others are parts of those.
    Owners(&'a BTreeSet<ElementId>),
    /// The same as `HiddenArt`, for when the wrapped elements are markers and their owners, to be measured.
    Markers,
}

/// Has usvg parse the file with a wrapper group around each of the `wrapped` elements.
pub(super) fn build_wrapped_tree(
    index: &Index<'_>,
    wrapped: &BTreeSet<ElementId>,
    show: Show<'_>,
    resources: &Resources<'_>,
) -> Result<Tree> {
    let root = index.elements[ROOT].node;
    let source = root.document().input_text();
    let edits = Edits::plan(index, wrapped, show);
    if edits.insertions.is_empty() {
        return resources.build_tree(root.document(), None);
    }

    // The range takes in the `<` of the root's end tag, so that insertions just before that tag are applied.
    let root_end_tag = source[..root.range().end].rfind("</").unwrap_or(source.len());
    let mut text = edits.apply(0..root_end_tag + 1);
    text.pop();
    for &id in wrapped {
        if needs_copy(index, id, wrapped, show) {
            text += &copy_of_template(index, id, &edits);
        }
    }
    text += &source[root_end_tag..];
    let document = parse_xml(&text).map_err(|cause| resources.diagnostics.error(None, cause))?;
    resources.build_tree(&document, Some(STYLE_SHEET))
}

/// Text to insert into the source. Insertions sort by their fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Insertion {
    offset: usize,
    /// Where two elements touch, the first one's wrapper must close before the second one's opens.
    opens_wrapper: bool,
    text: String,
}

struct Edits<'a> {
    source: &'a str,
    /// The insertions are sorted.
    insertions: Vec<Insertion>,
}

impl<'a> Edits<'a> {
    /// Lists the wrappers to add, and the attributes that show and hide elements.
    fn plan(index: &Index<'a>, wrapped: &BTreeSet<ElementId>, show: Show<'_>) -> Self {
        let source = index.elements[ROOT].node.document().input_text();
        let shown: BTreeSet<ElementId> = match show {
            Show::Art => BTreeSet::new(),
            Show::Owners(owners) => owners.iter().flat_map(|&id| index.ancestors(id)).collect(),
            Show::HiddenArt | Show::Markers => wrapped.iter().flat_map(|&id| index.ancestors(id)).collect(),
        };
        let mut insertions = Vec::new();
        for (id, element) in index.elements.iter().enumerate().skip(1) {
            let range = element.node.range();
            if wrapped.contains(&id) && element.tag() != "symbol" {
                insertions.push(Insertion {
                    offset: range.start,
                    opens_wrapper: true,
                    text: unclosed_wrapper_tag(id) + ">",
                });
                insertions.push(Insertion {
                    offset: range.end,
                    opens_wrapper: false,
                    text: "</g>".to_owned(),
                });
            }
            let visibility = if shown.contains(&id) {
                "shown"
            } else if element.role != Role::Art && !wrapped.contains(&id) {
                "hidden"
            } else {
                continue;
            };
            if !element.node.has_attribute("data-spritekiln") {
                let text = format!(r#" data-spritekiln="{visibility}""#);
                insertions.push(Insertion {
                    offset: tag_name_end(source, range.start),
                    opens_wrapper: false,
                    text,
                });
            }
        }
        insertions.extend(hide_copied_markers(index.elements[ROOT].node));
        insertions.sort();
        Self { source, insertions }
    }

    /// The text of `range`, with the insertions that are strictly inside it.
    fn apply(&self, range: Range<usize>) -> String {
        let first = self.insertions.partition_point(|insertion| insertion.offset <= range.start);
        let mut text = String::new();
        let mut copied_to = range.start;
        for insertion in self.insertions[first..].iter().take_while(|insertion| insertion.offset < range.end)
        {
            text += &self.source[copied_to..insertion.offset];
            text += &insertion.text;
            copied_to = insertion.offset;
        }
        text + &self.source[copied_to..range.end]
    }
}

/// Hides the markers in the copies that CSS makes for clones, which are not in the index.
fn hide_copied_markers(root: Node<'_, '_>) -> Vec<Insertion> {
    let source = root.document().input_text();
    let is_marker = |node: &Node<'_, '_>| {
        let role = names::aliases(*node).first().map_or(Role::Art, |name| naming::role(name));
        role != Role::Art && !node.has_attribute("data-spritekiln")
    };
    let hide = |marker: Node<'_, '_>| Insertion {
        offset: tag_name_end(source, marker.range().start),
        opens_wrapper: false,
        text: r#" data-spritekiln="hidden""#.to_owned(),
    };
    let copies = root.children().filter(|node| holds_copies(*node)).flat_map(|node| node.descendants());
    copies.filter(Node::is_element).filter(is_marker).map(hide).collect()
}

/// A wrapper's start tag without its `>`, so that more attributes can follow.
fn unclosed_wrapper_tag(id: ElementId) -> String {
    format!(r#"<g xmlns="{SVG_NAMESPACE}" id="{WRAPPER_ID_PREFIX}{id}""#)
}

/// Where the name ends in the tag that starts at `start`.
fn tag_name_end(source: &str, start: usize) -> usize {
    let length = source[start..].find(|letter: char| letter.is_whitespace() || matches!(letter, '/' | '>'));
    start + length.unwrap_or(0)
}

/// A template is not drawn where it stands, so to show one, a copy of it goes at the end of the file.
fn needs_copy(index: &Index<'_>, id: ElementId, wrapped: &BTreeSet<ElementId>, show: Show<'_>) -> bool {
    if !index.elements[id].is_template {
        return false;
    }
    match show {
        Show::Art => false,
        Show::HiddenArt => true,
        Show::Owners(owners) => owners.contains(&id),
        // A marker comes with the copy of the sprite that it is in.
        Show::Markers => !index.ancestors(id).skip(1).any(|outer| outer != ROOT && wrapped.contains(&outer)),
    }
}

/// A `<use>` would crop a symbol and lose the ids in it, so a symbol is copied as a plain group.
fn copy_of_template(index: &Index<'_>, id: ElementId, edits: &Edits<'_>) -> String {
    let element = &index.elements[id];
    let mut copy = edits.apply(element.node.range());
    let mut scale = 1.0;
    if element.tag() == "symbol" {
        if let Some(end_tag) = copy.rfind("</") {
            copy.replace_range(end_tag.., "</g>");
        }
        copy.replace_range(..tag_name_end(&copy, 0), "<g");
        scale = symbol_scale(element.node).unwrap_or(1.0);
    }
    format!(r#"{} transform="scale({scale})">{copy}</g>"#, unclosed_wrapper_tag(id))
}

/// The scale from a symbol's `viewBox` to its `width`, if it has both.
fn symbol_scale(symbol: Node<'_, '_>) -> Option<f64> {
    let width: f64 = symbol.attribute("width")?.trim_end_matches("px").parse().ok()?;
    let view_box: svgtypes::ViewBox = symbol.attribute("viewBox")?.parse().ok()?;
    Some(width / view_box.w)
}

/// The element that a group is the wrapper of, if it is one.
pub(super) fn wrapped_element(group: &Group) -> Option<ElementId> {
    group.id().strip_prefix(WRAPPER_ID_PREFIX)?.parse().ok()
}

/// Where the wrapped elements are in usvg's tree.
#[derive(Default)]
pub(super) struct Branches<'a> {
    by_element: HashMap<ElementId, Vec<&'a Group>>,
}

impl<'a> Branches<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let mut branches = Self { by_element: HashMap::from([(ROOT, vec![tree.root()])]) };
        branches.visit(tree.root(), &mut Vec::new());
        branches
    }

    /// The groups from the root down to an element's wrapper. There are none if usvg dropped the wrapper.
    pub fn get(&self, id: ElementId) -> &[&'a Group] {
        self.by_element.get(&id).map_or(&[], Vec::as_slice)
    }

    fn visit(&mut self, group: &'a Group, branch: &mut Vec<&'a Group>) {
        branch.push(group);
        if let Some(id) = wrapped_element(group) {
            self.by_element.entry(id).or_insert_with(|| branch.clone());
        }
        for child in group.children() {
            if let usvg::Node::Group(child) = child {
                self.visit(child, branch);
            }
        }
        branch.pop();
    }
}
