//! Any key is a valid param, so a typo in a setting would silently change nothing, and a sweep over it would seem
//! to show that the param does not matter.

use std::collections::BTreeSet;

use serde_json::{Map, Value};

use super::luau_tokens::words;
use super::param_types::built_in_params;
use super::spec::Spec;
use super::{Files, KeyPath, ScenarioText};
use crate::Error;
use crate::organism::is_script_name;
use crate::words::{closest, quoted};

/// Refuses a param that a setting has added to `after`, unless something would read it.
pub(super) fn check_new_params(before: &Spec, after: &Spec, files: &Files, source: &ScenarioText) -> Result<(), Error> {
    for path in &source.overridden {
        let Some((species, keys)) = split(&path.0) else { continue };
        // Where all the params are set at once, each of them may be new. Rust code cannot be searched for names.
        let is_in_rust = |reader: &str| !is_script_name(reader) && built_in_params(reader).is_none();
        let is_whole = keys.is_empty() && !readers(after, species, "").any(is_in_rust);
        let names = params_of(after, species).filter(|_| is_whole).into_iter().flat_map(Map::keys);
        for path in names.map(|name| [&path.0[..], std::slice::from_ref(name)].concat()).chain([path.0.clone()]) {
            check_is_read(&path, before, after, files).map_err(|cause| source.error(KeyPath(path), cause))?;
        }
    }
    Ok(())
}

/// An error if `path` leads to a param that `before` lacks, and that no script of `after` names.
pub(super) fn check_is_read(path: &[String], before: &Spec, after: &Spec, files: &Files) -> Result<(), String> {
    let Some((species, keys)) = split(path) else { return Ok(()) };
    let mut known = Vec::from_iter(params_of(before, species).into_iter().chain(species.and(params_of(before, None))));
    for (depth, key) in keys.iter().enumerate() {
        let values = Vec::from_iter(known.iter().filter_map(|entries| entries.get(key)));
        if values.iter().any(|value| value.is_array()) {
            break;
        } else if values.is_empty() && !is_named(after, files, species, &keys[..=depth]) {
            let has_own = |name: &&String| params_of(after, Some(name)).is_some_and(|own| own.contains_key(key));
            let names = known.iter().flat_map(|entries| entries.keys()).map(String::as_str);
            let hint = match (after.species.keys().find(has_own).filter(|_| species.is_none()), closest(key, names)) {
                (Some(owner), _) => format!("did you mean {}?", quoted(&format!("species.{owner}.params.{key}"))),
                (_, Some(meant)) => format!("did you mean {}?", quoted(meant)),
                _ => "neither the scenario nor a script that would read it names it, so add it to the scenario if it is meant".to_owned(),
            };
            return Err(format!("unknown param {}; {hint}", quoted(key)));
        }
        known = values.into_iter().filter_map(Value::as_object).collect();
    }
    Ok(())
}

/// The species whose params `path` is in, if they are not the world's, and the keys inside them.
fn split(path: &[String]) -> Option<(Option<&str>, &[String])> {
    match path {
        [top, name, part, keys @ ..] if [top, part] == ["species", "params"] => Some((Some(name), keys)),
        [top, keys @ ..] if top == "params" => Some((None, keys)),
        _ => None,
    }
}

fn params_of<'a>(spec: &'a Spec, species: Option<&str>) -> Option<&'a Map<String, Value>> {
    species.map_or(Some(&spec.params), |name| Some(&spec.species.get(name)?.params))
}

/// The behaviours, and the world's script, that are given this param of this `species` or of the world.
fn readers<'a>(spec: &'a Spec, species: Option<&'a str>, param: &'a str) -> impl Iterator<Item = &'a str> {
    // A species' own param hides the world's.
    let is_given = move |name: &str, own: &Map<_, _>| species.map_or(!own.contains_key(param), |only| only == name);
    let given = spec.species.iter().filter(move |(name, it)| is_given(name, &it.params));
    let behaviours = given.filter_map(|(_, it)| it.behaviour.as_deref()).map(str::trim);
    behaviours.chain(spec.world_script().filter(|_| species.is_none()))
}

/// Whether the last of `keys` is named by one of its readers, or by a script that the world's script may assign.
fn is_named(spec: &Spec, files: &Files, species: Option<&str>, keys: &[String]) -> bool {
    let (param, key) = (&keys[0], &keys[keys.len() - 1]);
    let assignable = spec.world_script().map(|script| files.assignable_by(script)).unwrap_or_default();
    readers(spec, species, param).chain(assignable.iter().map(String::as_str)).any(|reader| {
        let texts = files.bundle(reader).map(|bundle| bundle.files).unwrap_or_default();
        built_in_params(reader).is_some_and(|params| params.get(key).is_some())
            || mentions(&Vec::from_iter(texts.iter().flat_map(|file| words(&file.text))), key, keys.len() > 1)
    })
}

/// Whether `key` is read from `params`, or from a variable that is given them. If the script computes a key, any
/// string may be the param, and an inner key may be read from anything.
fn mentions(words: &[&str], key: &str, is_inner: bool) -> bool {
    let word = |at: usize| words.get(at).copied().unwrap_or_default();
    let text =
        |at: usize| Some(word(at).trim_matches(['"', '\'', '`'])).filter(|inside| inside.len() + 2 == word(at).len());
    // The key that is read at this word, as `.key` or `["key"]`, and where the next word is.
    let field = |at: usize| match word(at) {
        "." => Some((word(at + 1), at + 2)),
        "[" => text(at + 1).filter(|_| word(at + 2) == "]").map(|key| (key, at + 3)),
        _ => None,
    };
    let params_end = |at: usize| field(at).filter(|&(key, _)| key == "params").map(|(_, next)| next);
    let is_alias = |at: usize| word(at + 1) == "=" && params_end(at + 3).is_some_and(|next| field(next).is_none());
    let aliases = BTreeSet::from_iter((0..words.len()).filter(|&at| is_alias(at)).map(word).chain(["params"]));
    let after = |at: usize| params_end(at).or((is_inner || aliases.contains(word(at))).then_some(at + 1));
    let reads = Vec::from_iter((0..words.len()).filter_map(after));
    let works_out_a_key = reads.iter().any(|&at| word(at) == "[" && field(at).is_none());
    reads.iter().any(|&at| field(at).is_some_and(|(read, _)| read == key))
        || (works_out_a_key && (0..words.len()).any(|at| text(at) == Some(key)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_param_is_named_only_where_it_is_read_from_the_params() {
        let names_it = |script: &str| mentions(&words(script), "fear", false);
        let reading =
            ["me.params.fear", "me['params'].fear", "local p = world.params f(p['fear'])", "me.params[k] k = 'fear'"];
        assert_eq!(reading.map(names_it), [true; 4]);
        let others = ["local p = me.params f(me.memory.fear, 'fear')", "local p = me.params.mood f(p.fear)", "me.fear"];
        assert_eq!(others.map(names_it), [false; 3]);
    }
}
