//! What `--fields` can add to each organism of a trace.

use serde_json::{Value as Json, json};

use crate::tooling::is_script_name;
use crate::words::{closest, find_name, quoted, same_key, unknown};
use crate::{Kind, Organism, Scenario, Table, Value};

type ReadField = fn(&Organism) -> Json;

/// Named as in scripts.
const PLAIN: [(&str, ReadField); 14] = [
    ("kind", |it| json!(it.kind())),
    ("energy", |it| json!(it.energy())),
    ("health", |it| json!(it.health())),
    ("age", |it| json!(it.age())),
    ("velocity", |it| json!(it.velocity())),
    ("speed", |it| json!(it.speed())),
    ("sight", |it| json!(it.sight())),
    ("strength", |it| json!(it.strength())),
    ("camouflage", |it| json!(it.camouflage())),
    ("parent", |it| json!(it.parent())),
    ("parents", |it| json!(it.parents())),
    ("generation", |it| json!(it.generation())),
    ("founder", |it| json!(it.founder())),
    ("weights", |it| json!(it.weights())),
];

pub(super) enum TraceField {
    Plain(ReadField),
    Genes,
    Gene(String),
    /// A dotted path, which is empty for the whole table.
    Memory(String),
    Shown(String),
}

impl TraceField {
    pub fn named(name: &str, scenario: &Scenario) -> Result<Self, String> {
        let (first, rest) = name.split_once('.').unwrap_or((name, ""));
        if let Some(at) = find_name(name, PLAIN.iter().map(|&(name, _)| name)) {
            Ok(Self::Plain(PLAIN[at].1))
        } else if same_key(name, "genes") {
            Ok(Self::Genes)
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
            Err(unknown(
                "field",
                name,
                PLAIN.iter().map(|&(name, _)| name).chain(["genes"]).chain(tables.iter().map(String::as_str)),
            ))
        }
    }

    /// Suggests a spelling if no script mentions the key.
    pub fn hint(&self, scenario: &Scenario) -> Option<String> {
        let (Self::Memory(keys) | Self::Shown(keys)) = self else { return None };
        let key = keys.split('.').next().filter(|key| !key.is_empty())?;
        let scripts = scenario.files.texts.iter().filter(|(name, _)| is_script_name(name));
        let words = scripts.flat_map(|(_, text)| text.split(|mark: char| !mark.is_alphanumeric() && mark != '_'));
        let words: std::collections::BTreeSet<&str> = words.collect();
        let meant = closest(key, words.iter().copied()).filter(|_| !words.contains(key))?;
        Some(format!("no script mentions {}; did you mean {}?", quoted(key), quoted(meant)))
    }

    /// Null where the organism has none.
    pub fn read(&self, organism: &Organism, scenario: &Scenario) -> Json {
        let genes = scenario.species[organism.species_index()].genes.iter();
        let found = match self {
            Self::Plain(read) => Some(read(organism)),
            Self::Genes => Some(genes.map(|gene| (&gene.name, json!(organism.gene(&gene.name)))).collect()),
            Self::Gene(name) => Some(json!(organism.gene(name))),
            Self::Memory(_) if organism.kind() == Kind::Plant => None,
            Self::Memory(keys) => organism.with_memory(|memory| inside(memory, keys)),
            Self::Shown(keys) => Some(organism.shown()).filter(|it| !it.is_empty()).and_then(|it| inside(&it, keys)),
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
