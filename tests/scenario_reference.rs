//! Holds the table of keys in `docs/scenarios.md` to the schema, and the schema to the reader.
#![cfg(feature = "cli")]

use serde_json::{Value, json};

const DOC: &str = include_str!("../docs/scenarios.md");

fn schema() -> Value {
    serde_json::from_slice(&assert_cmd::cargo::cargo_bin_cmd!("terrarium").arg("schema").unwrap().stdout).unwrap()
}

/// An optional value is written as "this or null".
fn plain(schema: &Value) -> &Value {
    schema["anyOf"].get(0).unwrap_or(schema)
}

fn number(value: &Value) -> String {
    match value.as_f64() {
        Some(large) if large.abs() >= 1e6 && large % 1e5 == 0.0 => format!("{large:e}"),
        Some(number) => number.to_string(),
        None => "–".to_owned(),
    }
}

fn values(schema: &Value) -> String {
    let words = schema["enum"]
        .as_array()
        .cloned()
        .or_else(|| Some(schema["oneOf"].as_array()?.iter().map(|option| option["const"].clone()).collect()));
    if let Some(words) = words {
        return words.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(", ");
    }
    let range = || match schema.get("maximum") {
        Some(most) => format!("{} to {}", number(&schema["minimum"]), number(most)),
        None => format!("from {}", number(&schema["minimum"])),
    };
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("number") if schema["type"][1] == "array" => format!("{}, or [low, high]", range()),
        Some("number") if schema["type"][1] == "object" => format!("{}, or object", range()),
        Some("array") if schema["minItems"] == 2 && schema["items"]["maximum"] == 1e9 => "[low, high]".to_owned(),
        Some("number") => range(),
        Some("integer") => format!("whole, {}", range()),
        Some("array") if schema["minItems"] == 2 => "[x, y]".to_owned(),
        Some("array") => {
            schema.get("maxItems").map_or("list".to_owned(), |most| format!("list, up to {}", number(most)))
        }
        Some("boolean") => "true, false".to_owned(),
        Some("string") => "text".to_owned(),
        _ => "object".to_owned(),
    }
}

fn rows(schema: &Value, path: &str, found: &mut Vec<String>) {
    for (key, field) in schema["properties"].as_object().into_iter().flatten() {
        let default = match (&field["x-defaults"], &field["default"]) {
            _ if schema["required"].as_array().is_some_and(|required| required.contains(&key.as_str().into())) => {
                "required".to_owned()
            }
            (Value::Array(by_kind), _) => by_kind.iter().map(number).collect::<Vec<_>>().join(" / "),
            (_, default @ Value::Number(_)) => number(default),
            (_, Value::Bool(flag)) => flag.to_string(),
            _ => String::new(),
        };
        let (path, inner) = (format!("{path}{key}"), plain(field));
        found.push(format!(
            "| `{path}` | {default} | {} | {} |",
            values(inner),
            field["description"].as_str().unwrap()
        ));
        // Every rectangle has the keys that are listed for an obstacle.
        if inner["properties"].get("x").is_none() {
            rows(inner, &format!("{path}."), found);
        }
        rows(&inner["items"], &format!("{path}.N."), found);
        rows(&inner["additionalProperties"], &format!("{path}.NAME."), found);
    }
}

#[test]
fn the_reference_lists_every_key_as_the_schema_has_it() {
    let mut expected = Vec::new();
    rows(&schema(), "", &mut expected);
    let listed: Vec<&str> =
        DOC.split("## Every key").nth(1).unwrap().lines().filter(|line| line.starts_with("| `")).collect();
    let missing: Vec<&str> = expected.iter().map(String::as_str).filter(|row| !listed.contains(row)).collect();
    assert!(missing.is_empty(), "docs/scenarios.md lacks these rows:\n{}", missing.join("\n"));
    assert_eq!(listed.len(), expected.len(), "docs/scenarios.md has rows that the schema does not");
}

#[test]
fn the_example_is_valid() {
    let example = DOC.split("```jsonc").nth(1).unwrap().split("```").next().unwrap();
    let world =
        terrarium::Simulation::new(&terrarium::Scenario::from_json(example).unwrap(), &terrarium::Behaviours::new())
            .unwrap();
    assert_eq!(world.census("rabbit").unwrap().population(), 31);
}

#[test]
fn the_schema_has_a_rule_against_each_lone_value_that_the_reader_refuses() {
    let schema = schema();
    let fern = |key: &str, value: Value| json!({ "fern": { "kind": "plant", key: value } });
    let rule = |pointer: &str| schema.pointer(&pointer.replace("NAME", "properties/species/additionalProperties"));
    for (key, value, pointer, expected) in [
        ("world", json!(null), "/allOf/0/anyOf/0/required", json!(["world"])),
        ("seed", json!(1e20), "/properties/seed/allOf/0/maximum", json!(u64::MAX)),
        ("events", json!([{ "tick": 1 }]), "/properties/events/items/allOf/0/anyOf/1/required", json!(["drought"])),
        ("map", json!({}), "/properties/map/allOf/0/then/oneOf/1/required", json!(["rows"])),
        ("map", json!({ "rows": [] }), "/properties/map/properties/rows/minItems", json!(1)),
        ("species", json!({ " ": { "kind": "plant" } }), "/properties/species/propertyNames/pattern", json!(r"\S")),
        ("species", fern("speed", json!(1)), "/NAME/allOf/0/then/properties/speed/type", json!("null")),
        ("species", fern("eats", json!([])), "/NAME/allOf/0/then/properties/eats/type", json!("null")),
    ] {
        let mut scenario = json!({ "world": { "width": 90, "height": 90 } });
        scenario[key] = value;
        assert!(terrarium::Scenario::from_json(&scenario.to_string()).is_err(), "{scenario}");
        assert_eq!(rule(pointer), Some(&expected), "{scenario}");
    }
    assert_eq!(rule("/NAME/allOf/1/then/properties/speed"), None);
    assert!(rule("/NAME/properties/colour/pattern").unwrap().as_str().unwrap().contains("|[tT][eE][aA][lL]|"));
    assert!(!schema.to_string().contains("\"format\":"), "strict validators refuse formats that they do not know");
}

/// Each key's dotted path in `example`, its schema, and whether it and every key above it is live.
fn keys_in<'a>(schema: &'a Value, example: &Value, path: &str, live: bool) -> Vec<(String, &'a Value, bool)> {
    let mut found = Vec::new();
    for (key, inner) in schema["properties"].as_object().into_iter().flatten() {
        let live = live && inner["x-live"] != false;
        found.push((format!("{path}{key}"), inner, live));
        if !example[key].is_null() {
            found.extend(keys_in(plain(inner), &example[key], &format!("{path}{key}."), live));
        }
    }
    for (name, entry) in example.as_object().into_iter().flatten() {
        found.extend(keys_in(&schema["additionalProperties"], entry, &format!("{path}{name}."), live));
    }
    if let Some(first) = example.get(0) {
        found.extend(keys_in(&schema["items"], first, &format!("{path}0."), live));
    }
    found
}

/// A value of the right type, and not the default.
fn sample(schema: &Value) -> Value {
    let (min, max) = (schema["minimum"].as_f64().unwrap_or(0.0), schema["maximum"].as_f64().unwrap_or(f64::MAX));
    match schema["type"].as_str().or(schema["type"][0].as_str()) {
        _ if schema["enum"].is_array() => schema["enum"][1].clone(),
        Some("integer") => json!((min + 7.0).min(max)),
        Some("number") => json!(min.max(0.0) + (0.37 * max).min(17.0)),
        Some("boolean") => json!(schema["default"] != true),
        Some("string") => json!("nobody"),
        Some("array") => json!(vec![sample(&schema["items"]); schema["minItems"].as_u64().unwrap_or(1) as usize]),
        Some("object") if schema["properties"].is_null() => json!({ "mud": sample(&schema["additionalProperties"]) }),
        Some("object") => {
            let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            required.map(|key| (key, sample(&schema["properties"][key]))).collect()
        }
        _ => plain(schema)["oneOf"][1]["const"].clone(),
    }
}

#[test]
fn every_key_is_checked_as_its_attributes_say() {
    let (schema, mut refusals) = (schema(), [0; 3]);
    let kinds =
        schema["properties"]["species"]["additionalProperties"]["properties"]["kind"]["enum"].as_array().unwrap();
    for (position, kind) in kinds.iter().enumerate() {
        let example = json!({
            "world": { "width": 200, "height": 200 }, "rules": {}, "fields": { "hay": {} },
            "species": { "own": { "kind": kind } }, "organisms": [{ "species": "own", "at": [50, 50] }],
            "ground": { "types": { "bog": {} }, "areas": [{ "type": "bog", "x": 1, "y": 1, "width": 9, "height": 9 }] },
            "events": [{ "tick": 9, "introduce": { "species": "own", "count": 1 } }],
        });
        let scenario = terrarium::Scenario::from_json(&example.to_string()).unwrap();
        for (path, key, is_live) in keys_in(&schema, &example, "", true) {
            // These depend on the kind: an agent is not solid, and cannot gain a behaviour as it runs.
            let is_agent = kind == "agent";
            let value = if path == "species.own.solid" { json!(is_agent) } else { sample(key) };
            let is_live = is_live && !(is_agent && path == "species.own.behaviour");
            let error = scenario.with(&path, &value).err().map(|error| error.to_string()).unwrap_or_default();
            let is_misplaced = key["x-kinds"].as_array().is_some_and(|kinds| !kinds.contains(kind))
                || key["x-defaults"].get(position).is_some_and(Value::is_null);
            assert_eq!(error.contains("does not apply"), is_misplaced, "{kind}: {path}: {error}");
            let names_a_species = key["x-refers"].as_str().is_some_and(|refers| refers.starts_with("species"));
            assert!(!names_a_species || error.contains("unknown species"), "{path}: {error}");
            // Setting a whole object may change keys under it that are not live.
            let mut is_too_late = false;
            if error.is_empty() && !value.is_object() && path != "species.own.kind" {
                let mut world = terrarium::Simulation::new(&scenario, &terrarium::Behaviours::new()).unwrap();
                let result = world.apply(&terrarium::Edit::set(&path, &value));
                is_too_late = result.is_err_and(|error| error.to_string().contains("decides how a world starts"));
                assert_eq!(is_too_late, !is_live, "{path}");
            }
            let found = [is_misplaced, names_a_species, is_too_late];
            refusals.iter_mut().zip(found).for_each(|(count, found)| *count += usize::from(found));
        }
    }
    assert!(refusals.iter().all(|&count| count > 10), "{refusals:?}");
}

#[test]
fn a_whole_object_is_live_if_it_changes_only_live_keys() {
    let text = r#"{ "world": { "width": 200, "height": 200 }, "fields": { "hay": {} },
        "species": { "vole": { "kind": "herbivore", "count": 2, "genes": { "shy": {} } } } }"#;
    let scenario = terrarium::Scenario::from_json(text).unwrap();
    for (path, value, is_live) in [
        (
            "species.vole",
            "{ kind: 'herbivore', count: 2, solid: true, speed: 1, genes: { shy: { mutation: 1 } } }",
            true,
        ),
        ("species.vole", "{ kind: 'herbivore', genes: { shy: {} } }", false),
        ("species.vole.count", "2", true),
        ("species.vole.kind", "carnivore", false),
        ("species.vole.genes", "{ bold: {} }", false),
        ("species.fox.kind", "carnivore", false),
        ("fields.hay", "{ cell: 10, decay: 0.5 }", true),
        ("fields.hay", "{ cell: 5 }", false),
        ("fields", "null", false),
        ("ground", "{ types: { Mud: { pace: 0.1 } } }", true),
        ("ground.types.bog", "{}", false),
        ("ground.generate", "{}", false),
        ("world.width", "200", false),
    ] {
        let mut world = terrarium::Simulation::new(&scenario, &terrarium::Behaviours::new()).unwrap();
        let error = world.apply(&terrarium::Edit::set(path, value)).err().map(|error| error.to_string());
        assert_eq!(error.map(|error| error.contains("decides how")), (!is_live).then_some(true), "{path}: {value}");
    }
}
