//! What a script names that a world must have: fields, species and the nodes of trails.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value};

use crate::organism::Kind;
use crate::scenario::Bundle;
use crate::scenario::luau_tokens::{unquoted, words};
use crate::scenario::spec::Spec;
use crate::words::{clipped, find_name, quoted};

const FIELD_CALLS: [&str; 5] = ["sense", "gradient", "take", "graze", "deposit"];
const SIGHT_CALLS: [&str; 3] = ["nearest", "visible", "survey"];
/// The filters that are neither a kind nor a species.
const FILTERS: [&str; 6] = ["food", "threat", "kin", "any", "animal", "carcass"];

/// Each as in `the field "scent"`. It follows a name that is written in the call, or comes from a constant or from
/// `params`, but not one that is computed.
pub(in crate::scenario) fn unmet_needs(script: &Bundle, params: &Map<String, Value>, world: &Spec) -> Vec<String> {
    let mut unmet = BTreeSet::new();
    for file in &script.files {
        let words = words(file.text.trim_start_matches('\u{feff}'));
        let constants: HashMap<_, _> = (0..words.len())
            .filter_map(|at| match words[at..] {
                ["local", name, "=", literal, next, ..] if next != ".." => Some((name, unquoted(literal)?)),
                _ => None,
            })
            .collect();
        for at in 0..words.len() {
            let (call, name) = match words[at..] {
                [":", call, "(", word, "," | ")", ..] => (call, unquoted(word).or(constants.get(word).copied())),
                [":", call, "(", _, ".", "params", ".", key, "," | ")", ..] => {
                    (call, params.get(key).and_then(Value::as_str))
                }
                _ => continue,
            };
            unmet.extend(name.and_then(|name| lack(call, name, world)));
        }
    }
    unmet.into_iter().collect()
}

/// Says that the world lacks these `needs` of the species `name`, if there are any.
pub(crate) fn lacks(name: &str, needs: &[String]) -> Option<String> {
    let needs = needs.join(" and ");
    (!needs.is_empty())
        .then(|| format!("the script of {} uses {}, which this world lacks", quoted(name), clipped(&needs, 400)))
}

fn lack(call: &str, name: &str, world: &Spec) -> Option<String> {
    let (what, known): (_, Vec<&str>) = if FIELD_CALLS.contains(&call) {
        ("field", world.fields.keys().map(String::as_str).collect())
    } else if SIGHT_CALLS.contains(&call) && !FILTERS.into_iter().chain(Kind::ALL.map(Kind::name)).any(|it| it == name)
    {
        ("species", world.species.keys().map(String::as_str).collect())
    } else if call == "follow_trails" {
        ("trail node", world.trails.nodes.keys().map(String::as_str).collect())
    } else {
        return None;
    };
    find_name(name, known.into_iter()).is_none().then(|| format!("the {what} {}", quoted(name)))
}
