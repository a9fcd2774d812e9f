//! The elements of a file that could be sprites or markers, with their names.

use std::collections::HashMap;

use glam::Vec2;
use usvg::roxmltree::{Document, Node};

use super::names::{self, INKSCAPE};
use crate::naming::{self, Role};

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
    pub aliases: Vec<String>,
    pub role: Role,
    /// Whether it is a symbol, or in one or in `<defs>`, and so is drawn only through `<use>`.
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

    /// From the middle of the element to Inkscape's rotation centre, in root user units with y down.
    pub fn rotation_center(&self) -> Option<Vec2> {
        let [x, y] = ["transform-center-x", "transform-center-y"].map(|name| {
            self.node.attribute((INKSCAPE, name)).and_then(|value| value.trim().parse::<f32>().ok())
        });
        x.or(y).map(|_| Vec2::new(x.unwrap_or(0.0), -y.unwrap_or(0.0))).filter(|offset| offset.is_finite())
    }
}

/// In the order of the file.
pub(super) struct Index<'a> {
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
        index.top_groups_are_layers = index.is_layered_by_illustrator(document) || index.has_one_frame();
        index
    }

    /// Illustrator puts a lone layer's name on the root, and makes groups of several.
    fn is_layered_by_illustrator(&self, document: &Document<'_>) -> bool {
        let is_signature = |node: Node<'_, '_>| {
            node.is_comment() && node.text().is_some_and(|text| text.contains("Illustrator"))
        };
        let root = document.root_element();
        !root.has_attribute("id") && document.root().children().chain(root.children()).any(is_signature)
    }

    /// Whether all the art is in one Figma frame or Affinity artboard.
    fn has_one_frame(&self) -> bool {
        let mut top =
            self.drawn_children(ROOT).map(|id| &self.elements[id]).filter(|element| element.tag() != "rect");
        let (Some(only), None) = (top.next(), top.next()) else { return false };
        let is_figma = self.elements[ROOT].node.attribute("fill") == Some("none");
        let is_artboard = |child: &ElementId| {
            let child = &self.elements[*child];
            child.tag() == "rect"
                && !child.aliases.is_empty()
                && child.aliases.first() == only.aliases.first()
        };
        let has_markers = only.children.iter().any(|&child| self.elements[child].role != Role::Art);
        !has_markers
            && (is_figma || only.node.has_attribute("clip-path") || only.children.iter().any(is_artboard))
    }

    /// The children that are art in their own right.
    pub fn drawn_children(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        self.elements[id].children.iter().copied().filter(|&child| {
            self.elements[child].role == Role::Art && !matches!(self.elements[child].tag(), "defs" | "symbol")
        })
    }

    /// The element and those around it, innermost first.
    pub fn lineage(&self, id: ElementId) -> impl Iterator<Item = ElementId> {
        std::iter::successors(Some(id), |&id| self.elements[id].parent)
    }

    /// The named children of the root or of its layers, then the symbols.
    pub fn default_sprites(&self) -> Vec<ElementId> {
        let mut sprites = Vec::new();
        self.collect_named(ROOT, &mut sprites);
        let symbols = (0..self.elements.len()).filter(|&id| self.elements[id].tag() == "symbol");
        sprites.extend(symbols.filter(|&id| self.elements[id].name().is_some()));
        sprites
    }

    fn collect_named(&self, parent: ElementId, sprites: &mut Vec<ElementId>) {
        for id in self.drawn_children(parent) {
            let (element, found) = (&self.elements[id], sprites.len());
            let is_layer = element.is_inkscape_layer() || (parent == ROOT && self.top_groups_are_layers);
            if is_layer || element.name().is_none() {
                self.collect_named(id, sprites);
            }
            // A named layer with nothing named in it is a sprite itself.
            if sprites.len() == found && element.name().is_some() {
                sprites.push(id);
            }
        }
    }

    /// All the elements that answer to a name in the best way: by name, by another alias, or loosely.
    pub fn find(&self, wanted: &str) -> Vec<ElementId> {
        let loose = wanted.replace('_', " ");
        let tests: [&dyn Fn(&Element<'_>) -> bool; 3] = [
            &|element| element.name() == Some(wanted),
            &|element| element.aliases.iter().any(|alias| alias == wanted),
            &|element| element.aliases.iter().any(|alias| alias.replace('_', " ") == loose),
        ];
        let passing = |test: &dyn Fn(&Element<'_>) -> bool| -> Vec<ElementId> {
            (0..self.elements.len()).filter(|&id| test(&self.elements[id])).collect()
        };
        tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// The markers in an element. The pivot of a named part belongs to that part alone.
    pub fn markers(&self, owner: ElementId) -> Vec<ElementId> {
        let mut markers = Vec::new();
        self.collect_markers(owner, true, &mut markers);
        markers
    }

    fn collect_markers(&self, parent: ElementId, takes_pivot: bool, markers: &mut Vec<ElementId>) {
        for &id in &self.elements[parent].children {
            let element = &self.elements[id];
            match element.role {
                _ if matches!(element.tag(), "defs" | "symbol") => {}
                Role::Art => {
                    let is_only_child = self.drawn_children(parent).nth(1).is_none();
                    let is_same_thing =
                        element.name().is_none() || element.is_inkscape_layer() || is_only_child;
                    self.collect_markers(id, takes_pivot && is_same_thing, markers);
                }
                Role::Pivot if !takes_pivot => {}
                _ => markers.push(id),
            }
        }
    }
}
