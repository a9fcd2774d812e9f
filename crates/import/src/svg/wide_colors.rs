//! Removes wide-gamut colours that have a plain fallback.
//!
//! Figma follows a plain colour with a wide one: `fill:#0EC8A9;fill:color(display-p3 …)`. CSS keeps the last
//! declaration that it understands. usvg keeps the last one of all, and would paint the shape black.

use std::borrow::Cow;

/// Overwrites each wide declaration with spaces, so that the lines and columns in messages stay right.
pub(super) fn use_fallbacks(mut text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("color(") {
        return text;
    }
    let mut spans = Vec::new();
    let mut start = 0;
    let mut previous = "";
    for part in text.split(';') {
        if let Some(length) = wide_declaration_length(previous, part) {
            spans.push(start..start + length);
        }
        start += part.len() + 1;
        previous = part;
    }
    for span in spans {
        let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
        let spaces: String = text[span.clone()].bytes().map(blank).collect();
        text.to_mut().replace_range(span, &spaces);
    }
    text
}

/// The length of the declaration at the start of `part`, if it gives a wide colour to the same property as the
/// declaration at the end of `previous`.
fn wide_declaration_length(previous: &str, part: &str) -> Option<usize> {
    let (up_to_previous_value, _) = previous.rsplit_once(':')?;
    let (name, value) = part.split_once(':')?;
    let name = name.trim();
    let is_same_property = !name.is_empty() && up_to_previous_value.trim_end().ends_with(name);
    if !is_same_property || !value.trim_start().starts_with("color(") {
        return None;
    }
    // The bracket must close before the attribute or the element ends.
    let end = part.find([')', '"', '\'', '<'])?;
    part[end..].starts_with(')').then_some(end + 1)
}
