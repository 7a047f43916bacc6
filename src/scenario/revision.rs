//! Updating a scenario's text with minimal changes, so that comments, order and spelling are preserved.

use jsonc_parser::ParseOptions;
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstObjectProp, CstRootNode, ObjectPropName};
use serde_json::{Map, Value, json};

use super::pretty::pretty;
use super::problem::Problems;
use super::reader::read_scenario;
use super::spec::Spec;
use crate::words::same_key;

/// Each change to a list costs a pass over it, so one with more than this many is rewritten whole.
const MAX_LIST_CHANGES: usize = 300;
/// The tree of a longer text would take too much memory, and such a file was generated anyway.
const MAX_TEXT_LENGTH: usize = 8 << 20;

/// `None` if `text` is not a scenario, or could not be made to say exactly `new`.
pub(super) fn revised(text: &str, new: &Value) -> Option<String> {
    let old = meaning(text).filter(|_| text.len() <= MAX_TEXT_LENGTH)?;
    let root = CstRootNode::parse(text, &ParseOptions::default()).ok()?;
    revise_object(&root.object_value()?, old.as_object()?, new.as_object()?, 1);
    Some(root.to_string()).filter(|text| meaning(text).is_some_and(|said| are_alike(&said, new)))
}

/// The scenario in `text` as normalised JSON, with the defaults that a [`Spec`] writes.
fn meaning(text: &str) -> Option<Value> {
    let mut problems = Problems::default();
    let mut read = Some(read_scenario(text, &mut problems)).filter(|_| problems.is_empty())?;
    // A species with a `from` is not whole, so it stays as it is written.
    let all = read.get_mut("species").and_then(Value::as_object_mut).map(std::mem::take).unwrap_or_default();
    let (partial, whole): (Map<_, _>, Map<_, _>) = all.into_iter().partition(|(_, keys)| !keys["from"].is_null());
    read["species"] = whole.into();
    let mut meaning = json!(serde_json::from_value::<Spec>(read).ok()?);
    for (name, mut keys) in partial {
        keys.as_object_mut()?.entry("count").or_insert(0.into());
        meaning["species"][name] = keys;
    }
    Some(meaning)
}

/// Equality that treats `2` and `2.0` as the same.
fn are_alike(one: &Value, other: &Value) -> bool {
    match (one, other) {
        (Value::Number(one), Value::Number(other)) if one.is_f64() != other.is_f64() => one.as_f64() == other.as_f64(),
        (Value::Array(one), Value::Array(other)) => {
            one.len() == other.len() && one.iter().zip(other).all(|(one, other)| are_alike(one, other))
        }
        (Value::Object(one), Value::Object(other)) => {
            one.keys().eq(other.keys()) && one.values().zip(other.values()).all(|(one, other)| are_alike(one, other))
        }
        _ => one == other,
    }
}

/// The tree inserts a number's text verbatim, so passing any value as one keeps our formatting.
fn written(value: &Value, depth: usize) -> CstInputValue {
    CstInputValue::Number(pretty(value, depth))
}

fn property(object: &CstObject, key: &str) -> Option<CstObjectProp> {
    let is_it = |property: &CstObjectProp| property.decoded_name().is_some_and(|name| same_key(&name, key));
    object.get(key).or_else(|| object.properties().into_iter().find(is_it))
}

fn revise_object(object: &CstObject, old: &Map<String, Value>, new: &Map<String, Value>, depth: usize) {
    let mut old = old.clone();
    let only_in = |one: &Map<String, Value>, other: &Map<String, Value>| {
        Vec::from_iter(one.keys().filter(|key| !other.contains_key(*key)).cloned())
    };
    // A species or a node that has been renamed keeps its place and its comments.
    if let ([gone], [come]) = (&only_in(&old, new)[..], &only_in(new, &old)[..])
        && depth > 1
        && let Some(name) = property(object, gone).and_then(|property| property.name())
        && let Some(value) = old.remove(gone)
    {
        match name {
            ObjectPropName::String(name) => name.set_raw_value(json!(come).to_string()),
            ObjectPropName::Word(name) => name.set_raw_value(json!(come).to_string()),
        }
        old.insert(come.clone(), value);
    }
    only_in(&old, new).iter().filter_map(|key| property(object, key)).for_each(CstObjectProp::remove);
    let changed = new.iter().filter(|&(key, value)| old.get(key).is_none_or(|old| !are_alike(old, value)));
    let (written_before, unwritten): (Vec<_>, Vec<_>) = changed.partition(|(key, _)| property(object, key).is_some());
    for (key, value) in written_before {
        let Some(property) = property(object, key) else { continue };
        if !old.get(key).is_some_and(|old| revise(property.value(), old, value, depth + 1)) {
            property.set_value(written(value, depth));
        }
    }
    unwritten.into_iter().for_each(|(key, value)| add(object, key, &without_defaults(value, old.get(key)), depth));
}

/// An object that is on one line stays on it, with the new key as part of its last value.
fn add(object: &CstObject, key: &str, value: &Value, depth: usize) {
    let last = object.properties().pop().filter(|_| depth > 1 && !object.to_string().contains('\n'));
    match last.and_then(|last| Some((last.value()?.to_string(), last))) {
        Some((own, last)) => {
            last.set_value(CstInputValue::Number(format!("{own}, {}: {}", json!(key), pretty(value, depth))))
        }
        None => _ = object.append(key, written(value, depth)),
    }
}

/// `default` is the key's value when it is not written.
fn without_defaults(value: &Value, default: Option<&Value>) -> Value {
    let mut value = value.clone();
    if let (Some(object), Some(default)) = (value.as_object_mut(), default) {
        object.retain(|key, inner| default[key] != *inner);
    }
    value
}

/// Returns whether it could be edited in place.
fn revise(node: Option<CstNode>, old: &Value, new: &Value, depth: usize) -> bool {
    match (node.as_ref().and_then(CstNode::as_object), node.as_ref().and_then(CstNode::as_array), old, new) {
        (Some(object), _, Value::Object(old), Value::Object(new)) => {
            revise_object(&object, old, new, depth);
            true
        }
        (_, Some(list), Value::Array(old), Value::Array(new)) => revise_list(&list, old, new, depth),
        _ => false,
    }
}

/// Entries that stay keep their text. One that replaces another is edited in place, if possible.
fn revise_list(list: &CstArray, old: &[Value], new: &[Value], depth: usize) -> bool {
    let elements = list.elements();
    let is_plain = |value: &Value| !value.is_object();
    let is_commented = list.children().iter().any(CstNode::is_comment);
    if elements.len() != old.len() || old.is_empty() || (new.iter().all(is_plain) && !is_commented) {
        return false;
    }
    let Some(steps) = steps_between(old, new) else { return false };
    let mut place = 0;
    for step in steps {
        match step {
            [Some(was), Some(is)] if are_alike(&old[was], &new[is]) => {}
            [Some(was), Some(is)] if revise(Some(elements[was].clone()), &old[was], &new[is], depth + 1) => {}
            [was, is] => {
                is.into_iter().for_each(|is| _ = list.insert(place, written(&new[is], depth)));
                was.into_iter().for_each(|was| elements[was].clone().remove());
            }
        }
        place += usize::from(step[1].is_some());
    }
    true
}

/// A diff, as pairs of indices in the two lists. An added or removed entry has only one.
fn steps_between(old: &[Value], new: &[Value]) -> Option<Vec<[Option<usize>; 2]>> {
    let (mut steps, mut was, mut is, mut changes) = (Vec::new(), 0, 0, 0);
    while was < old.len() || is < new.len() {
        let is_among =
            |value: &Value, rest: &[Value]| rest.iter().take(MAX_LIST_CHANGES).any(|it| are_alike(it, value));
        let stays = old.get(was).map(|value| is_among(value, &new[is..]));
        let is_known = new.get(is).map(|value| is_among(value, &old[was..]));
        let is_same = old.get(was).zip(new.get(is)).is_some_and(|(old, new)| are_alike(old, new));
        let step = match (stays, is_known) {
            _ if is_same => [Some(was), Some(is)],
            (Some(false), Some(false)) => [Some(was), Some(is)],
            (None, _) | (Some(true), Some(false)) => [None, Some(is)],
            _ => [Some(was), None],
        };
        changes += usize::from(!is_same);
        if changes > MAX_LIST_CHANGES {
            return None;
        }
        (was, is) = (was + usize::from(step[0].is_some()), is + usize::from(step[1].is_some()));
        steps.push(step);
    }
    Some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scenario;
    use crate::scenario::ScenarioChange;

    const TEXT: &str = r#"// My world
{
  Species: {
    // The prey
    'vole': { kind: "Herbivore", count: "12" }, // quick
    "fox": { "kind": "carnivore", "eats": "vole" },
  },
  "obstacles": [
    { "x": 1, "y": 1, "width": 5, "height": 5 }, // gate
    /* barn */ { "x": 20, "y": 1, "width": 5.50, "height": 5 }
  ],
  "world": { "width": 1e3, "height": 500 }
}
"#;

    fn after(change: impl FnOnce(Scenario) -> Scenario) -> String {
        revised(TEXT, &json!(change(Scenario::from_json(TEXT).unwrap()).spec)).unwrap()
    }

    #[test]
    fn only_what_has_changed_is_written_anew() {
        assert_eq!(after(|same| same), TEXT);
        assert_eq!(after(|it| it.with("species.vole.count", 3).unwrap()), TEXT.replace("\"12\"", "3"));
        assert_eq!(after(|it| it.with("obstacles.1.x", 30).unwrap()), TEXT.replace("20", "30"));
        assert_eq!(
            after(|it| it.with("species.vole.speed", 3).unwrap().with("species.vole.sight", 9.5).unwrap()),
            TEXT.replace("\"12\"", r#""12", "sight": 9.5, "speed": 3"#)
        );
        let sunny = after(|it| it.with("rules.sunlight", 2).unwrap());
        assert!(sunny.contains(r#""rules": {"sunlight": 2}"#) && sunny.contains("// quick"), "{sunny}");
    }

    #[test]
    fn a_renamed_species_and_a_changed_list_keep_their_comments() {
        let rename = ScenarioChange::RenameSpecies { from: "vole".into(), to: "shrew".into(), in_mentions: false };
        let renamed = after(|it| rename.apply_to(&it).unwrap());
        assert!(renamed.contains("// The prey\n    \"shrew\": { kind: \"Herbivore\""), "{renamed}");
        let walls = r#"[{ x: 20, y: 1, width: 5.5, height: 5 }, { x: 7, y: 7, width: 7, height: 7 }]"#;
        let rebuilt = after(|it| it.with("obstacles", walls).unwrap());
        assert!(rebuilt.contains(r#"/* barn */ { "x": 20, "y": 1, "width": 5.50"#), "{rebuilt}");
        assert!(!rebuilt.contains("gate"), "{rebuilt}");
    }

    #[test]
    fn any_built_in_scenario_can_be_revised_into_the_next() {
        let all = Vec::from_iter(Scenario::built_in_names().map(|name| Scenario::built_in(name).unwrap()));
        for pair in all.windows(2) {
            assert!(revised(&pair[0].source.text, &json!(pair[1].spec)).is_some(), "{pair:?}");
        }
    }
}
