//! Parses JSON within a limit, since each value takes far more memory than its text.

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::error::Category;
use spritekiln_files::limits;

/// Parses JSON as a `T`. The result is `None` if the JSON is valid but does not have the shape of a `T`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, max_values: usize) -> Result<Option<T>, String> {
    if count_values(text) > max_values {
        return Err(format!("it is past the limit of {max_values} JSON values"));
    }
    match serde_json::from_str(text) {
        Ok(parsed) => Ok(parsed),
        Err(error) if error.is_data() => Ok(None),
        Err(error) => Err(cause(&error)),
    }
}

/// The most values that a text can hold, since each one in an array or an object follows one of these bytes.
pub(crate) fn count_values(text: &str) -> usize {
    text.bytes().filter(|byte| b",[{".contains(byte)).count()
}

/// What a message says of the parser's error.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    match error.classify() {
        Category::Eof => format!("it is cut short: {error}"),
        Category::Data => error.to_string(),
        _ => format!("it is not valid JSON: {error}"),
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
