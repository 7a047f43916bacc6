//! What a table counts towards the limit on memory.

use std::num::NonZeroU8;

use super::{Key, Size, Table, Value};

/// How deep tables may nest in a memory.
pub(crate) const MAX_TABLE_DEPTH: usize = 16;
/// What an entry counts towards the memory limit, beside its text.
pub(crate) const ENTRY_BYTES: usize = 16;

impl Table {
    /// Validates it as a memory of at most `limit` bytes.
    #[inline]
    pub(crate) fn check(&self, limit: u32) -> Result<(), String> {
        if self.is_empty() || self.bytes(1)? <= limit as usize {
            Ok(())
        } else {
            Err(format!("memory is over its limit of {limit} bytes"))
        }
    }

    /// The same, caching each table's size so that an unchanged one costs nothing next time.
    #[inline]
    pub(crate) fn check_and_cache(&mut self, limit: u32) -> Result<(), String> {
        if !self.is_empty() {
            self.cache_size(1);
        }
        self.check(limit)
    }

    /// `None` if it is not a valid memory.
    fn cache_size(&mut self, depth: usize) -> Option<Size> {
        if self.size.is_none() && depth <= MAX_TABLE_DEPTH {
            let mut height = NonZeroU8::MIN;
            for (_, value) in &mut self.entries {
                if let Value::Table(inner) = value {
                    height = height.max(inner.cache_size(depth + 1)?.1.saturating_add(1));
                }
            }
            self.size = Some(Size(self.bytes(depth).ok()?.try_into().ok()?, height));
        }
        self.size
    }

    #[inline]
    pub(crate) fn bytes(&self, depth: usize) -> Result<usize, String> {
        match self.size {
            Some(Size(bytes, height)) if depth + usize::from(height.get()) <= MAX_TABLE_DEPTH + 1 => Ok(bytes as usize),
            _ if depth > MAX_TABLE_DEPTH => Err(format!("memory nests more than {MAX_TABLE_DEPTH} tables deep")),
            _ => self.entries.iter().try_fold(0, |total, entry| Ok(total + bytes_of(entry, depth)?)),
        }
    }

    /// The table must have been checked.
    pub(crate) fn bytes_of_entry(&self, place: usize) -> usize {
        bytes_of(&self.entries[place], 1).unwrap_or(0)
    }
}

fn bytes_of((key, value): &(Key, Value), depth: usize) -> Result<usize, String> {
    let name = if let Key::Name(name) = key { name.len() } else { 0 };
    let inside = match value {
        Value::Number(number) if !number.is_finite() => {
            return Err(format!("memory holds {number} under {key}; numbers must be finite"));
        }
        Value::Text(text) => text.len(),
        Value::Table(table) => table.bytes(depth + 1)?,
        _ => 0,
    };
    Ok(ENTRY_BYTES + name + inside)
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

    #[test]
    fn a_noted_size_follows_every_change_and_a_table_that_is_moved_deeper() {
        let mut memory = Table::new();
        memory.table_mut("a").table_mut("b").push(1);
        let changes: [fn(&mut Table); 4] = [
            |memory| memory.table_mut("a").table_mut("b").push("text"),
            |memory| memory.table_mut("a").set("b", 2),
            |memory| memory.set("c", true),
            |memory| drop(memory.remove("a")),
        ];
        let sizes = changes.map(|change| {
            memory.check_and_cache(1000).unwrap();
            change(&mut memory);
            memory.bytes(1).unwrap()
        });
        assert_eq!(sizes, [70, 34, 51, 17]);
        let nests = (1..).take_while(|_| {
            let fits = memory.check_and_cache(1000).is_ok();
            memory = Table::from_iter([std::mem::take(&mut memory)]);
            fits
        });
        assert_eq!(nests.last(), Some(MAX_TABLE_DEPTH));
    }
}
