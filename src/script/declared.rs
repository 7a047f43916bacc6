//! What a script declares beside its function, as a tournament's entrant does.

use std::collections::BTreeMap;

use thin_vec::ThinVec;

use super::returned::Returned;
use super::vm::{LuaTable, LuaValue, StackFrame, WithValue};
use crate::organism::{self, Key, Table};

/// Longer text, and a table with more entries, is taken for the script's own data and ignored.
const MAX_TEXT_LENGTH: usize = 256;
const MAX_ENTRIES: usize = 64;
/// One table may be declared under many names, so the budget bounds the copies.
const STEPS_PER_ENTRY: usize = 16;

/// The returned table's plain values, and its small tables of them. Anything else is ignored.
pub(super) fn declared(returned: &Returned, frame: StackFrame) -> Result<Table, String> {
    let mut declared = BTreeMap::new();
    for ancestor in returned.classes.iter().rev() {
        ancestor.with_table(frame, |table| {
            table.each_entry(|key, value| {
                let value = if let LuaValue::Table(inner) = value { small_table(inner) } else { plain(value) };
                frame.spend(STEPS_PER_ENTRY);
                declared.extend(plain_key(key).zip(value));
                Ok::<_, String>(())
            })
        })?;
    }
    Ok(Table::from_entries(declared.into_iter().collect()))
}

fn small_table(table: LuaTable) -> Option<organism::Value> {
    let (mut entries, mut count) = (ThinVec::new(), 0);
    let read = table.each_entry(|key, value| {
        // A nested table is kept but emptied, so that the declaration's reader can report it.
        let value = if let LuaValue::Table(_) = value { Some(Table::new().into()) } else { plain(value) };
        entries.extend(plain_key(key).zip(value));
        count += 1;
        if count > MAX_ENTRIES { Err(()) } else { Ok(()) }
    });
    table.frame().spend(count * STEPS_PER_ENTRY);
    read.ok().map(|()| Table::from_entries(entries).into())
}

fn plain(value: LuaValue) -> Option<organism::Value> {
    match value {
        LuaValue::Flag(flag) => Some(flag.into()),
        LuaValue::Number(number) => Some(number.into()),
        LuaValue::Text(text) if text.len() <= MAX_TEXT_LENGTH => str::from_utf8(text).ok().map(Into::into),
        _ => None,
    }
}

fn plain_key(key: LuaValue) -> Option<Key> {
    match plain(key)? {
        organism::Value::Text(name) if !name.starts_with("__") => Some(Key::Name(name.into())),
        organism::Value::Number(index) if index as i64 as f64 == index => Some(Key::Index(index as i64)),
        _ => None,
    }
}
