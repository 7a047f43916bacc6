//! The schema lets params and memories hold anything, so a setting takes its type from the value that it replaces.

use std::mem::discriminant;
use std::sync::LazyLock;

use serde_json::{Value, json};

use super::shape::Shape;
use crate::words::plain_key;

/// Each built-in behaviour, with a value of the right type for each param that it reads.
static BUILT_IN: LazyLock<Value> = LazyLock::new(
    || json!({ "grazer": {}, "hunter": {}, "migrant": { "season": 0, "stops": [""] }, "traveller": { "shuttle": false } }),
);

/// The params that `behaviour` reads, if it is a built-in one.
pub(super) fn built_in_params(behaviour: &str) -> Option<&'static Value> {
    BUILT_IN.get(plain_key(behaviour))
}

/// The shape of what a value at `path` replaces in a scenario's JSON, if it replaces anything.
pub(super) fn replaced_shape(scenario: &Value, path: &[String]) -> Option<Shape> {
    let built_in = |species: &Value, keys: &[String]| shape_at(built_in_params(species["behaviour"].as_str()?)?, keys);
    shape_at(scenario, path).or_else(|| match path {
        [top, name, part, keys @ ..] if [top, part] == ["species", "params"] => {
            shape_at(&scenario["params"], keys).or_else(|| built_in(&scenario[top][name], keys))
        }
        [top, keys @ ..] if top == "params" => {
            scenario["species"].as_object()?.values().find_map(|species| built_in(species, keys))
        }
        _ => None,
    })
}

fn shape_at(value: &Value, keys: &[String]) -> Option<Shape> {
    let inner = || Box::new(Shape::Any);
    match (value, keys) {
        (Value::Object(entries), [key, rest @ ..]) => shape_at(entries.get(key)?, rest),
        (Value::Array(list), [key, rest @ ..]) => {
            // A new entry takes the type of the others, if they all have the same.
            let default = || list.first().filter(|first| list.iter().all(|it| discriminant(it) == discriminant(first)));
            shape_at(list.get(key.parse::<usize>().ok()?).or_else(default)?, rest)
        }
        (Value::Bool(_), []) => Some(Shape::Flag),
        (Value::Number(_), []) => Some(Shape::Number { min: f64::MIN, max: f64::MAX, whole: false }),
        (Value::String(_), []) => Some(Shape::Text),
        (Value::Array(list), []) if !list.is_empty() => Some(Shape::List { item: inner(), min: 0, max: usize::MAX }),
        (Value::Object(entries), []) if !entries.is_empty() => Some(Shape::Named(inner())),
        // A script cannot tell an empty list from an empty object.
        (Value::Array(_) | Value::Object(_), []) => Some(Shape::ListOr {
            list: Box::new(Shape::List { item: inner(), min: 0, max: usize::MAX }),
            object: Box::new(Shape::Named(inner())),
        }),
        _ => None,
    }
}
