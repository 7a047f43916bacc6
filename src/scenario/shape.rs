//! The JSON Schema made from the types, and the simpler form of it that the reader follows.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema};
use serde_json::Value;

use super::limits::MAX_COORDINATE;
use super::spec::Spec;

pub(super) static SCENARIO: LazyLock<Shape> = LazyLock::new(Shape::of::<Spec>);

pub(super) fn schema_of<Type: JsonSchema>() -> Schema {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<Type>()
}

/// What a value may be.
#[derive(Debug)]
pub(crate) enum Shape {
    Object {
        fields: Vec<(String, Shape)>,
        required: Vec<String>,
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
    /// A number, or else a list or an object that says more.
    NumberOr {
        number: Box<Shape>,
        other: Box<Shape>,
    },
    /// A list, or else an object that says more.
    ListOr {
        list: Box<Shape>,
        object: Box<Shape>,
    },
    Choice(Vec<String>),
    Text,
    Flag,
    Any,
}

impl Shape {
    pub fn of<Type: JsonSchema>() -> Self {
        Self::from_schema(schema_of::<Type>().as_value())
    }

    /// What an error says was expected.
    pub(super) fn describe(&self) -> String {
        match self {
            Self::Object { required, .. } if !required.is_empty() => {
                format!("an object in braces, with {}", required.join(", "))
            }
            Self::Object { .. } => "an object in braces".to_owned(),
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
        let words =
            |list: &Value| list.as_array().into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect();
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
            (Some("object"), Some(fields)) => Self::Object {
                fields: fields.iter().map(|(key, field)| (key.clone(), Self::from_schema(field))).collect(),
                required: words(&schema["required"]),
            },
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
            (Some("string"), _) if schema["enum"].is_array() => Self::Choice(words(&schema["enum"])),
            (Some("string"), _) => Self::Text,
            (Some("boolean"), _) => Self::Flag,
            _ => Self::Any,
        }
    }
}
