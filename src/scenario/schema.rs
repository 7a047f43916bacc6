//! The JSON Schema that users get: the types' own, and the reader's further rules that a schema can state.

use schemars::Schema;
use schemars::transform::{RecursiveTransform, Transform};
use serde_json::{Value, json};

use super::limits::{MAX_NAME_LENGTH, MAX_SPECIES};
use super::looks::{colour_pattern, sprite_names};
use super::shape::schema_of;
use super::spec::Spec;
use crate::field::MAX_FIELDS;
use crate::organism::{Kind, MAX_GENES};

const PICTURE: &str = r"\.[pP][nN][gG] *$";

/// The JSON Schema of a scenario, with nothing referred to from elsewhere.
pub(crate) fn schema() -> Value {
    let mut schema = schema_of::<Spec>();
    RecursiveTransform(state_format).transform(&mut schema);
    let mut schema = schema.to_value();
    let drawn = json!({ "type": "object", "anyOf": (["rows", "image"].map(given)) });
    let sized = json!([given("world"), given("map"), { "required": ["ground"], "properties": { "ground": drawn } }]);
    schema["allOf"] = json!([{ "anyOf": sized }]);
    let keys = &mut schema["properties"];
    keys["events"]["items"]["allOf"] =
        json!([{ "anyOf": (["introduce", "add_wall", "remove_wall", "drought", "ground"].map(given)) }]);

    let map = &mut keys["map"];
    map["allOf"] = json!([{ "if": { "type": "object" }, "then": { "oneOf": (["file", "rows"].map(given)) } }]);
    map["properties"]["file"]["minLength"] = 1.into();
    map["properties"]["rows"]["minItems"] = 1.into();
    map["properties"]["rows"]["items"]["minLength"] = 1.into();

    keys["species"]["maxProperties"] = MAX_SPECIES.into();
    let names =
        json!({ "maxLength": MAX_NAME_LENGTH, "pattern": r"\S", "not": { "pattern": r"[\x00-\x1f\x7f-\x9f]" } });
    keys["species"]["propertyNames"] = names.clone();
    keys["fields"]["maxProperties"] = MAX_FIELDS.into();
    keys["fields"]["propertyNames"] = names.clone();
    keys["fields"]["additionalProperties"]["properties"]["colour"]["pattern"] = colour_pattern().into();
    let ground = &mut keys["ground"]["properties"];
    ground["types"]["propertyNames"] = names.clone();
    ground["types"]["additionalProperties"]["properties"]["colour"]["pattern"] = colour_pattern().into();
    ground["marks"]["propertyNames"] = json!({ "minLength": 1, "maxLength": 1 });
    ground["colours"]["propertyNames"] = json!({ "pattern": colour_pattern() });
    ground["image"]["pattern"] = PICTURE.into();
    keys["script"]["pattern"] = r"\S".into();
    let species = &mut keys["species"]["additionalProperties"];
    species["allOf"] = Kind::ALL.map(|kind| only_keys_for(kind, &species["properties"])).into();
    species["properties"]["colour"]["pattern"] = colour_pattern().into();
    let sprites: Vec<Value> = sprite_names().map(|(name, _)| name.into()).chain([Value::Null]).collect();
    species["properties"]["sprite"]["allOf"] = json!([{ "anyOf": [{ "enum": sprites }, { "pattern": PICTURE }] }]);
    species["properties"]["behaviour"]["pattern"] = r"\S".into();
    species["properties"]["genes"]["maxProperties"] = MAX_GENES.into();
    species["properties"]["genes"]["propertyNames"] = names;
    schema
}

/// Validators know no format such as `uint64`: they ignore it, or refuse the schema.
fn state_format(schema: &mut Schema) {
    if schema.get("format").is_some_and(|format| format == "uint64") {
        schema.insert("allOf".to_owned(), json!([{ "maximum": u64::MAX }]));
    }
    schema.remove("format");
}

/// `null` leaves a key out.
fn given(key: &str) -> Value {
    json!({ "required": [key], "properties": { key: { "not": { "type": "null" } } } })
}

fn only_keys_for(kind: Kind, keys: &Value) -> Value {
    let mut misplaced = json!({});
    for (key, schema) in keys.as_object().into_iter().flatten() {
        if schema["x-defaults"].get(kind as usize).is_some_and(Value::is_null)
            || (kind == Kind::Plant && ["behaviour", "navigation", "hunger", "eats"].contains(&key.as_str()))
        {
            misplaced[key] = json!({ "type": "null" });
        }
    }
    misplaced[if kind == Kind::Plant { "pace" } else { "fertility" }] = json!({ "maxProperties": 0 });
    if kind == Kind::Plant {
        misplaced["params"] = json!({ "maxProperties": 0 });
        misplaced["genes"] = json!({ "maxProperties": 0 });
    }
    json!({
        "if": { "required": ["kind"], "properties": { "kind": { "const": kind.name() } } },
        "then": { "properties": misplaced },
    })
}
