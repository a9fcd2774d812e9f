//! Parses XML within the limits.

use roxmltree::{Document, ParsingOptions};

use crate::limits;

pub fn parse(text: &str) -> Result<Document<'_>, String> {
    let too_many = || format!("it has more than the limit of {} elements", limits::ELEMENTS);
    // The white space and the comments between elements are nodes too.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: limits::ELEMENTS * 4, ..Default::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => too_many(),
        _ if text.trim().is_empty() => "it is empty".to_owned(),
        _ => format!("it is not well-formed XML: {error}"),
    })?;
    let (mut open, mut count) = (Vec::new(), 0);
    for element in document.descendants().filter(roxmltree::Node::is_element) {
        while open.last().is_some_and(|last| Some(*last) != element.parent()) {
            open.pop();
        }
        open.push(element);
        count += 1;
        if open.len() > limits::NESTING as usize {
            return Err(format!("its elements are nested past the limit of {}", limits::NESTING));
        }
        if count > limits::ELEMENTS {
            return Err(too_many());
        }
    }
    Ok(document)
}
