//! What a script declares beside its function, as a tournament's entrant does.

use std::collections::BTreeMap;

use thin_vec::ThinVec;

use super::returned::Returned;
use super::vm::{self, Frame, Lend, Value};
use crate::organism::{self, Key, Table};

/// Longer text, and a table with more entries, is a script's own data and no declaration.
const MAX_TEXT_LENGTH: usize = 256;
const MAX_ENTRIES: usize = 64;
/// One table may be declared under many names, so the budget bounds the copies.
const STEPS_AN_ENTRY: usize = 16;

/// The returned table's plain values, and its small tables of them. All else is the script's own business.
pub(super) fn declared(returned: &Returned, frame: Frame) -> Result<Table, String> {
    let mut declared = BTreeMap::new();
    for ancestor in returned.lineage.iter().rev() {
        ancestor.lend_table(frame, |table| {
            table.each_entry(|key, value| {
                let value = if let Value::Table(inner) = value { small_table(inner) } else { plain(value) };
                frame.spend(STEPS_AN_ENTRY);
                declared.extend(plain_key(key).zip(value));
                Ok::<_, String>(())
            })
        })?;
    }
    Ok(Table::from_entries(declared.into_iter().collect()))
}

fn small_table(table: vm::Table) -> Option<organism::Value> {
    let (mut entries, mut count) = (ThinVec::new(), 0);
    let read = table.each_entry(|key, value| {
        // Left empty, a table within is still a mistake that the reader of a declaration can name.
        let value = if let Value::Table(_) = value { Some(Table::new().into()) } else { plain(value) };
        entries.extend(plain_key(key).zip(value));
        count += 1;
        if count > MAX_ENTRIES { Err(()) } else { Ok(()) }
    });
    table.frame().spend(count * STEPS_AN_ENTRY);
    read.ok().map(|()| Table::from_entries(entries).into())
}

fn plain(value: Value) -> Option<organism::Value> {
    match value {
        Value::Flag(flag) => Some(flag.into()),
        Value::Number(number) => Some(number.into()),
        Value::Text(text) if text.len() <= MAX_TEXT_LENGTH => str::from_utf8(text).ok().map(Into::into),
        _ => None,
    }
}

fn plain_key(key: Value) -> Option<Key> {
    match plain(key)? {
        organism::Value::Text(name) if !name.starts_with("__") => Some(Key::Name(name.into())),
        organism::Value::Number(index) if index as i64 as f64 == index => Some(Key::Index(index as i64)),
        _ => None,
    }
}
