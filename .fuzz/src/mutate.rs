//! Mutations that keep JSON well formed. Few changes of bytes get past a parser, and fewer to the end of a key's range.

use std::sync::LazyLock;

use fastrand::Rng;
use libfuzzer_sys::fuzzer_mutate;
use serde_json::{Map, Value, json};
use terrarium::fuzzing;

static SCHEMA: LazyLock<Value> = LazyLock::new(fuzzing::SCHEMA);
/// The parts of the schema that describe an object with fixed keys.
static OBJECTS: LazyLock<Vec<&Map<String, Value>>> =
    LazyLock::new(|| nodes(&SCHEMA).into_iter().filter_map(|node| node["properties"].as_object()).collect());

const FLOATS: [f64; 13] = [-0.0, 5e-324, 1e-300, 1e-9, 1e-3, 0.1, 0.5, -1.0, 1e6, 1e18, 1e29, 3e38, f64::MAX];
const INTEGERS: [u64; 11] = [0, 1, 2, 3, 10, 255, 65_535, u32::MAX as u64, 1 << 32, (1 << 53) - 1, u64::MAX];

/// For `fuzz_mutator!`. Some of the time, and for what is not JSON, it leaves the work to libFuzzer.
pub fn mutate_json(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    if rng.u8(..5) > 0
        && let Ok(mut document) = serde_json::from_slice::<Value>(&data[..size])
    {
        let before = document.clone();
        let others = nodes(&before);
        mutate(descend(&mut document, &mut rng), &others, &mut rng);
        let text = document.to_string();
        if text.len() <= max_size {
            data[..text.len()].copy_from_slice(text.as_bytes());
            return text.len();
        }
    }
    fuzzer_mutate(data, size, max_size)
}

fn nodes(root: &Value) -> Vec<&Value> {
    let (mut nodes, mut next) = (vec![root], 0);
    while let Some(&node) = nodes.get(next) {
        nodes.extend(node.as_array().into_iter().flatten());
        nodes.extend(node.as_object().into_iter().flat_map(Map::values));
        next += 1;
    }
    nodes
}

/// A random walk down, so that a long list is changed no more often than a short one.
fn descend<'a>(node: &'a mut Value, rng: &mut Rng) -> &'a mut Value {
    let children = node.as_array().map(Vec::len).or(node.as_object().map(Map::len)).unwrap_or(0);
    if children == 0 || rng.u8(..5) == 0 {
        return node;
    }
    let index = rng.usize(..children);
    match node {
        Value::Array(list) => descend(&mut list[index], rng),
        Value::Object(object) => descend(object.values_mut().nth(index).unwrap(), rng),
        _ => unreachable!("it has children"),
    }
}

/// `others` are all the values of the same document.
fn mutate(node: &mut Value, others: &[&Value], rng: &mut Rng) {
    match (&mut *node, rng.u8(..8)) {
        (Value::Null, 0..4) | (Value::Number(_), 1..3) => *node = json!(rng.choice(INTEGERS)),
        (Value::Null, _) | (_, 0) => *node = others[rng.usize(..others.len())].clone(),
        (Value::Bool(flag), _) => *flag ^= true,
        (Value::Number(_), 3..5) => *node = json!(rng.choice(FLOATS)),
        (Value::Number(number), _) => match number.as_u64() {
            Some(whole) => *node = json!(whole.wrapping_add_signed(rng.i64(-4..5))),
            None => *node = json!(number.as_f64().map(|float| float * rng.f64() * 2.0)),
        },
        (Value::String(text), 1..4) => *text = word(others, rng),
        (Value::String(text), _) => {
            let (mut bytes, room) = (text.as_bytes().to_vec(), text.len() + 32);
            bytes.resize(room, 0);
            let size = fuzzer_mutate(&mut bytes, text.len(), room);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        (Value::Array(list), _) if list.is_empty() => list.push(others[rng.usize(..others.len())].clone()),
        (Value::Array(list), 1..4) => drop(list.remove(rng.usize(..list.len()))),
        (Value::Array(list), _) => list.insert(rng.usize(..=list.len()), list[rng.usize(..list.len())].clone()),
        (Value::Object(object), choice) => {
            let suits = |keys: &&&Map<_, _>| object.keys().all(|key| keys.contains_key(key));
            let known = rng.choice(Vec::from_iter(OBJECTS.iter().filter(suits))).and_then(|keys| rng.choice(*keys));
            match (known, rng.choice(object.keys()).cloned()) {
                (_, Some(key)) if choice == 1 => drop(object.remove(&key)),
                (Some((key, schema)), _) => drop(object.insert(key.clone(), example(schema, others, rng))),
                (None, Some(key)) => drop(object.insert(word(others, rng), object[&key].clone())),
                (None, None) => {}
            }
        }
    }
}

/// A key or a short text from the document, since names refer to each other.
fn word(others: &[&Value], rng: &mut Rng) -> String {
    let keys = others.iter().filter_map(|node| node.as_object()).flat_map(Map::keys).map(String::as_str);
    let texts = others.iter().filter_map(|node| node.as_str()).filter(|text| text.len() < 40);
    rng.choice(Vec::from_iter(keys.chain(texts).chain(["water", "sand", "wall"]))).unwrap().to_owned()
}

/// A value that the schema allows, which for a number is often an end of its range.
fn example(schema: &Value, others: &[&Value], rng: &mut Rng) -> Value {
    let list = |key: &str| schema[key].as_array().map_or(&[][..], Vec::as_slice);
    if let Some(value) = rng.choice(list("enum")).or(schema.get("const")) {
        return value.clone();
    } else if let Some(branch) = rng.choice(list("anyOf")).or_else(|| rng.choice(list("oneOf"))) {
        return example(branch, others, rng);
    }
    match rng.choice(list("type")).unwrap_or(&schema["type"]).as_str() {
        Some("number" | "integer") => match rng.choice(["minimum", "maximum", ""]).and_then(|end| schema.get(end)) {
            Some(end) => end.clone(),
            None => json!(1 << rng.u8(..9)),
        },
        Some("boolean") => rng.bool().into(),
        Some("string") => word(others, rng).into(),
        Some("array") => {
            let length = schema["minItems"].as_u64().unwrap_or(rng.u64(1..3));
            (0..length).map(|_| example(&schema["items"], others, rng)).collect()
        }
        Some("object") => match schema["properties"].as_object() {
            Some(keys) => {
                let is_wanted = |key: &&String| list("required").contains(&json!(key)) || rng.usize(..keys.len()) == 0;
                let wanted = Vec::from_iter(keys.keys().filter(is_wanted));
                wanted.into_iter().map(|key| (key, example(&keys[key], others, rng))).collect()
            }
            None => json!({ word(others, rng): example(&schema["additionalProperties"], others, rng) }),
        },
        _ => Value::Null,
    }
}
