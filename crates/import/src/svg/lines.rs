//! Finds the line that an element is on, for messages.

use std::cell::OnceCell;

use usvg::roxmltree::Node;

pub(super) struct Lines<'a> {
    text: &'a str,
    /// The offset of each line break. They are found once, so that many warnings cost one pass over the text.
    breaks: OnceCell<Vec<u32>>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, breaks: OnceCell::new() }
    }

    /// The line that holds a byte offset, counted from 1.
    pub fn at(&self, offset: usize) -> usize {
        let find_breaks = || self.text.match_indices('\n').map(|(offset, _)| offset as u32).collect();
        1 + self.breaks.get_or_init(find_breaks).partition_point(|&other| (other as usize) < offset)
    }

    /// What an element is called in a warning.
    pub fn describe(&self, node: Node<'_, '_>) -> String {
        let id = node.attribute("id").map(|id| format!(" id=\"{id}\"")).unwrap_or_default();
        format!("<{}{id}> on line {}", node.tag_name().name(), self.at(node.range().start))
    }
}
