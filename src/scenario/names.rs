//! The names that users give to species, fields, genes, measures and the like.

use serde_json::{Value, json};

use super::limits::MAX_NAME_LENGTH;

/// Why `name` cannot be `whose` name, if it cannot.
#[inline]
pub(crate) fn check_name(whose: &str, name: &str) -> Result<(), String> {
    let is_too_long = name.len() > MAX_NAME_LENGTH && name.chars().nth(MAX_NAME_LENGTH).is_some();
    if is_too_long || name.trim().is_empty() || name.contains(char::is_control) {
        return Err(format!("{whose} name must have 1 to {MAX_NAME_LENGTH} printable characters"));
    }
    Ok(())
}

/// The same rule in JSON Schema.
pub(super) fn name_schema() -> Value {
    json!({ "maxLength": MAX_NAME_LENGTH, "pattern": r"\S", "not": { "pattern": r"[\x00-\x1f\x7f-\x9f]" } })
}
