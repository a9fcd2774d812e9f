//! Parses JSON within a limit, since each value takes far more memory than its text.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::error::Category;
use spritekiln_files::limits;

/// Parses JSON as a `T`. The result is `None` if the JSON is valid but does not have the shape of a `T`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, max_values: usize) -> Result<Option<T>, String> {
    // Each value in an array or an object follows one of these bytes, so their count bounds the values.
    let value_count = text.bytes().filter(|byte| b",[{".contains(byte)).count();
    if value_count > max_values {
        return Err(format!("it is past the limit of {max_values} JSON values"));
    }
    match serde_json::from_str(text) {
        Ok(parsed) => Ok(parsed),
        Err(error) => match error.classify() {
            Category::Eof => Err(format!("it is cut short: {error}")),
            Category::Data => Ok(None),
            _ => Err(format!("it is not valid JSON: {error}")),
        },
    }
}

/// Parses JSON of any shape, within [`limits::JSON_VALUES`].
pub(crate) fn value(text: &str) -> Result<Value, String> {
    parse(text, limits::JSON_VALUES).map(Option::unwrap_or_default)
}

/// The items of an array. Any other value has no items.
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
