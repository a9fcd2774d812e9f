//! Holds a Tiled file of either form, XML or JSON, as a tree of TMX elements.

use std::collections::BTreeMap;
use std::fmt;

use quick_xml::escape::escape;
use roxmltree::Node;
use spritekiln_files::internal::{Record, decode_text, xml};

use super::json;

/// What a file is expected to be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum FileKind {
    Map,
    Tileset,
    Template,
    /// An image is linked like the others, but is never parsed as elements.
    Image,
}

impl FileKind {
    /// The word for this kind in messages, which is also the name of its root element.
    pub fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::Tileset => "tileset",
            Self::Template => "template",
            Self::Image => "image",
        }
    }
}

#[derive(Debug, Default)]

pub(super) struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Self>,
    pub text: String,
}

impl Record for Element {
    fn text(&self, key: &str) -> Option<String> {
        self.attributes.get(key).cloned()
    }
}

impl Element {
    /// Parses a file, and gives its root element.
    pub fn parse(bytes: &[u8], kind: FileKind) -> Result<Self, String> {
        let text = decode_text(bytes).map_err(|error| error.to_string())?;
        let root = if text.trim_start().starts_with('{') {
            json::parse(&text, kind)?
        } else {
            Self::from_xml(xml::parse(&text)?.root_element())
        };
        if root.name != kind.name() {
            return Err(format!("it is a <{}>, not a Tiled {}", root.name, kind.name()));
        }
        Ok(root)
    }

    fn from_xml(node: Node<'_, '_>) -> Self {
        let attributes =
            node.attributes().map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()));
        Self {
            name: node.tag_name().name().to_owned(),
            attributes: attributes.collect(),
            children: node.children().filter(Node::is_element).map(Self::from_xml).collect(),
            text: node.children().filter(Node::is_text).filter_map(|text| text.text()).collect(),
        }
    }

    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.attributes.insert(key.to_owned(), value.to_string());
    }

    /// Sets an attribute, unless the element has it already.
    pub fn set_default(&mut self, key: &str, value: &str) {
        self.attributes.entry(key.to_owned()).or_insert_with(|| value.to_owned());
    }

    /// What the element is called in messages.
    pub fn describe(&self) -> String {
        let label = self.text("name").filter(|name| !name.is_empty()).or(self.text("id"));
        label.map_or_else(|| format!("<{}>", self.name), |label| format!("{} {label}", self.name))
    }
}

/// Writes the element as XML.
impl fmt::Display for Element {
    fn fmt(&self, xml: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(xml, "<{}", self.name)?;
        for (key, value) in &self.attributes {
            write!(xml, " {key}=\"{}\"", escape(value))?;
        }
        // The `tiled` crate would take the end tag of a link to a tileset for the end tag of the map.
        if self.children.is_empty() && self.text.is_empty() {
            return xml.write_str("/>");
        }
        xml.write_str(">")?;
        if self.children.is_empty() {
            xml.write_str(&escape(&self.text))?;
        }
        for child in &self.children {
            child.fmt(xml)?;
        }
        write!(xml, "</{}>", self.name)
    }
}
