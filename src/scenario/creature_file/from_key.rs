//! A species' `from`. Reading fills in the keys that the file gives, so the rest of the program sees a whole species.
//! Writing takes them out again.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::format::{CreatureFile, MAX_CREATURE_BYTES};
use crate::Error;
use crate::ground::GroundType;
use crate::organism::is_script_name;
use crate::scenario::named_files::Inheritance;
use crate::scenario::{Files, KeyPath, Problems, key_path};
use crate::words::same_key;

/// Fills in each species that has a `from`.
pub(in crate::scenario) fn expand(scenario: &mut Value, files: &mut Files, problems: &mut Problems) {
    let own = scenario["ground"]["types"].as_object().into_iter().flat_map(|types| types.keys().cloned());
    let grounds = Vec::from_iter(GroundType::built_in().map(|kind| kind.name).chain(own));
    let grounds = Vec::from_iter(grounds.iter().map(String::as_str));
    let mut earlier = std::mem::take(&mut files.inherited);
    for (name, given) in scenario.get_mut("species").and_then(Value::as_object_mut).into_iter().flatten() {
        let Some(from) = given["from"].as_str().map(|from| from.trim().to_owned()) else { continue };
        let known = earlier.remove(name).filter(|known| known.from == from);
        match known.map_or_else(|| offered(&from, name, &grounds, files), Ok) {
            Ok(inheritance) => {
                let taken = fill(given, &without_overridden_values(&inheritance.keys, given));
                if !taken["behaviour"].is_null() || !taken["sprite"].is_null() {
                    inheritance.files.iter().for_each(|(name, text)| files.hold(name, text));
                }
                files.inherited.insert(name.clone(), Inheritance { taken: Arc::new(taken), ..inheritance });
            }
            Err(error) => problems.add_error(key_path!("species", name, "from"), error),
        }
        if problems.is_full() {
            break;
        }
    }
}

fn offered(from: &str, name: &str, grounds: &[&str], files: &mut Files) -> Result<Inheritance, Error> {
    let (keys, own_files) = if is_script_name(from) {
        // It stays the scenario's own file, so that it can be edited and reloaded.
        files.read_script(from)?;
        let script = files.bundle(from).expect("it has just been read");
        let (mut keys, _) = CreatureFile::of_script(&script, Path::new(from))?.settled(name, grounds);
        keys["behaviour"] = from.into();
        (keys, BTreeMap::new())
    } else {
        CreatureFile::read(from, &files.text_up_to(from, MAX_CREATURE_BYTES)?)?.settled(name, grounds)
    };
    Ok(Inheritance { from: from.to_owned(), keys: Arc::new(keys), files: own_files, taken: Arc::default() })
}

/// A trait, a gene's start or weights that are `written` for the species win over each individual's too.
fn without_overridden_values(keys: &Value, written: &Value) -> Value {
    let mut keys = keys.clone();
    let has = |object: &Value, name: &str| object.as_object()?.iter().find(|(key, _)| same_key(name, key)).map(|_| ());
    for individual in keys.get_mut("individuals").and_then(Value::as_array_mut).into_iter().flatten() {
        if let Some(traits) = individual.get_mut("traits").and_then(Value::as_object_mut) {
            traits.retain(|name, _| has(written, name).is_none());
        }
        if let Some(genes) = individual.get_mut("genes").and_then(Value::as_object_mut) {
            genes
                .retain(|name, _| ["start", "range", "values"].iter().all(|key| written["genes"][name][key].is_null()));
        }
        if let Some(individual) = individual.as_object_mut() {
            individual
                .retain(|key, value| *value != json!({}) && (key != "weights" || written["brain"][key].is_null()));
        }
    }
    keys
}

/// Adds to `given` what it lacks of `offered`, object by object, and returns what was added.
fn fill(given: &mut Value, offered: &Value) -> Value {
    let mut taken = json!({});
    for (key, value) in offered.as_object().into_iter().flatten() {
        match given.get_mut(key) {
            None => (given[key], taken[key]) = (value.clone(), value.clone()),
            Some(own) if own.is_object() => {
                Some(fill(own, value)).filter(|inner| *inner != json!({})).into_iter().for_each(|it| taken[key] = it)
            }
            Some(_) => {}
        }
    }
    taken
}

/// Takes out what [`expand`] filled in, except for what has changed since or lies under one of the paths `set`.
pub(in crate::scenario) fn collapse(scenario: &mut Value, files: &Files, set: &[KeyPath]) {
    for (name, inheritance) in &files.inherited {
        if let Some(given) = scenario.get_mut("species").and_then(|all| all.get_mut(name))
            && !given["from"].is_null()
        {
            remove_equal(given, &inheritance.taken, &key_path!("species", name), set);
        }
    }
}

/// The paths of the behaviours that came from a creature file, and whose scripts have been edited since.
pub(in crate::scenario) fn edited_behaviours(files: &Files) -> Vec<KeyPath> {
    let is_edited =
        |own: &Inheritance| own.files.iter().any(|(name, text)| files.texts.get(name).is_some_and(|it| it != text));
    files
        .inherited
        .iter()
        .filter(|(_, own)| is_edited(own))
        .map(|(name, _)| key_path!("species", name, "behaviour"))
        .collect()
}

fn remove_equal(given: &mut Value, taken: &Value, path: &KeyPath, set: &[KeyPath]) {
    let Some(given) = given.as_object_mut().filter(|_| !set.contains(path)) else { return };
    given.retain(|key, value| {
        let (Some(inherited), path) = (taken.get(key), path.join(key)) else { return true };
        if value == inherited && !set.iter().any(|set| set.0.starts_with(&path.0)) {
            return false;
        }
        remove_equal(value, inherited, &path, set);
        true
    });
}
