//! Figma follows a plain colour with a wide one: `fill:#0EC8A9;fill:color(display-p3 …)`.
//!
//! CSS keeps the last declaration that it understands. usvg keeps the last, and would paint it black.

use std::borrow::Cow;

/// The text with each such declaration blanked out, so that lines and columns stay as they are.
pub(super) fn use_fallbacks(mut text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("color(") {
        return text;
    }
    let (mut spans, mut start, mut previous) = (Vec::new(), 0, "");
    for part in text.split(';') {
        spans.extend(wide_length(previous, part).map(|length| start..start + length));
        (start, previous) = (start + part.len() + 1, part);
    }
    for span in spans {
        let blank = |byte: u8| if byte == b'\n' { '\n' } else { ' ' };
        let spaces: String = text[span.clone()].bytes().map(blank).collect();
        text.to_mut().replace_range(span, &spaces);
    }
    text
}

/// Of the declaration that starts `part`, if it is a wide colour for the property that `previous` ends with.
fn wide_length(previous: &str, part: &str) -> Option<usize> {
    let ((before, _), (name, value)) = (previous.rsplit_once(':')?, part.split_once(':')?);
    let is_repeat = !name.trim().is_empty() && before.trim_end().ends_with(name.trim());
    let end = part.find([')', '"', '\'', '<']).filter(|end| part[*end..].starts_with(')'))?;
    (is_repeat && value.trim_start().starts_with("color(")).then_some(end + 1)
}
