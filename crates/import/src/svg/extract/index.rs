//! Lists the elements of a file that could be sprites or markers, with their names.

use std::collections::HashMap;

use glam::Vec2;
use spritekiln_movie::Role;
use usvg::roxmltree::{Document, Node};

use super::names::{self, INKSCAPE};
use crate::naming::{self};

const CONTAINERS: [&str; 6] = ["svg", "g", "a", "switch", "defs", "symbol"];
const LEAVES: [&str; 10] =
    ["path", "rect", "circle", "ellipse", "line", "polygon", "polyline", "text", "image", "use"];

/// A position in [`Index::elements`].
pub(super) type ElementId = usize;
pub(super) const ROOT: ElementId = 0;

pub(super) struct Element<'a> {
    pub node: Node<'a, 'a>,
    pub parent: Option<ElementId>,
    pub children: Vec<ElementId>,
    /// Everything that the element may be called, best first, automatic names included.
    pub aliases: Vec<String>,
    pub role: Role,
    /// Whether the element is, or lies in, a `<symbol>` or a `<defs>`, and so is drawn only through `<use>`.
    pub is_template: bool,
}

impl Element<'_> {
    pub fn tag(&self) -> &str {
        self.node.tag_name().name()
    }

    /// The names that the artist chose, best first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.aliases.iter().map(String::as_str).filter(|name| !names::is_automatic(name))
    }

    pub fn name(&self) -> Option<&str> {
        self.names().next()
    }

    pub fn is_inkscape_layer(&self) -> bool {
        self.node.attribute((INKSCAPE, "groupmode")) == Some("layer")
    }

    /// Whether the element is a `<defs>` or a `<symbol>`, whose content is not drawn where it stands.
    pub fn is_definition(&self) -> bool {
        matches!(self.tag(), "defs" | "symbol")
    }

    /// The offset from the element's middle to Inkscape's rotation centre, in root user units with y down.
    pub fn rotation_center(&self) -> Option<Vec2> {
        let x = self.inkscape_number("transform-center-x");
        let y = self.inkscape_number("transform-center-y");
        if x.is_none() && y.is_none() {
            return None;
        }
        let offset = Vec2::new(x.unwrap_or(0.0), -y.unwrap_or(0.0));
        offset.is_finite().then_some(offset)
    }

    fn inkscape_number(&self, attribute: &str) -> Option<f32> {
        self.node.attribute((INKSCAPE, attribute))?.trim().parse().ok()
    }
}

/// The containers and the drawable elements of a file.
pub(super) struct Index<'a> {
    /// The elements are in the order of the file, so the root comes first.
    pub elements: Vec<Element<'a>>,
    /// Whether the groups at the top are layers, whatever they are called.
    top_groups_are_layers: bool,
}

impl<'a> Index<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        let root = document.root_element();
        let mut elements: Vec<Element<'a>> = Vec::new();
        let mut containers = HashMap::new();
        for node in root.descendants().filter(Node::is_element) {
            let tag = node.tag_name().name();
            let parent: Option<ElementId> =
                node.parent().and_then(|parent| containers.get(&parent.id()).copied());
            // What an entity expands to has no place of its own in the text.
            let is_reachable = parent.is_some() && node.range().start > root.range().start;
            if node != root && !(is_reachable && (CONTAINERS.contains(&tag) || LEAVES.contains(&tag))) {
                continue;
            }
            let id = elements.len();
            if CONTAINERS.contains(&tag) {
                containers.insert(node.id(), id);
            }
            let mut is_template = matches!(tag, "defs" | "symbol");
            if let Some(parent) = parent {
                elements[parent].children.push(id);
                is_template |= elements[parent].is_template;
            }
            let aliases = if node == root || tag == "defs" { Vec::new() } else { names::aliases(node) };
            let role = aliases.first().map_or(Role::Art, |name| naming::role(name));
            elements.push(Element { node, parent, children: Vec::new(), aliases, role, is_template });
        }
        let mut index = Self { elements, top_groups_are_layers: false };
        index.top_groups_are_layers = index.is_layered_by_illustrator(document) || index.has_one_artboard();
        index
    }

    /// Illustrator writes a lone layer's name as the root's id. If there are several layers, each is a group.
    fn is_layered_by_illustrator(&self, document: &Document<'_>) -> bool {
        let is_signature = |node: Node<'_, '_>| {
            node.is_comment() && node.text().is_some_and(|text| text.contains("Illustrator"))
        };
        let root = document.root_element();
        !root.has_attribute("id") && document.root().children().chain(root.children()).any(is_signature)
    }

    /// Whether all the art is in one Figma frame or Affinity artboard.
    fn has_one_artboard(&self) -> bool {
        let mut top =
            self.drawn_children(ROOT).map(|id| &self.elements[id]).filter(|element| element.tag() != "rect");
        let Some(only) = top.next() else { return false };
        let second = top.next();
        if second.is_some() {
            return false;
        }
        // A group with markers of its own is a sprite.
        if only.children.iter().any(|&child| self.elements[child].role != Role::Art) {
            return false;
        }
        // Figma writes `fill="none"` on the root, and Affinity gives an artboard a rectangle of the same name.
        let is_figma = self.elements[ROOT].node.attribute("fill") == Some("none");
        let has_artboard_rect = only.children.iter().map(|&child| &self.elements[child]).any(|child| {
            child.tag() == "rect"
                && !child.aliases.is_empty()
                && child.aliases.first() == only.aliases.first()
        });
        is_figma || only.node.has_attribute("clip-path") || has_artboard_rect
    }

    /// The children that are art: neither markers nor definitions.
    pub fn drawn_children(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        self.elements[id]
            .children
            .iter()
            .copied()
            .filter(|&child| self.elements[child].role == Role::Art && !self.elements[child].is_definition())
    }

    /// The element and its ancestors, innermost first.
    pub fn ancestors(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        std::iter::successors(Some(id), |&id| self.elements[id].parent)
    }

    /// The named children of the root or of its layers, then the symbols.
    pub fn default_sprites(&self) -> Vec<ElementId> {
        let mut sprites = Vec::new();
        self.collect_named(ROOT, &mut sprites);
        sprites.extend(self.filter(|element| element.tag() == "symbol" && element.name().is_some()));
        sprites
    }

    fn collect_named(&self, parent: ElementId, sprites: &mut Vec<ElementId>) {
        for id in self.drawn_children(parent) {
            let element = &self.elements[id];
            let count_before = sprites.len();
            let is_layer = element.is_inkscape_layer() || (parent == ROOT && self.top_groups_are_layers);
            if is_layer || element.name().is_none() {
                self.collect_named(id, sprites);
            }
            // A named layer with nothing named in it is a sprite itself.
            if sprites.len() == count_before && element.name().is_some() {
                sprites.push(id);
            }
        }
    }

    /// Finds the elements that have a name. If none has it as its best name, any alias counts, and if that
    /// fails too, underscores match spaces.
    pub fn find(&self, wanted: &str) -> Vec<ElementId> {
        let by_name = self.filter(|element| element.name() == Some(wanted));
        if !by_name.is_empty() {
            return by_name;
        }
        let by_alias = self.filter(|element| element.aliases.iter().any(|alias| alias == wanted));
        if !by_alias.is_empty() {
            return by_alias;
        }
        let spaced = wanted.replace('_', " ");
        self.filter(|element| element.aliases.iter().any(|alias| alias.replace('_', " ") == spaced))
    }

    fn filter(&self, predicate: impl Fn(&Element<'_>) -> bool) -> Vec<ElementId> {
        (0..self.elements.len()).filter(|&id| predicate(&self.elements[id])).collect()
    }

    /// The markers in an element. The pivot of a named part belongs to that part alone.
    pub fn markers(&self, owner: ElementId) -> Vec<ElementId> {
        let mut markers = Vec::new();
        self.collect_markers(owner, Pivots::Collect, &mut markers);
        markers
    }

    fn collect_markers(&self, parent: ElementId, pivots: Pivots, markers: &mut Vec<ElementId>) {
        for &id in &self.elements[parent].children {
            let element = &self.elements[id];
            if element.is_definition() {
                continue;
            }
            match element.role {
                Role::Art => {
                    let is_only_child = self.drawn_children(parent).nth(1).is_none();
                    let is_named_part =
                        element.name().is_some() && !element.is_inkscape_layer() && !is_only_child;
                    let inner_pivots = if is_named_part { Pivots::Skip } else { pivots };
                    self.collect_markers(id, inner_pivots, markers);
                }
                Role::Pivot if pivots == Pivots::Skip => {}
                Role::Pivot | Role::Hitbox | Role::Point => markers.push(id),
            }
        }
    }
}

/// What a search for markers does with the pivots that it meets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pivots {
    Collect,
    Skip,
}
