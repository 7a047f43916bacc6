//! Trees of plain values: an animal's memory and a species' `params`.

mod conversions;
pub(super) mod size;

use std::collections::BTreeMap;
use std::fmt;
use std::num::NonZeroU8;

use serde::{Deserialize, Deserializer, Serialize};
use smol_str::SmolStr;
use thin_vec::ThinVec;

use super::Id;
use crate::geometry::Point;
use crate::words::clipped;

/// Up to this many, looking at each entry beats a binary search.
const FEW_ENTRIES: usize = 8;

/// List positions, from 1 as in Luau, sort before names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Key {
    Index(i64),
    Name(SmolStr),
}

/// One value in a [`Table`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Flag(bool),
    /// A number. In a memory it must be finite.
    Number(f64),
    /// A piece of text.
    Text(String),
    /// A list, or values by name.
    Table(Table),
}

impl Value {
    /// The point that it is: a table with `x` and `y`, or a list of two numbers.
    pub fn as_point(&self) -> Option<Point> {
        let Self::Table(table) = self else { return None };
        match *table.entries() {
            [(Key::Index(1), Self::Number(x)), (Key::Index(2), Self::Number(y))] => Some(Point::new(x, y)),
            _ => Some(Point::new(table.number("x")?, table.number("y")?)),
        }
    }

    /// The id that it is: a number from 1.
    pub fn as_id(&self) -> Option<Id> {
        if let Self::Number(number) = *self { Id::new(number as u64) } else { None }
    }
}

/// Values by name, a list of values, or both. Its order never depends on how it was built.
/// With serde it is a list of `[key, value]` pairs, as in a save.
///
/// ```
/// use terrarium::{Point, Table};
///
/// let mut memory = Table::new();
/// memory.set("home", Point::new(40.0, 60.0));
/// memory.set("meals", 3);
/// memory.table_mut("dangers").push(Point::new(90.0, 10.0));
/// assert_eq!(memory.point("home"), Some(Point::new(40.0, 60.0)));
/// assert_eq!(memory.number("naps"), None);
///
/// let dangers = memory.table_mut("dangers");
/// let latest_four: Table = dangers.list().skip(dangers.list().len().saturating_sub(4)).cloned().collect();
/// assert_eq!(latest_four.list().next().and_then(|danger| danger.as_point()), Some(Point::new(90.0, 10.0)));
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table {
    /// Sorted by key. Most animals remember nothing, and then this takes one word.
    #[serde(deserialize_with = "sorted_entries")]
    entries: ThinVec<(Key, Value)>,
    /// A cache, cleared by any change.
    #[serde(skip)]
    size: Option<Size>,
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Table").field("entries", &self.entries).finish_non_exhaustive()
    }
}

/// Bytes, and depth of nesting.
#[derive(Clone, Copy)]
struct Size(u32, NonZeroU8);

impl Table {
    /// An empty table.
    pub const fn new() -> Self {
        Self { entries: ThinVec::new(), size: None }
    }

    /// The value of this name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        if self.entries.len() > FEW_ENTRIES {
            return self.find(name).ok().map(|at| &self.entries[at].1);
        }
        self.entries.iter().find_map(|(key, value)| matches!(key, Key::Name(held) if held == name).then_some(value))
    }

    /// Stores `value` under `name`.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        match self.find(name) {
            Ok(at) => self.entries_mut()[at].1 = value.into(),
            Err(at) => self.insert(at, Key::Name(name.into()), value.into()),
        }
    }

    /// Takes out the value of this name.
    #[inline]
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.get(name)?;
        let removed = self.find(name).ok().map(|at| self.entries_mut().remove(at).1)?;
        // An empty table that holds no allocation is quicker to search.
        if self.entries().is_empty() {
            *self = Self::new();
        }
        Some(removed)
    }

    /// The number of this name.
    #[inline]
    pub fn number(&self, name: &str) -> Option<f64> {
        if let Some(&Value::Number(number)) = self.get(name) { Some(number) } else { None }
    }

    /// Whether the value of this name is `true`.
    #[inline]
    pub fn flag(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Value::Flag(true)))
    }

    /// The text of this name.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Some(Value::Text(text)) = self.get(name) { Some(text) } else { None }
    }

    /// The table of this name.
    #[inline]
    pub fn table(&self, name: &str) -> Option<&Self> {
        if let Some(Value::Table(table)) = self.get(name) { Some(table) } else { None }
    }

    /// The table of this name, to change. It is made if there is none, in place of any other value.
    pub fn table_mut(&mut self, name: &str) -> &mut Self {
        if self.table(name).is_none() {
            self.set(name, Self::new());
        }
        match self.find(name).map(|at| &mut self.entries_mut()[at].1) {
            Ok(Value::Table(table)) => table,
            _ => unreachable!("it has just been made"),
        }
    }

    /// The [point](Value::as_point) of this name.
    pub fn point(&self, name: &str) -> Option<Point> {
        self.get(name)?.as_point()
    }

    /// The id of this name.
    pub fn id(&self, name: &str) -> Option<Id> {
        self.get(name)?.as_id()
    }

    /// Adds `value` to the end of the list.
    pub fn push(&mut self, value: impl Into<Value>) {
        let end = self.list().len();
        let last = if let Some((Key::Index(last), _)) = self.entries[..end].last() { *last } else { 0 };
        self.insert(end, Key::Index(last.saturating_add(1)), value.into());
    }

    /// The values of the list, in order.
    pub fn list(&self) -> impl ExactSizeIterator<Item = &Value> + DoubleEndedIterator {
        let end = self.entries.partition_point(|(key, _)| matches!(key, Key::Index(_)));
        self.entries[..end].iter().map(|(_, value)| value)
    }

    /// The named values, sorted by name.
    pub fn named(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries
            .iter()
            .filter_map(|(key, value)| if let Key::Name(name) = key { Some((name.as_str(), value)) } else { None })
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn entries(&self) -> &[(Key, Value)] {
        &self.entries
    }

    fn entries_mut(&mut self) -> &mut ThinVec<(Key, Value)> {
        self.size = None;
        &mut self.entries
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.find(name).ok()
    }

    /// Replaces the entries with those of `new`, but keeps those at the indices `kept`. Their keys must not be in
    /// `new`.
    pub(crate) fn rewrite(&mut self, new: Self, kept: &[usize]) {
        let mut old = std::mem::replace(self, new).entries;
        if !kept.is_empty() {
            self.entries.extend(kept.iter().rev().map(|&at| old.swap_remove(at)));
            *self = Self::from_entries(std::mem::take(&mut self.entries));
        }
    }

    /// A table of entries with distinct keys, in any order.
    pub(crate) fn from_entries(mut entries: ThinVec<(Key, Value)>) -> Self {
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self { entries, size: None }
    }

    #[inline]
    fn find(&self, name: &str) -> Result<usize, usize> {
        self.entries.binary_search_by(|(key, _)| {
            if let Key::Name(held) = key { held.as_str().cmp(name) } else { std::cmp::Ordering::Less }
        })
    }

    fn insert(&mut self, at: usize, key: Key, value: Value) {
        // Most memories hold an entry or two, and there may be millions of them.
        if self.entries.len() < 4 {
            self.entries.reserve_exact(1);
        }
        self.entries_mut().insert(at, (key, value));
    }
}

/// Entries may come in any order, and of two with one key the later counts.
fn sorted_entries<'de, In: Deserializer<'de>>(input: In) -> Result<ThinVec<(Key, Value)>, In::Error> {
    Ok(BTreeMap::from_iter(Vec::<(Key, Value)>::deserialize(input)?).into_iter().collect())
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => write!(formatter, "[{index}]"),
            Self::Name(name) => formatter.write_str(&clipped(name, 60)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn order_of_building_leaves_no_trace_and_json_keeps_everything() {
        let (mut one, mut other) = (Table::new(), Table::new());
        one.set("b", 0.1 + 0.2);
        one.push("first");
        one.set("a", Point::new(1.0, 2.0));
        other.set("a", Point::new(1.0, 2.0));
        other.set("b", 0.1 + 0.2);
        other.push("first");
        assert_eq!(one, other);
        assert_eq!(serde_json::from_str::<Table>(&serde_json::to_string(&one).unwrap()).unwrap(), one);
    }

    #[test]
    fn entries_read_in_any_order_are_all_found() {
        let table: Table = serde_json::from_str(r#"[["z", 1], ["a", 2], [1, 4], ["z", 3]]"#).unwrap();
        assert_eq!((table.number("z"), table.number("a"), table.list().len()), (Some(3.0), Some(2.0), 1));
    }
}
