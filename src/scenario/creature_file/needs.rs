//! Finding the fields, species and trail nodes that a behaviour names, and so needs a world to have.

use std::collections::{BTreeSet, HashMap};

use serde_json::{Map, Value};

use crate::organism::{Kind, Species};
use crate::scenario::Bundle;
use crate::scenario::luau_tokens::{tokens, unquoted};
use crate::scenario::spec::Spec;
use crate::words::{clipped, find_name, quoted, same_key};

const FIELD_CALLS: [&str; 5] = ["sense", "gradient", "take", "graze", "deposit"];
const SIGHT_CALLS: [&str; 3] = ["nearest", "visible", "survey"];
/// The filters that are neither a kind nor a species.
const FILTERS: [&str; 6] = ["food", "threat", "kin", "any", "animal", "carcass"];

pub(super) struct Mention {
    pub subject: Subject,
    pub name: String,
    pub written: Written,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Field,
    TrailNode,
    /// A species that is looked for, which must exist.
    Sought,
    /// A name that someone's `species` is compared with.
    Compared,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Written {
    /// A string literal between these offsets.
    At(usize, usize),
    Param(String),
}

/// Finds a name that is written where it is used, or comes from a constant or from `params`, but not one that is computed.
pub(super) fn mentions(script: &str, params: &Map<String, Value>) -> Vec<Mention> {
    let (starts, words): (Vec<_>, Vec<_>) = tokens(script).into_iter().unzip();
    let literal = |at: usize| Some((unquoted(words[at])?, Written::At(starts[at], starts[at] + words[at].len())));
    let constants: HashMap<_, _> = (0..words.len())
        .filter_map(|at| match words[at..] {
            ["local", name, "=", _, next, ..] if next != ".." => Some((name, literal(at + 3)?)),
            _ => None,
        })
        .collect();
    let name_at = |at: usize| match words[at..] {
        [_, ".", "params", ".", key, ..] => Some((params.get(key)?.as_str()?, Written::Param(key.to_owned()))),
        [] | [_, ".." | "." | "(" | "[" | ":", ..] => None,
        [word, ..] => literal(at).or_else(|| constants.get(word).cloned()),
    };
    let mention = |at: usize| {
        let (subject, (name, written)) = match words[at..] {
            [":", call, "(", ..] if FIELD_CALLS.contains(&call) => (Subject::Field, name_at(at + 3)?),
            [":", call, "(", ..] if SIGHT_CALLS.contains(&call) => (Subject::Sought, name_at(at + 3)?),
            [":", "follow_trails", "(", ..] => (Subject::TrailNode, name_at(at + 3)?),
            [".", "species", "==" | "~=", ..] => (Subject::Compared, name_at(at + 3)?),
            [_, "==" | "~=", _, ".", "species", ..] => (Subject::Compared, name_at(at)?),
            _ => return None,
        };
        let is_filter =
            subject == Subject::Sought && FILTERS.into_iter().chain(Kind::ALL.map(Kind::name)).any(|it| it == name);
        (!is_filter).then(|| Mention { subject, name: name.to_owned(), written })
    };
    (0..words.len()).filter_map(mention).collect()
}

/// What the species' behaviour names and `world` lacks, each described as in `the field "scent"`.
pub(in crate::scenario) fn unmet_needs(species: &Species, script: Option<Bundle>, world: &Spec) -> Vec<String> {
    let files = script.into_iter().flat_map(|script| script.files);
    let named = files.flat_map(|file| mentions(&file.text, &species.params)).map(|it| (it.subject, it.name));
    let stops =
        species.params.get("stops").and_then(Value::as_array).filter(|_| same_key(&species.behaviour, "migrant"));
    let stops = stops.into_iter().flatten().filter_map(|stop| Some((Subject::TrailNode, stop.as_str()?.to_owned())));
    let unmet = named.chain(stops).filter_map(|(subject, name)| lack(subject, &name, world));
    BTreeSet::from_iter(unmet).into_iter().collect()
}

/// Says that the world lacks these `needs` of the species `name`, if there are any.
pub(crate) fn lacks(name: &str, needs: &[String]) -> Option<String> {
    let needs = needs.join(" and ");
    (!needs.is_empty())
        .then(|| format!("the behaviour of {} uses {}, which this world lacks", quoted(name), clipped(&needs, 400)))
}

fn lack(subject: Subject, name: &str, world: &Spec) -> Option<String> {
    let (what, known): (_, Vec<&str>) = match subject {
        Subject::Field => ("field", world.fields.keys().map(String::as_str).collect()),
        Subject::Sought => ("species", world.species.keys().map(String::as_str).collect()),
        Subject::TrailNode => ("trail node", world.trails.nodes.keys().map(String::as_str).collect()),
        Subject::Compared => return None,
    };
    find_name(name, known.into_iter()).is_none().then(|| format!("the {what} {}", quoted(name)))
}
