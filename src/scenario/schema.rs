//! The JSON Schema that users get: the types' own, with the rules that span several keys.

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value, json};

use super::shape::{SCENARIO, Shape, schema_of};
use super::spec::Spec;
use crate::organism::Kind;

/// The JSON Schema of a scenario, with every subschema inlined.
pub(crate) fn schema() -> Value {
    let mut schema = schema_of::<Spec>();
    RecursiveTransform(state_format).transform(&mut schema);
    let mut schema = schema.to_value();
    let drawn = json!({ "type": "object", "anyOf": (["rows", "image"].map(given)) });
    let has_a_raster = json!({ "type": "object", "not": { "additionalProperties": { "not": given("file") } } });
    let holding = |key: &str, inner: Value| json!({ "required": [key], "properties": { key: inner } });
    let sized = json!([given("world"), given("map"), holding("ground", drawn), holding("fields", has_a_raster)]);
    schema["allOf"] = json!([{ "anyOf": sized }]);
    let keys = &mut schema["properties"];
    let effects = SCENARIO.keys_under("events").iter().filter(|key| !key.is_required).map(|key| given(&key.name));
    keys["events"]["items"]["allOf"] = json!([{ "anyOf": Vec::from_iter(effects) }]);
    keys["map"]["allOf"] = json!([{ "if": { "type": "object" }, "then": { "oneOf": (["file", "rows"].map(given)) } }]);
    keys["map"]["properties"]["rows"]["minItems"] = 1.into();
    let field = &mut keys["fields"]["additionalProperties"]["properties"];
    field["most"] = field["max"].clone();
    field["most"]["description"] = "Another name for max.".into();
    let species = &mut keys["species"]["additionalProperties"];
    let has_a_kind = json!({ "anyOf": (["kind", "from"].map(given)) });
    species["allOf"] = Kind::ALL.map(only_keys_for).into_iter().chain([has_a_kind]).collect();
    species.as_object_mut().map(|species| species.remove("required"));
    schema
}

/// Validators know no format such as `uint64`: they ignore it, or refuse the schema.
fn state_format(schema: &mut Schema) {
    if schema.get("format").is_some_and(|format| format == "uint64") {
        schema.insert("allOf".to_owned(), json!([{ "maximum": u64::MAX }]));
    }
    schema.remove("format");
}

/// A schema that requires `key` to be present and not `null`.
fn given(key: &str) -> Value {
    json!({ "required": [key], "properties": { key: { "not": { "type": "null" } } } })
}

fn only_keys_for(kind: Kind) -> Value {
    let mut misplaced = json!({});
    for key in SCENARIO.keys_under("species").iter().filter(|key| !key.applies_to(kind)) {
        let is_map = matches!(key.shape, Shape::Named(_));
        misplaced[&key.name] = if is_map { json!({ "maxProperties": 0 }) } else { json!({ "type": "null" }) };
    }
    json!({
        "if": { "required": ["kind"], "properties": { "kind": { "const": kind.name() } } },
        "then": { "properties": misplaced },
    })
}
