//! Parses JSON within a limit, since each value takes far more memory than its text.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::error::Category;
use spritekiln_files::limits;

/// `None` if it is valid JSON of another shape.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, most_values: usize) -> Result<Option<T>, String> {
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > most_values {
        return Err(format!("it is past the limit of {most_values} JSON values"));
    }
    serde_json::from_str(text).or_else(|error| match error.classify() {
        Category::Eof => Err(format!("it is cut short: {error}")),
        Category::Data => Ok(None),
        _ => Err(format!("it is not valid JSON: {error}")),
    })
}

pub(crate) fn value(text: &str) -> Result<Value, String> {
    parse(text, limits::JSON_VALUES).map(Option::unwrap_or_default)
}

/// Nothing, if it is not an array.
pub(crate) fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
