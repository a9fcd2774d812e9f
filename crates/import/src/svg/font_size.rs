//! The size of an em where a file sets none.

use svgtypes::{Length, LengthUnit};
use usvg::roxmltree::{Document, Node};

use super::diagnostics::Diagnostics;
use super::lines::Lines;

/// The size of an em where no `font-size` is set, as in browsers.
pub(super) const DEFAULT_FONT_SIZE: f32 = 16.0;
/// The size that resvg gives to text that sets none.
const PLAIN_TEXT_SIZE: f32 = 12.0;

/// The size for usvg to start from. The document's CSS must have been applied.
pub(super) fn initial(document: &Document<'_>) -> f32 {
    if text_at_plain_size(document).is_some() { PLAIN_TEXT_SIZE } else { DEFAULT_FONT_SIZE }
}

pub(super) fn warn_if_unlike_browsers(document: &Document<'_>, diagnostics: &Diagnostics) {
    let Some(text) = text_at_plain_size(document) else { return };
    let cause = format!(
        "it has no absolute font-size, so the file's em is {PLAIN_TEXT_SIZE} units, where browsers take \
         {DEFAULT_FONT_SIZE}; set a font-size on it or on the root"
    );
    diagnostics.warn(Lines::new(document.input_text()).describe(text), cause);
}

/// Art is laid out around its text, so text with no size keeps resvg's, unless the page is measured in ems as a
/// web page's icon is.
fn text_at_plain_size<'a>(document: &'a Document<'a>) -> Option<Node<'a, 'a>> {
    let root = document.root_element();
    let mut sides = ["width", "height"].into_iter().filter_map(|name| root.attribute(name));
    let is_page_in_ems = sides.any(|side| side.to_ascii_lowercase().contains("em") || side.ends_with("ex"));
    if is_page_in_ems { None } else { find_text_with_no_size(root, false) }
}

fn find_text_with_no_size<'a>(element: Node<'a, 'a>, is_in_text: bool) -> Option<Node<'a, 'a>> {
    let tag = element.tag_name().name();
    if has_absolute_size(element) || matches!(tag, "title" | "desc") {
        return None;
    }
    let is_in_text = is_in_text || tag == "text";
    let has_letters = |child: Node<'_, '_>| child.is_text() && !child.text().unwrap_or("").trim().is_empty();
    if is_in_text && element.children().any(has_letters) {
        return Some(element);
    }
    element.children().filter(Node::is_element).find_map(|child| find_text_with_no_size(child, is_in_text))
}

fn has_absolute_size(element: Node<'_, '_>) -> bool {
    let mut declarations = element.attribute("style").unwrap_or("").split(';');
    let in_style = declarations.find_map(|declaration| declaration.trim().strip_prefix("font-size:"));
    let size = in_style.or_else(|| element.attribute("font-size"));
    let length = size.and_then(|size| size.trim().parse::<Length>().ok());
    length.is_some_and(|length| !matches!(length.unit, LengthUnit::Em | LengthUnit::Ex | LengthUnit::Percent))
}
