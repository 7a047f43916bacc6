//! Trees of plain values: an animal's memory and a species' `params`.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Id;
use crate::geometry::Point;
use crate::words::clipped;

/// How deep tables may nest in a memory.
pub(crate) const DEEPEST_TABLE: usize = 16;
/// What an entry counts towards the memory limit, beside its text.
pub(crate) const ENTRY_BYTES: usize = 16;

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

/// List positions, from 1 as in Luau, sort before names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Key {
    Index(i64),
    Name(Cow<'static, str>),
}

/// Values by name, a list of values, or both. Its order never depends on how it was built.
///
/// ```
/// use terrarium::{Point, Table};
///
/// let mut memory = Table::new();
/// memory.set("home", Point::new(40.0, 60.0));
/// memory.set("meals", 3.0);
/// assert_eq!(memory.point("home"), Some(Point::new(40.0, 60.0)));
/// assert_eq!(memory.number("naps"), None);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Table {
    /// Sorted by key.
    entries: Vec<(Key, Value)>,
}

impl Table {
    /// An empty table.
    pub fn new() -> Self {
        Self::default()
    }

    /// The value of this name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.find(name).ok().map(|at| &self.entries[at].1)
    }

    /// Stores `value` under `name`.
    pub fn set(&mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) {
        let name = name.into();
        match self.find(&name) {
            Ok(at) => self.entries[at].1 = value.into(),
            Err(at) => self.insert(at, Key::Name(name), value.into()),
        }
    }

    /// Takes out the value of this name.
    pub fn remove(&mut self, name: &str) -> Option<Value> {
        self.find(name).ok().map(|at| self.entries.remove(at).1)
    }

    /// The number of this name.
    #[inline]
    pub fn number(&self, name: &str) -> Option<f64> {
        if let Some(&Value::Number(number)) = self.get(name) { Some(number) } else { None }
    }

    /// Whether the value of this name is `true`.
    pub fn flag(&self, name: &str) -> bool {
        matches!(self.get(name), Some(Value::Flag(true)))
    }

    /// The text of this name.
    pub fn text(&self, name: &str) -> Option<&str> {
        if let Some(Value::Text(text)) = self.get(name) { Some(text) } else { None }
    }

    /// The table of this name.
    pub fn table(&self, name: &str) -> Option<&Self> {
        if let Some(Value::Table(table)) = self.get(name) { Some(table) } else { None }
    }

    /// The point of this name: a table with `x` and `y`, or a list of two numbers.
    pub fn point(&self, name: &str) -> Option<Point> {
        match self.table(name)?.entries[..] {
            [(Key::Index(1), Value::Number(x)), (Key::Index(2), Value::Number(y))] => Some(Point::new(x, y)),
            _ => self.table(name).and_then(|table| Some(Point::new(table.number("x")?, table.number("y")?))),
        }
    }

    /// The id of this name.
    pub fn id(&self, name: &str) -> Option<Id> {
        Id::new(self.number(name)? as u64)
    }

    /// Adds `value` to the end of the list.
    pub fn push(&mut self, value: impl Into<Value>) {
        let end = self.entries.partition_point(|(key, _)| matches!(key, Key::Index(_)));
        let last = if let Some((Key::Index(last), _)) = self.entries[..end].last() { *last } else { 0 };
        self.insert(end, Key::Index(last.saturating_add(1)), value.into());
    }

    /// The values of the list, in order.
    pub fn list(&self) -> impl Iterator<Item = &Value> {
        self.entries.iter().map_while(|(key, value)| matches!(key, Key::Index(_)).then_some(value))
    }

    /// The named values, sorted by name.
    pub fn named(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.entries
            .iter()
            .filter_map(|(key, value)| if let Key::Name(name) = key { Some((name.as_ref(), value)) } else { None })
    }

    /// Whether it holds nothing.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn entries(&self) -> &[(Key, Value)] {
        &self.entries
    }

    /// A table of entries with distinct keys, in any order.
    pub(crate) fn from_entries(mut entries: Vec<(Key, Value)>) -> Self {
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Self { entries }
    }

    /// A scenario's JSON object. A null is left out, as in Luau.
    pub(crate) fn from_json(object: &serde_json::Map<String, serde_json::Value>) -> Self {
        let named =
            object.iter().filter_map(|(name, json)| Some((Key::Name(name.clone().into()), Value::from_json(json)?)));
        Self::from_entries(named.collect())
    }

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

    #[inline]
    fn find(&self, name: &str) -> Result<usize, usize> {
        self.entries.binary_search_by(|(key, _)| {
            if let Key::Name(held) = key { held.as_ref().cmp(name) } else { std::cmp::Ordering::Less }
        })
    }

    fn insert(&mut self, at: usize, key: Key, value: Value) {
        // Most memories hold an entry or two, and there may be millions of them.
        if self.entries.len() < 4 {
            self.entries.reserve_exact(1);
        }
        self.entries.insert(at, (key, value));
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => write!(formatter, "[{index}]"),
            Self::Name(name) => formatter.write_str(&clipped(name, 60)),
        }
    }
}

impl Value {
    fn from_json(json: &serde_json::Value) -> Option<Self> {
        use serde_json::Value as Json;
        match json {
            Json::Null => None,
            Json::Bool(flag) => Some(Self::Flag(*flag)),
            Json::Number(number) => number.as_f64().map(Self::Number),
            Json::String(text) => Some(Self::Text(text.clone())),
            Json::Object(object) => Some(Self::Table(Table::from_json(object))),
            Json::Array(list) => {
                let entries =
                    (1..).zip(list).filter_map(|(index, json)| Some((Key::Index(index), Self::from_json(json)?)));
                Some(Self::Table(Table { entries: entries.collect() }))
            }
        }
    }
}

macro_rules! values_from {
    ($($source:ty => $convert:expr),* $(,)?) => {
        $(impl From<$source> for Value {
            #[inline]
            fn from(source: $source) -> Self {
                $convert(source)
            }
        })*
    };
}

values_from! {
    bool => Value::Flag,
    f64 => Value::Number,
    String => Value::Text,
    Table => Value::Table,
    &str => |text: &str| Value::Text(text.to_owned()),
    Id => |id: Id| Value::Number(id.get() as f64),
    Point => |point: Point| Value::Table(Table { entries: vec![(Key::Name("x".into()), point.x.into()), (Key::Name("y".into()), point.y.into())] }),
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
    fn a_memory_must_be_finite_and_within_its_limit() {
        let mut memory = Table::new();
        memory.set("note", "x".repeat(300));
        assert!(memory.check(320).is_ok());
        assert!(memory.check(319).unwrap_err().contains("limit of 319"));
        memory.set("note", f64::NAN);
        assert!(memory.check(320).unwrap_err().contains("finite"));
    }
}
