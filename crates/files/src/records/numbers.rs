//! Reads the numbers of a description, however they are written.

use glam::{IVec2, Vec2};

use crate::limits;

/// A number, perhaps in quotes or with decimals that it does not need.
pub fn parse(key: &str, text: &str) -> Result<f32, String> {
    let number = text.trim().parse::<f32>().ok().filter(|number| number.is_finite());
    let number = number.ok_or_else(|| {
        format!("`{key}` must be a number, not `{}`", text.chars().take(40).collect::<String>())
    })?;
    if number.abs() > limits::SHEET_NUMBER as f32 {
        return Err(format!("`{key}` is past the limit of {}", limits::SHEET_NUMBER));
    }
    Ok(number)
}

/// Something with numbers under keys: an XML element, a JSON object or a line of a BMFont.
pub trait Record {
    /// The value as it is written.
    fn text(&self, key: &str) -> Option<String>;

    fn optional(&self, key: &str) -> Result<Option<f32>, String> {
        self.text(key).filter(|text| !text.is_empty()).map(|text| parse(key, &text)).transpose()
    }

    fn number(&self, key: &str) -> Result<f32, String> {
        self.optional(key)?.ok_or_else(|| format!("it has no `{key}`"))
    }

    /// `None` if both are missing. One that is missing alone is 0.
    fn optional_pair(&self, [x, y]: [&str; 2]) -> Result<Option<Vec2>, String> {
        let (x, y) = (self.optional(x)?, self.optional(y)?);
        Ok(x.or(y).map(|_| Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    }

    fn offset(&self, keys: [&str; 2]) -> Result<IVec2, String> {
        Ok(self.optional_pair(keys)?.unwrap_or_default().round().as_ivec2())
    }

    fn size(&self, [width, height]: [&str; 2]) -> Result<glam::UVec2, String> {
        let size = Vec2::new(self.number(width)?, self.number(height)?).round();
        if size.min_element() < 0.0 {
            return Err(format!("its size, {} x {}, is below 0", size.x, size.y));
        }
        Ok(size.as_uvec2())
    }

    fn is_set(&self, key: &str) -> bool {
        self.text(key).is_some_and(|text| text.eq_ignore_ascii_case("true") || text.parse() == Ok(1.0))
    }
}

impl Record for roxmltree::Node<'_, '_> {
    fn text(&self, key: &str) -> Option<String> {
        self.attribute(key).map(str::to_owned)
    }
}

#[cfg(feature = "json")]
impl Record for serde_json::Value {
    fn text(&self, key: &str) -> Option<String> {
        match &self[key] {
            Self::Null => None,
            Self::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        }
    }
}
