//! Converting between Luau's tables and [`Table`]. What would not survive the trip is an error.

use std::cmp::Ordering;

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::points;
use crate::geometry::Point;
use crate::organism::{self, ENTRY_BYTES, Key, MAX_TABLE_DEPTH, Table};
use crate::script::arguments::describe;
use crate::script::vm::{LuaTable, LuaValue, Push, new_table};

/// Beyond this, not every whole number has an `f64` of its own.
const MAX_INDEX: f64 = (1u64 << 53) as f64;

pub(super) fn to_luau(table: &Table, frozen: bool) -> impl Push {
    copy_of(table, frozen, false)
}

fn copy_of(table: &Table, frozen: bool, is_inner: bool) -> impl Push {
    let (entries, listed) = (table.entries(), listed(table));
    new_table(listed, entries.len() - listed, move |copy| {
        if is_inner && is_point(table) {
            copy.use_template_metatable();
        }
        entries.iter().for_each(|entry| put(copy, entry, frozen));
        if frozen {
            copy.freeze();
        }
    })
}

/// The length of the array part: the keys from 1 with no gap.
fn listed(table: &Table) -> usize {
    table.entries().iter().zip(1..).take_while(|&((key, _), place)| *key == Key::Index(place)).count()
}

/// A point is stored as a plain table, with any other fields that it was given.
fn is_point(table: &Table) -> bool {
    let is_coordinate = |(key, value): &&(Key, organism::Value)| matches!((key, value), (Key::Name(name), organism::Value::Number(_)) if matches!(name.as_bytes(), b"x" | b"y"));
    table.entries().iter().filter(is_coordinate).count() == 2
}

/// A point with no other fields, which is quicker to make than a table is to fill.
#[inline]
fn bare_point(table: &Table) -> Option<Point> {
    use organism::Value::Number;
    match table.entries() {
        [(Key::Name(first), Number(x)), (Key::Name(second), Number(y))] => {
            (first.as_bytes() == b"x" && second.as_bytes() == b"y").then(|| Point::new(*x, *y))
        }
        _ => None,
    }
}

/// A copy of `table` without the entries at these sorted indices.
pub(super) fn without(table: &Table, left_out: &[usize]) -> impl Push {
    let listed = listed(table);
    new_table(listed, table.entries().len() - listed, move |copy| {
        let entries = table.entries().iter().enumerate().filter(|(at, _)| left_out.binary_search(at).is_err());
        entries.for_each(|(_, entry)| put(copy, entry, false));
    })
}

#[inline]
pub(super) fn put(copy: LuaTable, (key, value): &(Key, organism::Value), frozen: bool) {
    let key = match key {
        Key::Index(index) => LuaValue::Number(*index as f64),
        Key::Name(name) => LuaValue::Text(name.as_bytes()),
    };
    match value {
        organism::Value::Flag(flag) => copy.set(key, *flag),
        organism::Value::Number(number) => copy.set(key, *number),
        organism::Value::Text(text) => copy.set(key, text.as_str()),
        organism::Value::Table(inner) => match bare_point(inner).filter(|_| !frozen) {
            Some(point) => copy.set(key, points::push(point)),
            None => copy.set(key, copy_of(inner, frozen, true)),
        },
    }
}

/// Whether `copy` still equals `table`, apart from `deferred` entries. It allocates nothing, so most turns need not.
pub(super) fn is_unchanged(copy: LuaTable, table: &Table, deferred: usize) -> bool {
    let (entries, mut count) = (table.entries(), deferred);
    let compare = |key: LuaValue, value: LuaValue| {
        count += 1;
        let place = entries.binary_search_by(|(held, _)| match (held, key) {
            (Key::Index(index), LuaValue::Number(number)) => (*index as f64).total_cmp(&number),
            (Key::Name(name), LuaValue::Text(text)) => name.as_bytes().cmp(text),
            (Key::Index(_), _) => Ordering::Less,
            (Key::Name(_), _) => Ordering::Greater,
        });
        let is_same = match (place.ok().map(|place| &entries[place].1), value) {
            (Some(organism::Value::Flag(old)), LuaValue::Flag(new)) => *old == new,
            (Some(organism::Value::Number(old)), LuaValue::Number(new)) => old.to_bits() == new.to_bits(),
            (Some(organism::Value::Text(old)), LuaValue::Text(new)) => old.as_bytes() == new,
            (Some(organism::Value::Table(old)), LuaValue::Table(new)) => is_unchanged(new, old, 0),
            _ => false,
        };
        if is_same { Ok(()) } else { Err(()) }
    };
    !copy.has_own_metatable() && copy.each_entry(compare).is_ok() && count == entries.len()
}

/// `bytes` of the limit are already used.
pub(super) fn read_memory(table: LuaTable, name: &'static str, limit: u32, bytes: usize) -> Result<Table, String> {
    Reader { bytes, ..Reader::new(name, limit) }.table(table)
}

/// A table that is given to a call, such as a child's memory. A turn may read many, so each costs steps.
pub(super) fn read_argument(table: LuaTable, name: &'static str, limit: u32) -> Result<Table, String> {
    let mut reader = Reader::new(name, limit);
    let read = reader.table(table);
    table.frame().spend(if read.is_ok() { reader.bytes } else { limit as usize } / ENTRY_BYTES);
    read
}

struct Reader {
    name: &'static str,
    limit: u32,

    bytes: usize,
    /// The tables being read, outermost first, and the keys that lead from one to the next.
    tables: SmallVec<[usize; 4]>,
    keys: SmallVec<[Key; 4]>,
}

impl Reader {
    fn new(name: &'static str, limit: u32) -> Self {
        Self { name, limit, bytes: 0, tables: SmallVec::new(), keys: SmallVec::new() }
    }

    fn table(&mut self, table: LuaTable) -> Result<Table, String> {
        let (address, mut entries) = (table.address(), ThinVec::new());
        if self.tables.contains(&address) {
            return Err(self.refusal("is a table that holds itself"));
        }
        if self.tables.len() == MAX_TABLE_DEPTH {
            return Err(format!("{} nests more than {MAX_TABLE_DEPTH} tables deep", self.name));
        }
        table.fill_in();
        if table.has_own_metatable() {
            return Err(self.refusal("has a metatable, which cannot be kept"));
        }
        self.tables.push(address);
        table.each_entry(|key, value| {
            let key = self.key(key)?;
            self.keys.push(key);
            let value = self.value(value)?;
            entries.extend(self.keys.pop().map(|key| (key, value)));
            Ok::<_, String>(())
        })?;
        self.tables.pop();
        entries.shrink_to_fit();
        Ok(Table::from_entries(entries))
    }

    fn key(&mut self, key: LuaValue) -> Result<Key, String> {
        self.count(ENTRY_BYTES)?;
        let odd = match key {
            LuaValue::Text(name) => return Ok(Key::Name(self.text(name)?.into())),
            LuaValue::Number(index) if index.fract() == 0.0 && index.abs() <= MAX_INDEX => {
                return Ok(Key::Index(index as i64));
            }
            LuaValue::Number(index) => format!("the key {index}"),
            other => format!("{} as a key", describe(other)),
        };
        Err(self.refusal(&format!("has {odd}; keys must be text or whole numbers")))
    }

    fn value(&mut self, value: LuaValue) -> Result<organism::Value, String> {
        let cause = match value {
            LuaValue::Flag(flag) => return Ok(flag.into()),
            LuaValue::Number(number) if number.is_finite() => return Ok(number.into()),
            LuaValue::Text(text) => return self.text(text).map(Into::into),
            LuaValue::Table(table) => return self.table(table).map(Into::into),
            LuaValue::Number(number) => format!("is {number}; numbers must be finite"),
            LuaValue::Handle(_) => {
                "is an organism, which is seen for one tick only; keep its id or position".to_owned()
            }
            other => format!("is {}; only numbers, text, booleans and tables can be kept", describe(other)),
        };
        Err(self.refusal(&cause))
    }

    fn text<'b>(&mut self, bytes: &'b [u8]) -> Result<&'b str, String> {
        self.count(bytes.len())?;
        str::from_utf8(bytes).map_err(|_| self.refusal("has text that is not UTF-8"))
    }

    fn count(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes;
        if self.bytes > self.limit as usize {
            return Err(format!("{} is over its limit of {} bytes", self.name, self.limit));
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, cause: &str) -> String {
        let step = |key: &Key| if let Key::Name(_) = key { format!(".{key}") } else { key.to_string() };
        format!("{}{} {cause}", self.name, self.keys.iter().map(step).collect::<String>())
    }
}
