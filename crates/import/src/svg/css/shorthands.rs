//! Expands shorthands and aliases into the properties that we apply.

use super::colors;
use super::properties::without_vendor_prefix;
use super::value::{self, Value, lone_keyword};

const FONT_PROPERTIES: [&str; 6] =
    ["font-style", "font-variant", "font-weight", "font-stretch", "font-size", "font-family"];

/// The properties that a name sets. There are none unless it is a shorthand or an alias.
pub(super) fn longhands(name: &str) -> &'static [&'static str] {
    match name {
        "marker" => &["marker-start", "marker-mid", "marker-end"],
        "font" => &FONT_PROPERTIES,
        "background" => &["background-color"],
        "mask-image" => &["mask"],
        "text-decoration" | "text-decoration-line" => &["text-decoration"],
        _ if !name.starts_with('-') => &[],
        _ => match without_vendor_prefix(name) {
            "transform" => &["transform"],
            "transform-origin" => &["transform-origin"],
            "filter" => &["filter"],
            "clip-path" => &["clip-path"],
            "mask" | "mask-image" => &["mask"],
            _ => &[],
        },
    }
}

/// The part of a shorthand's value that goes to one of its longhands.
pub(super) fn part(shorthand: &str, longhand: &str, values: &[Value]) -> Option<Vec<Value>> {
    let keyword = lone_keyword(values);
    match (shorthand, keyword.as_deref()) {
        ("background", Some("none")) => value::parse_text("transparent"),
        // In SVG a decoration takes the paint of its text, whatever colour is named.
        ("text-decoration", None) => {
            let is_line = |value: &&Value| {
                !value.is_keyword("solid") && colors::compute(value, colors::black()).is_none()
            };
            Some(values.iter().filter(is_line).cloned().collect())
        }
        ("font", None) => font_part(longhand, values),
        _ => Some(values.to_vec()),
    }
}

fn font_part(longhand: &str, values: &[Value]) -> Option<Vec<Value>> {
    let is_size =
        |value: &Value| matches!(value, Value::Dimension(..) | Value::Percentage(_) | Value::Function(..));
    // svgtypes knows neither `rem` nor `calc()`, so it is shown a plain size in their place.
    let size_index = values.iter().position(is_size);
    let mut plain = values.to_vec();
    if let Some(index) = size_index {
        if longhand == "font-size" {
            return Some(vec![values[index].clone()]);
        }
        plain[index] = Value::Dimension(1.0, "px".into());
    }
    // The line height means nothing in SVG.
    if let Some(slash) = plain.iter().position(|value| *value == Value::Delimiter('/')) {
        plain.drain(slash..plain.len().min(slash + 2));
    }
    let text = value::to_text(&plain);
    let font = svgtypes::FontShorthand::from_str(&text).ok()?;
    let part = match longhand {
        "font-style" => font.font_style,
        "font-variant" => font.font_variant,
        "font-weight" => font.font_weight,
        "font-stretch" => font.font_stretch,
        "font-size" => Some(font.font_size),
        _ => Some(font.font_family),
    };
    value::parse_text(part.unwrap_or("normal"))
}
