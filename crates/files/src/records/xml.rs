//! Parses XML within the limits.

use roxmltree::{Document, Node, ParsingOptions};

use crate::limits;

/// The parser's limit counts nodes, and the white space and comments between elements are nodes too.
const NODES_PER_ELEMENT: u32 = 4;

/// Parses a document, which may have a DTD.
///
/// # Errors
/// It is not well-formed, or it is past [`limits::ELEMENTS`] or [`limits::NESTING`].
pub fn parse(text: &str) -> Result<Document<'_>, String> {
    let nodes_limit = limits::ELEMENTS * NODES_PER_ELEMENT;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_many_elements(),
        _ if text.trim().is_empty() => "it is empty".to_owned(),
        _ => format!("it is not well-formed XML: {error}"),
    })?;
    check_limits(&document)?;
    Ok(document)
}

fn check_limits(document: &Document<'_>) -> Result<(), String> {
    let mut open_elements = Vec::new();
    let mut count = 0;
    for element in document.descendants().filter(Node::is_element) {
        while open_elements.last().is_some_and(|last| Some(*last) != element.parent()) {
            open_elements.pop();
        }
        open_elements.push(element);
        count += 1;
        if open_elements.len() > limits::NESTING as usize {
            return Err(format!("its elements are nested past the limit of {}", limits::NESTING));
        }
        if count > limits::ELEMENTS {
            return Err(too_many_elements());
        }
    }
    Ok(())
}

fn too_many_elements() -> String {
    format!("it has more than the limit of {} elements", limits::ELEMENTS)
}
