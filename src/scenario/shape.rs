//! The JSON Schema made from the types, and the simpler form of it that the reader and the checks follow.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use super::attributes::Attributes;
use super::limits::MAX_COORDINATE;
use super::spec::Spec;
use crate::organism::Kind;
use crate::words::{find_name, same_key};

pub(crate) static SCENARIO: LazyLock<Shape> = LazyLock::new(Shape::of::<Spec>);

pub(super) fn schema_of<Type: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<Type>()
}

/// What a value may be.
#[derive(Debug)]
pub(crate) enum Shape {
    Object {
        keys: Vec<Key>,
        min_keys: usize,
    },
    /// An object whose keys are the user's own names.
    Named(Box<Shape>),
    List {
        item: Box<Shape>,
        min: usize,
        max: usize,
    },
    Number {
        min: f64,
        max: f64,
        whole: bool,
    },
    /// A number, or a longer form that is a list or an object.
    NumberOr {
        number: Box<Shape>,
        other: Box<Shape>,
    },
    /// A list, or an alternative: a longer form that is an object, or the name of a file that holds the list.
    ListOr {
        list: Box<Shape>,
        object: Box<Shape>,
    },
    Choice(Vec<String>),
    Text,
    Flag,
    Any,
}

/// One key of an object, with all that its field in the spec declares.
#[derive(Debug)]
pub(crate) struct Key {
    pub name: String,
    pub shape: Shape,
    pub is_required: bool,
    pub description: String,
    /// Null if it has none, or if that depends on other keys.
    pub default: Value,
    pub attributes: Attributes,
}

impl Key {
    fn from_schema(name: &str, schema: &Value, is_required: bool) -> Self {
        let entries = schema.as_object().into_iter().flatten();
        let attributes = entries.filter_map(|(key, value)| Some((key.strip_prefix("x-")?, value.clone()))).collect();
        let attributes = serde_json::from_value(attributes).expect("a key's attributes are known");
        let (name, description) = (name.to_owned(), schema["description"].as_str().unwrap_or_default().to_owned());
        let (shape, default) = (Shape::from_schema(schema), schema["default"].clone());
        Self { name, shape, is_required, description, default, attributes }
    }

    /// Whether it can change in a running world. Keys under it may still not.
    pub fn is_live(&self) -> bool {
        self.attributes.live != Some(false)
    }

    pub fn applies_to(&self, kind: Kind) -> bool {
        let Attributes { kinds, defaults, .. } = &self.attributes;
        kinds.as_ref().is_none_or(|kinds| kinds.contains(&kind))
            && defaults.as_ref().is_none_or(|defaults| defaults[kind as usize].is_some())
    }

    pub(super) fn has_built_in(&self, name: &str) -> bool {
        self.attributes.built_in_names.iter().any(|built_in| same_key(name, built_in))
    }
}

impl Shape {
    pub fn of<Type: JsonSchema>() -> Self {
        Self::from_schema(schema_of::<Type>().as_value())
    }

    /// The keys of the object that this is, or that its entries are.
    pub fn keys(&self) -> &[Key] {
        match self {
            Self::Object { keys, .. } => keys,
            Self::Named(inner) | Self::List { item: inner, .. } => inner.keys(),
            Self::ListOr { list, object } if matches!(**object, Self::Text) => list.keys(),
            Self::NumberOr { other: inner, .. } | Self::ListOr { object: inner, .. } => inner.keys(),
            _ => &[],
        }
    }

    /// The key with this name, matched loosely.
    pub fn key(&self, name: &str) -> Option<&Key> {
        find_name(name, self.keys().iter().map(|key| key.name.as_str())).map(|at| &self.keys()[at])
    }

    pub fn keys_under(&self, name: &str) -> &[Key] {
        self.key(name).map_or(&[], |key| key.shape.keys())
    }

    /// The shape of each entry of a list or a map.
    pub(super) fn entry(&self) -> &Self {
        if let Self::Named(entry) | Self::List { item: entry, .. } = self { entry } else { self }
    }

    /// Whether a reference may be somewhere inside it.
    pub(super) fn may_refer(&self) -> bool {
        matches!(self.entry(), Self::Any)
            || self.keys().iter().any(|key| key.attributes.refers.is_some() || key.shape.may_refer())
    }

    /// What an error says was expected.
    pub(super) fn describe(&self) -> String {
        let required = Vec::from_iter(self.keys().iter().filter(|key| key.is_required).map(|key| key.name.as_str()));
        match self {
            Self::Object { .. } if required.is_empty() => "an object in braces".to_owned(),
            Self::Object { .. } => format!("an object in braces, with {}", required.join(", ")),
            Self::Named(_) => "an object in braces, with a name before each entry".to_owned(),
            Self::List { min: 2, max: 2, .. } if self.is_span() => "two numbers such as [0, 1]".to_owned(),
            Self::List { min: 2, max: 2, .. } => "a point such as [100, 50]".to_owned(),
            Self::List { .. } => "a list in square brackets".to_owned(),
            Self::Number { .. } => "a number".to_owned(),
            Self::NumberOr { other, .. } => format!("a number, or {}", other.describe()),
            Self::ListOr { list, object } => format!("{}, or {}", list.describe(), object.describe()),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Text | Self::Any => "text in quotes".to_owned(),
            Self::Flag => "true or false".to_owned(),
        }
    }

    /// Whether it is a pair of values of a gene, which may be larger than any coordinate.
    fn is_span(&self) -> bool {
        matches!(self, Self::List { item, .. } if matches!(**item, Self::Number { max, .. } if max > MAX_COORDINATE))
    }

    fn from_schema(schema: &Value) -> Self {
        let words = |key: &str| schema[key].as_array().into_iter().flatten().filter_map(Value::as_str);
        if let Some(options) = schema["oneOf"].as_array() {
            return Self::Choice(
                options.iter().filter_map(|option| option["const"].as_str()).map(str::to_owned).collect(),
            );
        }
        // An optional value is written as "this or null".
        if let Some(first) = schema["anyOf"].get(0) {
            return Self::from_schema(first);
        }
        if schema["type"].get(1).is_some_and(|other| other != "null") {
            let as_only = |kind: &Value| {
                let mut schema = schema.clone();
                schema["type"] = kind.clone();
                Box::new(Self::from_schema(&schema))
            };
            let [brief, full] = [0, 1].map(|at| as_only(&schema["type"][at]));
            return match *brief {
                Self::List { .. } => Self::ListOr { list: brief, object: full },
                _ => Self::NumberOr { number: brief, other: full },
            };
        }
        let inner = |key: &str| Box::new(Self::from_schema(&schema[key]));
        let count = |key: &str| schema[key].as_u64().map(|count| count as usize);
        let kind = schema["type"].as_str().or(schema["type"][0].as_str());
        match (kind, schema["properties"].as_object()) {
            (Some("object"), Some(keys)) => {
                let key =
                    |(name, inner): (&String, _)| Key::from_schema(name, inner, words("required").any(|it| it == name));
                Self::Object { keys: keys.iter().map(key).collect(), min_keys: count("minProperties").unwrap_or(0) }
            }
            (Some("object"), _) => Self::Named(inner("additionalProperties")),
            (Some("array"), _) => Self::List {
                item: inner("items"),
                min: count("minItems").unwrap_or(0),
                max: count("maxItems").unwrap_or(usize::MAX),
            },
            (Some("number" | "integer"), _) => Self::Number {
                min: schema["minimum"].as_f64().unwrap_or(f64::MIN),
                max: schema["maximum"].as_f64().unwrap_or(f64::MAX),
                whole: kind == Some("integer"),
            },
            (Some("string"), _) if schema["enum"].is_array() => {
                Self::Choice(words("enum").map(str::to_owned).collect())
            }
            (Some("string"), _) => Self::Text,
            (Some("boolean"), _) => Self::Flag,
            _ => Self::Any,
        }
    }
}
