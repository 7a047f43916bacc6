//! What a table counts towards the limit on memory.

use super::{Key, Table, Value};

/// How deep tables may nest in a memory.
pub(crate) const DEEPEST_TABLE: usize = 16;
/// What an entry counts towards the memory limit, beside its text.
pub(crate) const ENTRY_BYTES: usize = 16;

impl Table {
    /// Why this cannot be a memory of at most `limit` bytes, if it cannot.
    #[inline]
    pub(crate) fn check(&self, limit: u32) -> Result<(), String> {
        if self.is_empty() || self.bytes(1)? <= limit as usize {
            Ok(())
        } else {
            Err(format!("memory is over its limit of {limit} bytes"))
        }
    }

    pub(crate) fn bytes(&self, depth: usize) -> Result<usize, String> {
        if depth > DEEPEST_TABLE {
            return Err(format!("memory nests more than {DEEPEST_TABLE} tables deep"));
        }
        self.entries.iter().try_fold(0, |total, (key, value)| {
            let name = if let Key::Name(name) = key { name.len() } else { 0 };
            let inside = match value {
                Value::Number(number) if !number.is_finite() => {
                    return Err(format!("memory holds {number} under {key}; numbers must be finite"));
                }
                Value::Text(text) => text.len(),
                Value::Table(table) => table.bytes(depth + 1)?,
                _ => 0,
            };
            Ok(total + ENTRY_BYTES + name + inside)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_memory_must_be_finite_and_within_its_limit() {
        let mut memory = Table::new();
        memory.set("note", "x".repeat(300));
        assert!(memory.check(320).is_ok());
        assert!(memory.check(319).unwrap_err().contains("limit of 319"));
        memory.set("note", f64::NAN);
        assert!(memory.check(320).unwrap_err().contains("finite"));
    }
}
