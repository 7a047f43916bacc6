//! What `--fields` can add to each organism of a trace.

use serde_json::{Value as Json, json};

use crate::organism::{Memory, Shown, is_script_name};
use crate::words::{closest, find_name, quoted, same_key, unknown};
use crate::{Organism, Scenario, Table, Value};

type Read = fn(&Organism) -> Json;

/// Under the names that scripts know them by.
const PLAIN: [(&str, Read); 12] = [
    ("kind", |it| json!(it.kind())),
    ("energy", |it| json!(it.energy())),
    ("health", |it| json!(it.health())),
    ("age", |it| json!(it.age())),
    ("velocity", |it| json!(it.velocity())),
    ("speed", |it| json!(it.speed())),
    ("sight", |it| json!(it.sight())),
    ("strength", |it| json!(it.strength())),
    ("camouflage", |it| json!(it.camouflage())),
    ("parent", |it| json!(it.vitals.life.parent)),
    ("generation", |it| json!(it.vitals.life.generation)),
    ("genes", |it| it.species.genes.iter().map(|gene| (&gene.name, json!(it.gene(&gene.name)))).collect()),
];

pub(super) enum TraceField {
    Plain(Read),
    Gene(String),
    /// The keys that lead to it, parted by dots; none for the whole table.
    Memory(String),
    Shown(String),
}

impl TraceField {
    pub fn named(name: &str, scenario: &Scenario) -> Result<Self, String> {
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        if let Some(at) = find_name(name, PLAIN.iter().map(|&(name, _)| name)) {
            Ok(Self::Plain(PLAIN[at].1))
        } else if same_key(first, "memory") {
            Ok(Self::Memory(rest.to_owned()))
        } else if same_key(first, "shown") {
            Ok(Self::Shown(rest.to_owned()))
        } else if same_key(first, "genes") {
            let genes = scenario.species.iter().flat_map(|species| &species.genes).map(|gene| gene.name.as_str());
            let found =
                genes.clone().find(|&gene| gene == rest).or_else(|| genes.clone().find(|gene| same_key(rest, gene)));
            found.map(|gene| Self::Gene(gene.to_owned())).ok_or_else(|| unknown("gene", rest, genes))
        } else {
            let tables = ["memory", "shown", "genes"]
                .map(|table| format!("{table}.{}", if rest.is_empty() { "NAME" } else { rest }));
            Err(unknown("field", name, PLAIN.iter().map(|&(name, _)| name).chain(tables.iter().map(String::as_str))))
        }
    }

    /// A name in a table can only be guessed at, from the words of the scripts.
    pub fn doubt(&self, scenario: &Scenario) -> Option<String> {
        let (Self::Memory(keys) | Self::Shown(keys)) = self else { return None };
        let key = keys.split('.').next().filter(|key| !key.is_empty())?;
        let scripts = scenario.files.texts.iter().filter(|(name, _)| is_script_name(name));
        let words = scripts.flat_map(|(_, text)| text.split(|mark: char| !mark.is_alphanumeric() && mark != '_'));
        let words: std::collections::BTreeSet<&str> = words.collect();
        let meant = closest(key, words.iter().copied()).filter(|_| !words.contains(key))?;
        Some(format!("no script mentions {}; did you mean {}?", quoted(key), quoted(meant)))
    }

    /// Null where the organism has none.
    pub fn read(&self, organism: &Organism) -> Json {
        let found = match self {
            Self::Plain(read) => return read(organism),
            Self::Gene(name) => return json!(organism.gene(name)),
            Self::Memory(keys) => organism.component::<Memory>().and_then(|memory| inside(&memory.0, keys)),
            Self::Shown(keys) => organism.component::<Shown>().and_then(|shown| inside(&shown.0, keys)),
        };
        found.unwrap_or_default()
    }
}

fn inside(table: &Table, keys: &str) -> Option<Json> {
    let (first, rest) = keys.split_once('.').filter(|_| table.get(keys).is_none()).unwrap_or((keys, ""));
    if first.is_empty() {
        return Some(table.to_json());
    }
    match table.get(first).or_else(|| table.list().nth(first.parse::<usize>().ok()?.checked_sub(1)?))? {
        Value::Table(inner) => inside(inner, rest),
        plain => rest.is_empty().then(|| json!(plain)),
    }
}
