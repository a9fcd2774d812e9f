//! What each tag of the markup means.

use std::collections::BTreeMap;

use spritekiln_core::Color;
use spritekiln_core::internal::unknown_name;

use super::Markup;
use crate::{Icon, Span};

const TAGS_WITHOUT_VALUES: [&str; 4] = ["b", "i", "u", "s"];
const TAGS_WITH_VALUES: [&str; 6] = ["color", "size", "weight", "font", "link", "icon"];

pub(super) enum Tag {
    /// It applies up to its closing tag.
    Span(Span),
    /// It stands alone.
    Icon(Icon),
}

impl Markup {
    pub(super) fn tag(&self, name: &str, value: Option<&str>) -> Result<Tag, String> {
        let name = name.to_lowercase();
        let value = value.filter(|value| !value.is_empty());
        let span = Span::new();
        if let (Some(style), None) = (self.styles.get(&name), value) {
            return Ok(Tag::Span(style.clone()));
        }
        Ok(Tag::Span(match (name.as_str(), value) {
            ("b", None) => span.bold(),
            ("i", None) => span.italic(),
            ("u", None) => span.underline(),
            ("s", None) => span.strikethrough(),
            ("color", Some(value)) => span.color(color(value)?),
            ("size", Some(value)) => match value.strip_suffix('%') {
                Some(percent) => span.scaled(positive_number(percent)? / 100.0),
                None => span.size(positive_number(value)?),
            },
            ("weight", Some(value)) => span.weight(positive_number(value)?),
            ("font", Some(value)) => span.font(look_up(&self.fonts, value, "font")?),
            ("link", Some(value)) => span.link(value),
            ("icon", Some(value)) => return Ok(Tag::Icon(*look_up(&self.icons, value, "icon")?)),
            _ => return Err(self.explain_bad_tag(&name)),
        }))
    }

    fn explain_bad_tag(&self, name: &str) -> String {
        if TAGS_WITH_VALUES.contains(&name) {
            return format!("the tag needs a value, as in `[{name}=…]`");
        }
        if TAGS_WITHOUT_VALUES.contains(&name) || self.styles.contains_key(name) {
            return "the tag takes no value".to_owned();
        }
        let known = self.styles.keys().map(String::as_str).chain(TAGS_WITHOUT_VALUES).chain(TAGS_WITH_VALUES);
        format!("no such tag (for a plain bracket, write `[[`): {}", unknown_name(name, known))
    }
}

fn look_up<'a, T>(known: &'a BTreeMap<String, T>, name: &str, kind: &str) -> Result<&'a T, String> {
    let names = known.keys().map(String::as_str);
    known
        .get(name)
        .ok_or_else(|| format!("the markup was given no such {kind}: {}", unknown_name(name, names)))
}

fn color(value: &str) -> Result<Color, String> {
    let color: svgtypes::Color =
        value.parse().map_err(|_| format!("`{value}` is not a CSS colour, such as `#ffc83d` or `gold`"))?;
    Ok(Color::rgba(color.red, color.green, color.blue, color.alpha))
}

fn positive_number(value: &str) -> Result<f32, String> {
    let number: Option<f32> = value.trim().parse().ok();
    number
        .filter(|number| number.is_finite() && *number > 0.0)
        .ok_or_else(|| format!("`{value}` is not a number above 0, such as `24` or `1.5`"))
}
