//! The plain values that a [`Table`] holds.

use serde::{Deserialize, Serialize};

use super::table::Key;
use super::{Id, Table};
use crate::geometry::Point;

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

    pub(super) fn from_json(json: &serde_json::Value) -> Option<Self> {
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
        Value::Table(Table::from_entries(vec![(Key::Name("x".into()), x.into()), (Key::Name("y".into()), y.into())]))
    },
}
