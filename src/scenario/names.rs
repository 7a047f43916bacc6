//! The names that users give to species, fields, genes, measures and the like.

use super::limits::LONGEST_NAME;

/// Why `name` cannot be `whose` name, if it cannot.
#[inline]
pub(crate) fn check_name(whose: &str, name: &str) -> Result<(), String> {
    let is_too_long = name.len() > LONGEST_NAME && name.chars().nth(LONGEST_NAME).is_some();
    if is_too_long || name.trim().is_empty() || name.contains(char::is_control) {
        return Err(format!("{whose} name must have 1 to {LONGEST_NAME} printable characters"));
    }
    Ok(())
}
