//! What a script's top level returns: its function, or a table with that function and its declarations.

use std::collections::BTreeMap;

use super::vm::{self, Frame, Kept, Lend, Value};
use crate::organism::{self, Key, Table};

/// How many classes are searched for what a table inherits.
const MOST_ANCESTORS: usize = 16;
/// Longer text, and a table with more entries, is a script's own data and no declaration.
const LONGEST_TEXT: usize = 256;
const MOST_ENTRIES: usize = 64;
/// One table may be declared under many names, so the budget bounds the copies.
const STEPS_AN_ENTRY: usize = 16;

pub(super) struct Returned {
    pub value: Kept,
    pub think: Kept,
    /// The table that was returned, if any, and then each that it inherits from.
    lineage: Vec<Kept>,
}

impl Returned {
    pub fn new(frame: Frame, value: Kept) -> Result<Self, String> {
        let entry = |table: Kept, name: &str| table.lend_table(frame, |table| Kept::new(frame, table.get(name)));
        let is_table = |kept: &Kept| kept.lend(frame, |value| matches!(value, Value::Table(_)));
        let parent = |&table: &Kept| {
            let metatable = Some(Kept::new(frame, table.metatable())).filter(is_table)?;
            Some(entry(metatable, "__index")).filter(is_table)
        };
        let lineage: Vec<_> =
            std::iter::successors(Some(value).filter(is_table), parent).take(MOST_ANCESTORS).collect();
        let mut candidates = [value].into_iter().chain(lineage.iter().map(|&table| entry(table, "think")));
        let think = candidates.find(|think| think.lend(frame, |think| matches!(think, Value::Function(_)))).ok_or(
            "a script must end by returning a function, as in `return function(me) ... end`, \
             or a table with that function as `think`",
        )?;
        Ok(Self { value, think, lineage })
    }

    /// The line that `think` is defined on, if it is in a table and takes more than one argument.
    pub fn possible_method(&self, frame: Frame) -> Option<usize> {
        self.think.lend(frame, |think| match think {
            Value::Function(think) if !self.lineage.is_empty() => think.line().filter(|_| think.parameters() > 1),
            _ => None,
        })
    }

    /// The table's plain values, and its small tables of them. All else is the script's own business.
    pub fn declarations(&self, frame: Frame) -> Result<Table, String> {
        let mut declared = BTreeMap::new();
        for ancestor in self.lineage.iter().rev() {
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
}

fn small_table(table: vm::Table) -> Option<organism::Value> {
    let (mut entries, mut count) = (Vec::new(), 0);
    let read = table.each_entry(|key, value| {
        // Left empty, a table within is still a mistake that the reader of a declaration can name.
        let value = if let Value::Table(_) = value { Some(Table::new().into()) } else { plain(value) };
        entries.extend(plain_key(key).zip(value));
        count += 1;
        if count > MOST_ENTRIES { Err(()) } else { Ok(()) }
    });
    table.frame().spend(count * STEPS_AN_ENTRY);
    read.ok().map(|()| Table::from_entries(entries).into())
}

fn plain(value: Value) -> Option<organism::Value> {
    match value {
        Value::Flag(flag) => Some(flag.into()),
        Value::Number(number) => Some(number.into()),
        Value::Text(text) if text.len() <= LONGEST_TEXT => str::from_utf8(text).ok().map(Into::into),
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
