//! Changing one value of a scenario by its dotted path, as `--set` does.

use serde_json::{Map, Value};

use super::param_types::replaced_shape;
use super::reader::ValueReader;
use super::syntax::parse;
use super::{Key, KeyPath, Problems, SCENARIO, Shape, key_path};
use crate::words::{clipped, find_name, quoted, same_key, unknown};

/// A dotted path, and the text of its new value.
pub(crate) type Setting = (String, String);

/// Words that might mean a flag, a number or null. As strings, a script would treat them all as true.
const UNCLEAR: [&str; 11] = ["yes", "no", "on", "off", "nil", "none", "na", "n/a", "nan", "inf", "infinity"];

/// Puts `text` at `dotted` in a scenario's JSON, and returns the path's canonical spelling.
pub(super) fn apply(scenario: &mut Value, dotted: &str, text: &str, problems: &mut Problems) -> KeyPath {
    let Target { path, shape, key, .. } = match find(scenario, dotted) {
        Ok(target) => target,
        Err((path, cause)) => {
            problems.add(path.clone(), cause);
            return path;
        }
    };
    let (last, above) = path.0.split_last().expect("a path has a key");
    let reader = ValueReader { problems, path: path.clone(), shift: None, before: scenario };
    let is_removed = text.trim() == "null" && key.is_some_and(|key| !key.is_required);
    let value = (!is_removed).then(|| read_value(text.trim(), shape, reader));
    let parent = above.iter().fold(scenario, |place, key| child(place, key));
    match value {
        Some(value) => *child(parent, last) = value,
        None => _ = parent.as_object_mut().map(|object| object.remove(last)),
    }
    path
}

fn child<'a>(place: &'a mut Value, key: &str) -> &'a mut Value {
    match place {
        Value::Array(list) => &mut list[key.parse::<usize>().unwrap_or_default()],
        object => &mut object[key],
    }
}

/// What a dotted path leads to.
pub(super) struct Target<'a> {
    /// In its canonical spelling.
    pub path: KeyPath,
    pub shape: &'static Shape,
    /// `None` for an entry of a list or a map.
    pub key: Option<&'static Key>,
    /// Null if it is not written.
    pub value: &'a mut Value,
}

/// Follows `dotted` through a scenario's JSON. An error says how far it got, and why it stopped.
pub(super) fn find<'a>(scenario: &'a mut Value, dotted: &str) -> Result<Target<'a>, (KeyPath, String)> {
    let written: Vec<&str> = dotted.split('.').map(str::trim).collect();
    let (mut rest, mut shape, mut place) = (&written[..], &*SCENARIO, scenario);
    let (mut path, mut key) = (KeyPath::default(), None);
    while !rest.is_empty() {
        if let Shape::NumberOr { other, .. } = shape {
            expand_shorthand(place, other);
            shape = other;
        } else if let Shape::ListOr { list, object } = shape {
            shape =
                if place.is_array() || (place.is_null() && matches!(**object, Shape::Text)) { list } else { object };
        }
        match segment(place, shape, key, rest) {
            Ok(Segment { name, used, inner }) if path.0.len() < 16 => {
                key = shape.key(&name).filter(|_| matches!(shape, Shape::Object { .. }));
                (place, rest, shape) = (child(place, &name), &rest[used..], inner);
                path.0.push(name);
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
    Ok(Target { path, shape, key, value: place })
}

/// Expands a number that is shorthand for every part of `shape`, so that one part can be set.
fn expand_shorthand(place: &mut Value, shape: &Shape) {
    match shape {
        _ if !place.is_number() => {}
        Shape::Object { keys, .. } => *place = keys.iter().map(|key| (key.name.clone(), place.clone())).collect(),
        _ => *place = vec![place.clone(); 2].into(),
    }
}

/// Whether `word` names a species, a param or a field, and the top-level key for those.
fn section_with(scenario: &Value, word: &str) -> Option<(&'static str, &'static str)> {
    let has_it = |top: &str| scenario[top].as_object().is_some_and(|all| all.keys().any(|name| same_key(word, name)));
    [("species", "species"), ("param", "params"), ("field", "fields")].into_iter().find(|(_, top)| has_it(top))
}

/// A value needs no quotes, since shells strip them.
fn read_value(text: &str, shape: &Shape, mut reader: ValueReader) -> Value {
    let replaced = matches!(shape, Shape::Any).then(|| replaced_shape(reader.before, &reader.path.0)).flatten();
    let json = match replaced.as_ref().unwrap_or(shape) {
        Shape::Text if !text.starts_with('"') && text != "null" => Value::from(text).to_string(),
        _ if parse(text).is_ok() => text.to_owned(),
        Shape::Any if same_key(text, "true") || same_key(text, "false") => same_key(text, "true").to_string(),
        Shape::Any if !is_plainly_text(text) => {
            let hint = "write a number, true or false, or put text in double quotes";
            reader.problems.add(reader.path, format!("the type of {} is unclear; {hint}", quoted(text)));
            return Value::Null;
        }
        _ => Value::from(text).to_string(),
    };
    parse(&json).map_or(Value::Null, |node| reader.value(&node, shape))
}

/// Whether bare text that is not JSON cannot be a typo for a number, a flag, a list or an object.
fn is_plainly_text(text: &str) -> bool {
    let start = text.trim_start_matches(['+', '-', '.']).chars().next();
    start.is_some_and(|start| !start.is_ascii_digit() && !"[{\"".contains(start))
        && !UNCLEAR.iter().any(|word| same_key(text.trim_start_matches(['+', '-']), word))
}

struct Segment<'a> {
    name: String,
    /// How many dotted parts it consumes, since a name may contain dots.
    used: usize,
    inner: &'a Shape,
}

/// `owner` is the key whose value `place` is.
fn segment<'a>(place: &Value, shape: &'a Shape, owner: Option<&Key>, keys: &[&str]) -> Result<Segment<'a>, String> {
    match (shape, place) {
        (Shape::Object { keys: known, .. }, _) => {
            let key = shape.key(keys[0]).ok_or_else(|| unknown("key", keys[0], known.iter().map(|key| &*key.name)))?;
            Ok(Segment { name: key.name.clone(), used: 1, inner: &key.shape })
        }
        (Shape::Named(_), _) | (Shape::Any, Value::Object(_) | Value::Null) => {
            named_segment(place, shape.entry(), owner, keys)
        }
        (Shape::List { .. }, _) | (Shape::Any, Value::Array(_)) => list_segment(place, shape.entry(), keys[0]),
        _ => Err("the value before this has no keys inside it".to_owned()),
    }
}

fn named_segment<'a>(
    place: &Value,
    inner: &'a Shape,
    owner: Option<&Key>,
    keys: &[&str],
) -> Result<Segment<'a>, String> {
    let empty = Map::new();
    let names = place.as_object().unwrap_or(&empty).keys().map(String::as_str);
    let existing = (1..=keys.len().min(8)).rev().find_map(|used| {
        let key = names.clone().nth(find_name(&keys[..used].join("."), names.clone())?)?;
        Some(Segment { name: key.to_owned(), used, inner })
    });
    // A new species starts with its `kind` or `from`, so any other key under an unknown name is a typo.
    // A new field or gene is set whole.
    let may_be_new = !matches!(inner, Shape::Object { .. })
        || owner.is_some_and(|key| key.has_built_in(keys[0]))
        || keys.get(1).is_none_or(|key| same_key(key, "kind") || same_key(key, "from"));
    let new = || may_be_new.then(|| Segment { name: keys[0].to_owned(), used: 1, inner });
    existing.or_else(new).ok_or_else(|| unknown("name", keys[0], names))
}

fn list_segment<'a>(place: &Value, inner: &'a Shape, key: &str) -> Result<Segment<'a>, String> {
    match (key.parse::<usize>(), place.as_array().map_or(0, Vec::len)) {
        (Ok(index), length) if index < length => Ok(Segment { name: index.to_string(), used: 1, inner }),
        (_, 0) => Err("the list is empty; set the whole list".to_owned()),
        (_, length) => Err(format!("expected a position in the list, from 0 to {}", length - 1)),
    }
}
