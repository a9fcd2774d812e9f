//! Reads the numbers of a description, however they are written.

use glam::{IVec2, UVec2, Vec2};

use crate::limits;

/// An error quotes this many characters of a bad value, which may be as long as the file.
const MAX_QUOTED_CHARS: usize = 40;

/// Parses the number under `key`. It may have spaces around it, or decimals that it does not need.
///
/// # Errors
/// It is not a finite number, or it is past [`limits::SHEET_NUMBER`].
pub fn parse(key: &str, text: &str) -> Result<f32, String> {
    let number = match text.trim().parse::<f32>() {
        Ok(number) if number.is_finite() => number,
        _ => {
            let quoted: String = text.chars().take(MAX_QUOTED_CHARS).collect();
            return Err(format!("`{key}` must be a number, not `{quoted}`"));
        }
    };
    if number.abs() > limits::SHEET_NUMBER as f32 {
        return Err(format!("`{key}` is past the limit of {}", limits::SHEET_NUMBER));
    }
    Ok(number)
}

/// Parses the numbers under `key`, which have commas between them.
///
/// # Errors
/// There are more or fewer than `COUNT`, or one is refused by [`parse`].
pub fn parse_list<const COUNT: usize>(key: &str, text: &str) -> Result<[f32; COUNT], String> {
    let count = text.split(',').count();
    if count != COUNT {
        return Err(format!("`{key}` must have {COUNT} numbers, not {count}"));
    }
    let mut numbers = [0.0; COUNT];
    for (number, text) in numbers.iter_mut().zip(text.split(',')) {
        *number = parse(key, text.trim())?;
    }
    Ok(numbers)
}

/// Rounds a size to whole pixels.
///
/// # Errors
/// It is below 0.
pub fn whole_size(size: Vec2) -> Result<UVec2, String> {
    let size = size.round();
    if size.min_element() < 0.0 {
        return Err(format!("its size, {} x {}, is below 0", size.x, size.y));
    }
    Ok(size.as_uvec2())
}

/// Something with numbers under keys: an XML element, a JSON object or a line of a BMFont.
pub trait Record {
    /// The value as it is written.
    fn text(&self, key: &str) -> Option<String>;

    /// A number, or `None` if the value is missing or empty.
    fn optional(&self, key: &str) -> Result<Option<f32>, String> {
        match self.text(key) {
            Some(text) if !text.is_empty() => parse(key, &text).map(Some),
            _ => Ok(None),
        }
    }

    /// A number that must be there.
    fn number(&self, key: &str) -> Result<f32, String> {
        self.optional(key)?.ok_or_else(|| format!("it has no `{key}`"))
    }

    /// The x and y under two keys, or `None` if both are missing. One that is missing alone is 0.
    fn optional_pair(&self, keys: [&str; 2]) -> Result<Option<Vec2>, String> {
        let [x_key, y_key] = keys;
        let x = self.optional(x_key)?;
        let y = self.optional(y_key)?;
        if x.is_none() && y.is_none() {
            return Ok(None);
        }
        Ok(Some(Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    }

    /// The x and y under two keys, in whole pixels. One that is missing is 0.
    fn offset(&self, keys: [&str; 2]) -> Result<IVec2, String> {
        Ok(self.optional_pair(keys)?.unwrap_or_default().round().as_ivec2())
    }

    /// The width and height under two keys, in whole pixels. Both must be there, and not below 0.
    fn size(&self, keys: [&str; 2]) -> Result<UVec2, String> {
        let [width_key, height_key] = keys;
        whole_size(Vec2::new(self.number(width_key)?, self.number(height_key)?))
    }

    /// Whether a flag is `true`, in any letter case, or 1.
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
