//! Changing one value of a scenario by its dotted path, as `--set` does.

use serde_json::{Map, Value};

use super::param_types::replaced_shape;
use super::problem::{KeyPath, Problems, key_path};
use super::reader::Reader;
use super::shape::{SCENARIO, Shape};
use super::syntax::parse;
use crate::ground::Cover;
use crate::words::{clipped, find_name, quoted, same_key, unknown};

/// A dotted path, and the text of its new value.
pub(crate) type Setting = (String, String);

/// Words that might mean a flag, a number or nothing. As text they would all be true to a script.
const UNCLEAR: [&str; 11] = ["yes", "no", "on", "off", "nil", "none", "na", "n/a", "nan", "inf", "infinity"];

/// Puts `text` at `dotted` in a scenario's JSON, and gives the path in its proper spelling.
pub(super) fn apply(scenario: &mut Value, dotted: &str, text: &str, problems: &mut Problems) -> KeyPath {
    let (path, shape) = match find(scenario, dotted) {
        Ok((path, shape, _)) => (path, shape),
        Err((path, cause)) => {
            problems.add(path.clone(), cause);
            return path;
        }
    };
    let (key, above) = path.0.split_last().expect("a path has a key");
    let value = (text.trim() != "null" || !has_default(scenario, above, key)).then(|| {
        read_value(text.trim(), shape, Reader { problems, path: path.clone(), shift: None, before: scenario })
    });
    let parent = above.iter().fold(scenario, |place, key| child(place, key));
    match value {
        Some(value) => *child(parent, key) = value,
        None => _ = parent.as_object_mut().map(|object| object.remove(key)),
    }
    path
}

/// Whether `key` may be left out of the object at `path`.
fn has_default(scenario: &mut Value, path: &[String], key: &String) -> bool {
    let mut shape =
        if path.is_empty() { Some(&*SCENARIO) } else { find(scenario, &path.join(".")).ok().map(|it| it.1) };
    if let Some(Shape::NumberOr { other: object, .. } | Shape::ListOr { object, .. }) = shape {
        shape = Some(object);
    }
    matches!(shape, Some(Shape::Object { required, .. }) if !required.contains(key))
}

fn child<'a>(place: &'a mut Value, key: &str) -> &'a mut Value {
    match place {
        Value::Array(list) => &mut list[key.parse::<usize>().unwrap_or_default()],
        object => &mut object[key],
    }
}

/// A path in its proper spelling, what may stand there, and the value that does.
type Found<'a> = (KeyPath, &'static Shape, &'a mut Value);

/// What `dotted` leads to in a scenario's JSON, which is null if it is not written. Or how far it led, and why no further.
pub(super) fn find<'a>(scenario: &'a mut Value, dotted: &str) -> Result<Found<'a>, (KeyPath, String)> {
    let written: Vec<&str> = dotted.split('.').map(str::trim).collect();
    let (mut rest, mut shape, mut place) = (&written[..], &*SCENARIO, scenario);
    let mut path = KeyPath::default();
    while !rest.is_empty() {
        if let Shape::NumberOr { other, .. } = shape {
            spell_out(place, other);
            shape = other;
        } else if let Shape::ListOr { list, object } = shape {
            shape = if place.is_array() { list } else { object };
        }
        match step(place, shape, rest) {
            Ok(Step { key, used, inner }) if path.0.len() < 16 => {
                place = child(place, &key);
                (rest, shape) = (&rest[used..], inner);
                path.0.push(key);
            }
            Err(_)
                if path.0.is_empty()
                    && let Some((what, top)) = section_with(place, rest[0]) =>
            {
                return Err((key_path!(rest[0]), format!("this is a {what}; write {top}.{}", clipped(dotted, 100))));
            }
            failed => {
                path.0.push(rest[0].to_owned());
                return Err((path, failed.err().unwrap_or_else(|| "the path is too long".to_owned())));
            }
        }
    }
    Ok((path, shape, place))
}

/// Where one number stands for each part of `shape`, writes each part, so that one of them can be set.
fn spell_out(place: &mut Value, shape: &Shape) {
    match shape {
        _ if !place.is_number() => {}
        Shape::Object { fields, .. } => *place = fields.iter().map(|(key, _)| (key.clone(), place.clone())).collect(),
        _ => *place = vec![place.clone(); 2].into(),
    }
}

/// What `word` is the name of, and the key that it stands under.
fn section_with(scenario: &Value, word: &str) -> Option<(&'static str, &'static str)> {
    let has_it = |top: &str| scenario[top].as_object().is_some_and(|all| all.keys().any(|name| same_key(word, name)));
    [("species", "species"), ("param", "params"), ("field", "fields")].into_iter().find(|(_, top)| has_it(top))
}

/// A value needs no quotes, since shells take them away.
fn read_value(text: &str, shape: &Shape, mut reader: Reader) -> Value {
    let replaced = matches!(shape, Shape::Any).then(|| replaced_shape(reader.before, &reader.path.0)).flatten();
    let json = match replaced.as_ref().unwrap_or(shape) {
        Shape::Text if !text.starts_with('"') && text != "null" => Value::from(text).to_string(),
        _ if parse(text).is_ok() => text.to_owned(),
        Shape::Any if same_key(text, "true") || same_key(text, "false") => same_key(text, "true").to_string(),
        Shape::Any if !is_plainly_text(text) => {
            let advice = "write a number, true or false, or put text in double quotes";
            reader.problems.add(reader.path, format!("the type of {} is unclear; {advice}", quoted(text)));
            return Value::Null;
        }
        _ => Value::from(text).to_string(),
    };
    parse(&json).map_or(Value::Null, |node| reader.value(&node, shape))
}

/// Whether bare text that is not JSON cannot be a slip for a number, a flag, a list or an object.
fn is_plainly_text(text: &str) -> bool {
    let start = text.trim_start_matches(['+', '-', '.']).chars().next();
    start.is_some_and(|start| !start.is_ascii_digit() && !"[{\"".contains(start))
        && !UNCLEAR.iter().any(|word| same_key(text.trim_start_matches(['+', '-']), word))
}

struct Step<'a> {
    key: String,
    /// How many of the written keys it takes: a name may hold dots.
    used: usize,
    inner: &'a Shape,
}

fn step<'a>(place: &Value, shape: &'a Shape, keys: &[&str]) -> Result<Step<'a>, String> {
    match (shape, place) {
        (Shape::Object { fields, .. }, _) => {
            let names = fields.iter().map(|(name, _)| name.as_str());
            let (key, inner) =
                &fields[find_name(keys[0], names.clone()).ok_or_else(|| unknown("key", keys[0], names))?];
            Ok(Step { key: key.clone(), used: 1, inner })
        }
        (Shape::Named(inner), _) => named_step(place, inner, keys),
        (Shape::Any, Value::Object(_) | Value::Null) => named_step(place, shape, keys),
        (Shape::List { item, .. }, _) => list_step(place, item, keys[0]),
        (Shape::Any, Value::Array(_)) => list_step(place, shape, keys[0]),
        _ => Err("the value before this has no keys inside it".to_owned()),
    }
}

fn named_step<'a>(place: &Value, inner: &'a Shape, keys: &[&str]) -> Result<Step<'a>, String> {
    let empty = Map::new();
    let names = place.as_object().unwrap_or(&empty).keys().map(String::as_str);
    let existing = (1..=keys.len().min(8)).rev().find_map(|used| {
        let key = names.clone().nth(find_name(&keys[..used].join("."), names.clone())?)?;
        Some(Step { key: key.to_owned(), used, inner })
    });
    // A new species starts with its kind, so any other key under an unknown name is a slip. A new field or gene is set whole.
    let is_built_in_ground =
        |fields: &[(String, Shape)]| fields.iter().any(|(key, _)| key == "look") && Cover::named(keys[0]).is_some();
    let may_be_new = !matches!(inner, Shape::Object { fields, .. } if !is_built_in_ground(fields))
        || keys.get(1).is_none_or(|key| same_key(key, "kind"));
    let new = || may_be_new.then(|| Step { key: keys[0].to_owned(), used: 1, inner });
    existing.or_else(new).ok_or_else(|| unknown("name", keys[0], names))
}

fn list_step<'a>(place: &Value, inner: &'a Shape, key: &str) -> Result<Step<'a>, String> {
    match (key.parse::<usize>(), place.as_array().map_or(0, Vec::len)) {
        (Ok(index), length) if index < length => Ok(Step { key: index.to_string(), used: 1, inner }),
        (_, 0) => Err("the list is empty; set the whole list".to_owned()),
        (_, length) => Err(format!("expected a position in the list, from 0 to {}", length - 1)),
    }
}
