//! Writes a styled tree as an SVG with no style sheet, in which each element stays on its line.

use spritekiln_files::limits;
use usvg::roxmltree::{NS_XML_URI, Node};

use super::boxes::Boxes;
use super::computed::transform_attribute;
use super::conic::SWEEP_ID_PREFIX;
use super::filter_functions::FilterFunctions;
use super::properties::is_geometry;
use super::tree::{StyledElement, StyledId, StyledTree};
use super::{cascade, is_svg_element};
use crate::svg::document::SVG_NAMESPACE;
use crate::svg::lines::Lines;

/// The element that holds the copies. usvg draws nothing in an element that it does not know.
const COPIES_TAG: &str = "spritekiln-copies";
const COPY_ID_PREFIX: &str = "spritekiln-copy-";
pub(super) const PROBE_ID_PREFIX: &str = "spritekiln-probe-";

/// The inherited properties that an element's boxes depend on.
const BOX_PROPERTIES: [&str; 16] = [
    "stroke",
    "stroke-width",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-miterlimit",
    "font-family",
    "font-weight",
    "font-style",
    "font-stretch",
    "font-variant",
    "letter-spacing",
    "word-spacing",
    "text-anchor",
    "dominant-baseline",
    "direction",
    "writing-mode",
];

/// Whether an element is the one that holds the copies for clones.
pub(in crate::svg) fn holds_copies(node: Node<'_, '_>) -> bool {
    node.tag_name().name() == COPIES_TAG
}

/// Why an element is written.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// It stands where it does in its parent.
    Child,
    /// It is the top of a copy, and takes an id of ours.
    Copy,
    /// It is to be measured, so it is shown and has no transform.
    Probe,
}

pub(super) struct Writer<'a> {
    tree: &'a StyledTree<'a>,
    boxes: &'a Boxes,
    lines: &'a Lines<'a>,
    source: &'a str,
    text: String,
    /// The line that the end of `text` is on.
    line: usize,
    is_in_probe: bool,
    filter_functions: FilterFunctions,
}

impl<'a> Writer<'a> {
    pub fn new(tree: &'a StyledTree<'a>, boxes: &'a Boxes, lines: &'a Lines<'a>) -> Self {
        let source = tree.elements[0].node.document().input_text();
        let filter_functions = FilterFunctions::default();
        Self {
            tree,
            boxes,
            lines,
            source,
            text: String::new(),
            line: 1,
            is_in_probe: false,
            filter_functions,
        }
    }

    /// Writes the file, and after its art a group around a copy of each of the `probes`.
    pub fn document(mut self, probes: &[StyledId]) -> Result<String, String> {
        let root = self.tree.elements[0].node;
        self.push(&self.source[..root.range().start]);
        self.start_tag(0, Purpose::Child);
        self.content(0)?;
        self.gradients();
        self.copies()?;
        for &id in probes {
            self.probe(id)?;
        }
        self.filters();
        self.end_tag(0);
        self.push(&self.source[root.range().end..]);
        Ok(self.text)
    }

    fn gradients(&mut self) {
        for (id, element) in self.tree.elements.iter().enumerate() {
            if let Some(conic) = &element.conic {
                let gradient = conic.to_element(&format!("{SWEEP_ID_PREFIX}{id}"));
                self.push(&format!(r#"<defs xmlns="{SVG_NAMESPACE}">{gradient}</defs>"#));
            }
        }
    }

    fn filters(&mut self) {
        let filters = self.filter_functions.to_elements();
        if !filters.is_empty() {
            self.push(&format!(r#"<defs xmlns="{SVG_NAMESPACE}">{filters}</defs>"#));
        }
    }

    fn copies(&mut self) -> Result<(), String> {
        let mut copies: Vec<StyledId> =
            self.tree.elements.iter().filter_map(|element| element.copy).collect();
        copies.sort_unstable();
        copies.dedup();
        if copies.is_empty() {
            return Ok(());
        }
        self.push(&format!("<{COPIES_TAG}>"));
        for id in copies {
            self.element(id, Purpose::Copy)?;
        }
        self.push(&format!("</{COPIES_TAG}>"));
        Ok(())
    }

    fn probe(&mut self, id: StyledId) -> Result<(), String> {
        let elements = &self.tree.elements;
        let Some(parent) = elements[id].parent else { return Ok(()) };
        let viewport = elements[id].style.context.viewport;
        self.push(&format!(r#"<svg xmlns="{SVG_NAMESPACE}" overflow="visible""#));
        self.attribute("width", &viewport.x.to_string());
        self.attribute("height", &viewport.y.to_string());
        self.push(&format!(r#"><g id="{PROBE_ID_PREFIX}{id}""#));
        let inherited_value = |name: &str| {
            let mut ancestors = std::iter::successors(Some(parent), |&id| elements[id].parent);
            ancestors.find_map(|id| own_value(&elements[id], name))
        };
        // Text with no size must have none here either, since usvg is given another default for it.
        if inherited_value("font-size").is_some() {
            self.attribute("font-size", &elements[parent].style.context.calculator.font_size.to_string());
        }
        for name in BOX_PROPERTIES {
            if let Some(value) = inherited_value(name) {
                self.attribute(name, value);
            }
        }
        self.push(">");
        self.is_in_probe = true;
        self.element(id, Purpose::Probe)?;
        self.is_in_probe = false;
        self.push("</g></svg>");
        Ok(())
    }

    fn element(&mut self, id: StyledId, purpose: Purpose) -> Result<(), String> {
        if self.text.len() as u64 > limits::INFLATED_BYTES {
            return Err(format!(
                "with its CSS applied, it is past the limit of {} MiB",
                limits::INFLATED_BYTES >> 20
            ));
        }
        self.start_tag(id, purpose);
        let element = &self.tree.elements[id];
        if element.conic.is_none() && element.node.tag_name().name() != "style" {
            self.content(id)?;
        }
        self.end_tag(id);
        Ok(())
    }

    fn content(&mut self, id: StyledId) -> Result<(), String> {
        let element = &self.tree.elements[id];
        let mut styled_children = element.children.iter();
        for child in element.node.children() {
            if child.is_text() {
                self.push(&escape_text(child.text().unwrap_or("")));
            } else if !child.is_element() {
                // Comments tell which editor wrote the file.
                self.push(&self.source[child.range()]);
            } else if let Some(&child) = styled_children.next() {
                self.element(child, Purpose::Child)?;
            }
        }
        Ok(())
    }

    fn start_tag(&mut self, id: StyledId, purpose: Purpose) {
        let element = &self.tree.elements[id];
        let node = element.node;
        self.push("<");
        self.push(&self.tag_name(element));
        self.namespaces(node, purpose);
        for attribute in node.attributes() {
            let name = attribute.name();
            let is_replaced = match name {
                "href" => element.copy.is_some(),
                _ if attribute.namespace().is_some() || !is_svg_element(node) => false,
                // A probe's ids would take the links to the gradients and clips that it has copied.
                "id" => purpose == Purpose::Copy || self.is_in_probe,
                "style" => true,
                _ if is_measured_offset(node, name, purpose) => true,
                "display" if purpose == Purpose::Probe => true,
                _ if name == transform_attribute(node) || name == "transform-origin" => {
                    element.style.transform.is_some()
                }
                _ => match element.style.properties.get(name) {
                    Some(Some(_)) if !is_geometry(name) => cascade::needs_lowering(node, &attribute),
                    other => other.is_some(),
                },
            };
            if !is_replaced {
                self.attribute(&self.source[attribute.range_qname()], attribute.value());
            }
        }
        if purpose == Purpose::Copy {
            self.attribute("id", &format!("{COPY_ID_PREFIX}{id}"));
        }
        if let Some(copy) = element.copy {
            self.attribute("href", &format!("#{COPY_ID_PREFIX}{copy}"));
        }
        if purpose != Purpose::Probe {
            self.transform(id);
        }
        self.style(id, purpose);
        self.break_lines_up_to(node.first_child().map_or(node.range().end, |child| child.range().start));
        self.push(">");
    }

    fn end_tag(&mut self, id: StyledId) {
        let element = &self.tree.elements[id];
        self.push("</");
        self.push(&self.tag_name(element));
        self.break_lines_up_to(element.node.range().end);
        self.push(">");
    }

    /// The name as it is written, with its prefix.
    fn tag_name(&self, element: &StyledElement<'_>) -> String {
        let tag = &self.source[element.node.range().start + 1..];
        let name = tag.split(|letter: char| letter.is_whitespace() || matches!(letter, '/' | '>')).next();
        let name = name.unwrap_or(tag);
        if element.conic.is_some() { name.replace("foreignObject", "rect") } else { name.to_owned() }
    }

    fn namespaces(&mut self, node: Node<'_, '_>, purpose: Purpose) {
        let start_tag = self.source[node.range().start + 1..].split('<').next().unwrap_or("");
        if purpose == Purpose::Child && !start_tag.contains("xmlns") {
            return;
        }
        for namespace in node.namespaces() {
            let name = namespace.name().map_or("xmlns".into(), |prefix| format!("xmlns:{prefix}"));
            self.attribute(&name, namespace.uri());
        }
    }

    fn transform(&mut self, id: StyledId) {
        let element = &self.tree.elements[id];
        let Some(transform) = &element.style.transform else { return };
        let Some(matrix) = transform.matrix(&element.style.context, self.boxes.get(&id).copied()) else {
            return;
        };
        let [a, b, c, d, e, f] = matrix.to_cols_array();
        self.attribute(transform_attribute(element.node), &format!("matrix({a} {b} {c} {d} {e} {f})"));
        // The matrix has its origin in it, and usvg would add the root's own.
        if element.parent.is_none() {
            self.attribute("transform-origin", "0 0");
        }
    }

    fn style(&mut self, id: StyledId, purpose: Purpose) {
        let element = &self.tree.elements[id];
        let mut declarations = Vec::new();
        for (name, value) in &element.style.properties {
            match value {
                Some(_) if is_measured_offset(element.node, name, purpose) => {}
                Some(value) if &**name == "white-space" => self.white_space(element.node, value),
                Some(value) if is_geometry(name) => self.attribute(name, value),
                Some(_) if purpose == Purpose::Probe && &**name == "display" => {}
                Some(value) if &**name == "filter" => {
                    let links = self.filter_functions.link(value, &element.style.context);
                    declarations.push(format!("filter:{links}"));
                }
                Some(value) => declarations.push(format!("{name}:{value}")),
                None => {}
            }
        }
        if let Some(conic) = &element.conic {
            declarations
                .push(format!("fill:url(#{SWEEP_ID_PREFIX}{id});fill-opacity:{};stroke:none", conic.opacity));
        }
        let style = declarations.join(";");
        match element.node.attribute("style") {
            _ if style.is_empty() => {}
            // Affinity's artboards are known by the very text of their style, so it is kept where it can be.
            Some(written) if written.trim_end_matches(';') == style => self.attribute("style", written),
            _ => self.attribute("style", &style),
        }
    }

    /// usvg knows `xml:space` and not `white-space`. Editors that write both mean the same by them.
    fn white_space(&mut self, node: Node<'_, '_>, value: &str) {
        let keeps_spaces = matches!(value, "pre" | "pre-wrap" | "break-spaces");
        if keeps_spaces && !node.has_attribute((NS_XML_URI, "space")) {
            self.attribute("xml:space", "preserve");
        }
    }

    fn attribute(&mut self, name: &str, value: &str) {
        let value = escape_text(value).replace('"', "&quot;").replace('\n', "&#10;").replace('\t', "&#9;");
        self.text += &format!(r#" {name}="{value}""#);
    }

    /// Adds line breaks until the text is on the same line as an offset in the source.
    fn break_lines_up_to(&mut self, offset: usize) {
        let missing = self.lines.at(offset).saturating_sub(self.line);
        self.push(&"\n".repeat(missing));
    }

    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.text += text;
    }
}

/// Browsers leave the `x` and `y` of a `<use>` out of its reference box.
fn is_measured_offset(node: Node<'_, '_>, name: &str, purpose: Purpose) -> bool {
    purpose == Purpose::Probe && node.tag_name().name() == "use" && matches!(name, "x" | "y")
}

fn own_value<'a>(element: &'a StyledElement<'a>, name: &str) -> Option<&'a str> {
    match element.style.properties.get(name) {
        Some(value) => value.as_deref(),
        None => element.node.attribute(name).filter(|value| *value != "inherit"),
    }
}

fn escape_text(text: &str) -> String {
    // A CSS escape can make characters that XML forbids.
    let is_forbidden = |letter: char| matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('\r', "&#13;")
}
