//! A Tiled file of either form, as a tree of TMX elements.

use std::collections::BTreeMap;
use std::fmt::Write;

use quick_xml::escape::escape;
use spritekiln_files::internal::{Record, decode_text, xml};

use super::json;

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
    /// `root` is the kind of file that is expected: `map`, `tileset` or `template`.
    pub fn parse(bytes: &[u8], root: &str) -> Result<Self, String> {
        let text = decode_text(bytes).map_err(|error| error.to_string())?;
        let element = match text.trim_start().starts_with('{') {
            true => json::parse(&text, root)?,
            false => Self::from_xml(xml::parse(&text)?.root_element()),
        };
        if element.name == root {
            Ok(element)
        } else {
            Err(format!("it is a <{}>, not a Tiled {root}", element.name))
        }
    }

    fn from_xml(node: roxmltree::Node<'_, '_>) -> Self {
        let (name, elements) =
            (node.tag_name().name().to_owned(), node.children().filter(roxmltree::Node::is_element));
        let attributes =
            node.attributes().map(|attribute| (attribute.name().to_owned(), attribute.value().to_owned()));
        let text = node.children().filter(roxmltree::Node::is_text).filter_map(|text| text.text()).collect();
        Self {
            name,
            attributes: attributes.collect(),
            children: elements.map(Self::from_xml).collect(),
            text,
        }
    }

    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    pub fn set(&mut self, key: &str, value: impl ToString) {
        self.attributes.insert(key.to_owned(), value.to_string());
    }

    /// For messages.
    pub fn describe(&self) -> String {
        let label = self.text("name").filter(|name| !name.is_empty()).or(self.text("id"));
        label.map_or_else(|| format!("<{}>", self.name), |label| format!("{} {label}", self.name))
    }

    pub fn write(&self, xml: &mut String) {
        _ = write!(xml, "<{}", self.name);
        for (key, value) in &self.attributes {
            _ = write!(xml, " {key}=\"{}\"", escape(value));
        }
        // After a link to a tileset, the `tiled` crate would take an end tag for that of the map.
        if self.children.is_empty() && self.text.is_empty() {
            return xml.push_str("/>");
        }
        _ = write!(xml, ">{}", escape(if self.children.is_empty() { &self.text } else { "" }));
        self.children.iter().for_each(|child| child.write(xml));
        _ = write!(xml, "</{}>", self.name);
    }
}
