//! A species' `from`. Reading fills in the keys that the file gives, so the rest of the program sees a whole species.
//! Writing takes them out again.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::format::{CreatureFile, MAX_CREATURE_BYTES, Texts};
use crate::Error;
use crate::ground::GroundType;
use crate::organism::is_script_name;
use crate::scenario::spec::Spec;
use crate::scenario::species_spec::Inheritance;
use crate::scenario::{Files, KeyPath, Problems, key_path};
use crate::words::same_key;

/// Fills in each species that has a `from`, and returns what each inherited. `earlier` avoids reading a file again.
pub(in crate::scenario) fn expand(
    scenario: &mut Value,
    earlier: Option<&Spec>,
    files: &mut Files,
    problems: &mut Problems,
) -> BTreeMap<String, Arc<Inheritance>> {
    let own = scenario["ground"]["types"].as_object().into_iter().flat_map(|types| types.keys().cloned());
    let grounds = Vec::from_iter(GroundType::built_in().map(|kind| kind.name).chain(own));
    let grounds = Vec::from_iter(grounds.iter().map(String::as_str));
    let mut all = BTreeMap::new();
    for (name, given) in scenario.get_mut("species").and_then(Value::as_object_mut).into_iter().flatten() {
        let Some(from) = given["from"].as_str().map(|from| from.trim().to_owned()) else { continue };
        let known = earlier.and_then(|spec| spec.species.get(name)?.inherited.as_deref());
        // A script may have been edited since.
        let known = known.filter(|known| known.from == from && !is_script_name(&from));
        let known = known.map(|known| (Arc::clone(&known.keys), known.files.clone()));
        match known.map_or_else(|| offered(&from, name, &grounds, files), Ok) {
            Ok((keys, own_files)) => {
                let taken = fill(given, &without_overridden_values(&keys, given));
                if !taken["behaviour"].is_null() || !taken["sprite"].is_null() {
                    own_files.iter().for_each(|(name, text)| files.hold(name, text));
                }
                all.insert(name.clone(), Arc::new(Inheritance { from, keys, files: own_files, taken }));
            }
            Err(error) => problems.add_error(key_path!("species", name, "from"), error),
        }
        if problems.is_full() {
            break;
        }
    }
    all
}

fn offered(from: &str, name: &str, grounds: &[&str], files: &mut Files) -> Result<(Arc<Value>, Texts), Error> {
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
    Ok((Arc::new(keys), own_files))
}

/// Removes from the individuals in `keys` any trait, gene or weights that `written` sets for the whole species.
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

/// Recursively adds to `given` the keys of `offered` that it lacks, and returns what was added.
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
pub(in crate::scenario) fn collapse(scenario: &mut Value, spec: &Spec, set: &[KeyPath]) {
    for (name, inheritance) in inheritances(spec) {
        if let Some(given) = scenario.get_mut("species").and_then(|all| all.get_mut(name))
            && !given["from"].is_null()
        {
            remove_equal(given, &inheritance.taken, &key_path!("species", name), set);
        }
    }
}

/// The paths of the behaviours that came from a creature file, and whose scripts have been edited since.
pub(in crate::scenario) fn edited_behaviours(spec: &Spec, files: &Files) -> Vec<KeyPath> {
    let is_edited =
        |own: &Inheritance| own.files.iter().any(|(name, text)| files.texts.get(name).is_some_and(|it| it != text));
    inheritances(spec)
        .filter(|(_, own)| is_edited(own))
        .map(|(name, _)| key_path!("species", name, "behaviour"))
        .collect()
}

fn inheritances(spec: &Spec) -> impl Iterator<Item = (&String, &Inheritance)> {
    spec.species.iter().filter_map(|(name, species)| Some((name, species.inherited.as_deref()?)))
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
