//! Tables and values from JSON and from Rust's own types, and as the digest takes them.

use super::{Key, Table, Value};
use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};
use crate::organism::Id;

impl Table {
    /// A scenario's JSON object. A null is left out, as in Luau.
    pub(crate) fn from_json(object: &serde_json::Map<String, serde_json::Value>) -> Self {
        let named = object.iter().filter_map(|(name, json)| Some((Key::Name(name.into()), Value::from_json(json)?)));
        Self::from_entries(named.collect())
    }

    /// An object if any of its values has a name, and otherwise a list.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        let json = |value: &Value| match value {
            Value::Table(table) => table.to_json(),
            plain => serde_json::json!(plain),
        };
        match self.named().next() {
            Some(_) => self.named().map(|(name, value)| (name, json(value))).collect(),
            None => self.list().map(json).collect(),
        }
    }
}

/// Makes a list.
impl<Item: Into<Value>> FromIterator<Item> for Table {
    fn from_iter<Items: IntoIterator<Item = Item>>(items: Items) -> Self {
        Self { entries: (1..).zip(items).map(|(index, item)| (Key::Index(index), item.into())).collect(), size: None }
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
                Some(Self::Table(Table::from_entries(entries.collect())))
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
    i32 => |number: i32| Value::Number(number.into()),
    u64 => |number: u64| Value::Number(number as f64),
    Point => |Point { x, y }| {
        Value::Table(Table::from_entries([(Key::Name("x".into()), x.into()), (Key::Name("y".into()), y.into())].into()))
    },
}

impl HashState for Table {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(self.entries.len() as u64);
        for (key, value) in &self.entries {
            match key {
                Key::Index(index) => hasher.add((b'i', index)),
                Key::Name(name) => hasher.add((b'n', name.as_str())),
            }
            match value {
                Value::Flag(flag) => hasher.add((b'f', flag)),
                Value::Number(number) => hasher.add((b'd', number)),
                Value::Text(text) => hasher.add((b's', text.as_str())),
                Value::Table(table) => hasher.add((b't', table)),
            }
        }
    }
}
