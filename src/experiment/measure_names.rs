//! The measure names that a scenario can record, found statically in order to catch misspellings.

use std::collections::BTreeSet;

use crate::tooling::{is_script_name, luau_tokens};
use crate::words::{closest, find_name, quoted, unknown};
use crate::{Behaviours, Scenario};

const KEYWORDS: [&str; 12] =
    ["and", "do", "else", "end", "for", "function", "if", "in", "local", "not", "return", "then"];

/// A species' name, or `None` for the world.
type Owner = Option<String>;

#[derive(Default)]
pub(crate) struct MeasureNames {
    /// Built-in measures, species' names, and string literals in `record` and `count` calls.
    certain: BTreeSet<String>,
    species: BTreeSet<String>,
    /// Owners that may record other names: their script computes one, or is in Rust.
    open: BTreeSet<Owner>,
    /// Candidates from scripts' other strings, and from open owners' identifiers and params.
    guessed: BTreeSet<String>,
    read: BTreeSet<(Owner, String)>,
}

impl MeasureNames {
    pub fn of(scenario: &Scenario, behaviours: &Behaviours) -> Self {
        let mut names = Self::default();
        names.add(scenario, behaviours);
        names
    }

    pub fn add(&mut self, scenario: &Scenario, behaviours: &Behaviours) {
        self.certain.extend(scenario.fields.iter().map(|field| format!("{}.sum", field.name)));
        let assignable: Vec<&str> = scenario.assignable_scripts().collect();
        for species in scenario.species.iter() {
            let genes = species.genes.iter().flat_map(|gene| ["mean", "sd"].map(|of| format!(".{}.{of}", gene.name)));
            let endings =
                genes.chain([String::new()]).chain(species.has_life_cycle().then(|| ".energy.sum".to_owned()));
            self.certain.extend(endings.map(|ending| format!("{}{ending}", species.name)));
            self.species.insert(species.name.clone());
            let scripts = assignable.iter().copied().chain([species.behaviour.as_str()]);
            for behaviour in
                scripts.filter(|behaviour| !species.behaviour.is_empty() && !behaviours.is_built_in(behaviour))
            {
                self.read_behaviour(Some(species.name.clone()), behaviour, scenario);
            }
        }
        for script in scenario.spec.world_script().into_iter().chain(assignable) {
            self.read_behaviour(None, script, scenario);
        }
    }

    fn read_behaviour(&mut self, owner: Owner, behaviour: &str, scenario: &Scenario) {
        if !self.read.insert((owner.clone(), behaviour.to_owned())) {
            return;
        }
        let Some(bundle) = scenario.files.bundle(behaviour).filter(|_| is_script_name(behaviour)) else {
            self.open.insert(owner);
            return;
        };
        let words: Vec<&str> = bundle.files.iter().flat_map(|file| luau_tokens::words(&file.text)).collect();
        let mut is_open = false;
        for (call, name) in calls(&words) {
            self.certain.extend(name.into_iter().flat_map(|name| full_names(&owner, call, name)));
            is_open |= name.is_none() && (owner.is_some() || call == "record");
        }
        // Methods can be called indirectly, so any string may name a measure.
        let named: BTreeSet<&str> = calls(&words).filter_map(|(_, name)| name).collect();
        let texts = words.iter().filter_map(|word| in_quotes(word)).filter(|text| !named.contains(text));
        self.guessed
            .extend(texts.flat_map(|name| ["record", "count"].map(|call| full_names(&owner, call, name))).flatten());
        if is_open {
            let params = scenario.species.iter().map(|species| &species.params).chain([&scenario.spec.params]);
            let params = serde_json::json!(Vec::from_iter(params)).to_string();
            let names =
                words.iter().filter(|word| !KEYWORDS.contains(word)).map(|&word| in_quotes(word).unwrap_or(word));
            let names = names.chain(params.split('"')).filter(|name| name.starts_with(char::is_alphabetic));
            self.guessed.extend(
                names.flat_map(|name| ["record", "count"].map(|call| full_names(&owner, call, name))).flatten(),
            );
            self.open.insert(owner);
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.certain.contains(name)
    }

    /// The canonical name, with a hint if it may be misspelt, or an error if it certainly is.
    pub fn check(&self, name: &str) -> Result<(String, Option<String>), String> {
        let (name, certain) = (name.trim(), self.certain.iter().map(String::as_str));
        if let Some(found) = find_name(name, certain.clone()).and_then(|at| certain.clone().nth(at)) {
            return Ok((found.to_owned(), None));
        }
        let summed = self.certain.get(&format!("{name}.sum")).map(String::as_str);
        let owners = || name.match_indices('.').map(|(at, _)| &name[..at]);
        let is_the_worlds = !owners().any(|owner| self.species.contains(owner));
        let may_be_taken = owners().any(|owner| self.open.contains(&Some(owner.to_owned())))
            || (is_the_worlds && self.open.contains(&None));
        let guesses = self.guessed.iter().map(String::as_str);
        let meant = || summed.or_else(|| closest(name, certain.clone().chain(guesses.clone())));
        if may_be_taken || self.guessed.contains(name) {
            let hint = meant().filter(|_| !self.guessed.contains(name)).map(|meant| {
                format!("no script seems to take the measure {}; did you mean {}?", quoted(name), quoted(meant))
            });
            return Ok((name.to_owned(), hint));
        }
        Err(match meant() {
            Some(meant) => format!("unknown measure {}; did you mean {}?", quoted(name), quoted(meant)),
            None => unknown("measure", name, certain),
        })
    }

    /// Warnings about unknown measures in the scenario's `charts`.
    pub fn chart_warnings(scenario: &Scenario, behaviours: &Behaviours) -> Vec<String> {
        if scenario.spec.charts.is_empty() {
            return Vec::new();
        }
        let (names, mut hints) = (Self::of(scenario, behaviours), Vec::new());
        for (title, chart) in &scenario.spec.charts {
            for name in chart.measures().iter().map(String::as_str).chain(chart.against()) {
                let hint = match names.check(name) {
                    Ok((proper, _)) if proper != name => Some(format!("write {} as {}", quoted(name), quoted(&proper))),
                    checked => checked.map_or_else(Some, |(_, hint)| hint),
                };
                hints.extend(hint.map(|hint| format!("the chart {}: {hint}", quoted(title))));
            }
        }
        hints
    }
}

/// Each use of `record` or `count`, with its name argument if that is a literal.
fn calls<'a>(words: &[&'a str]) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
    (0..words.len()).filter_map(|at| match words[at..] {
        [":", call @ ("record" | "count"), "(", name, "," | ")", ..] | [":", call @ ("record" | "count"), name, ..] => {
            Some((call, in_quotes(name)))
        }
        [".", call @ "record", ..] | [".", call @ "count", "(" | ",", ..] => Some((call, None)),
        _ => None,
    })
}

fn in_quotes(word: &str) -> Option<&str> {
    let quotes = ['"', '\'', '`'];
    word.strip_prefix(quotes)?.strip_suffix(quotes).filter(|text| !text.contains('\\'))
}

fn full_names(owner: &Owner, call: &str, name: &str) -> Vec<String> {
    match (owner, call) {
        (Some(species), "record") => vec![format!("{species}.{name}.sum"), format!("{species}.{name}.mean")],
        (Some(species), _) => vec![format!("{species}.{name}")],
        (None, "record") => vec![name.to_owned()],
        (None, _) => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(scenario: &str, name: &str) -> Result<(String, Option<String>), String> {
        MeasureNames::of(&Scenario::built_in(scenario).unwrap(), &Behaviours::new()).check(name)
    }

    #[test]
    fn a_slip_is_an_error_where_every_name_is_written_out() {
        assert_eq!(check("ducks", "Duck.West.Mean"), Ok(("duck.west.mean".to_owned(), None)));
        for (scenario, slip, meant) in [
            ("ducks", "duck.wset.mean", "duck.west.mean"),
            ("ducks", "duck.west", "duck.west.sum"),
            ("ducks", "predictd", "predicted"),
            ("meadow", "rabit", "rabbit"),
            ("epidemic", "persn.sick.sum", "person.sick.sum"),
        ] {
            assert!(check(scenario, slip).unwrap_err().ends_with(&format!("did you mean \"{meant}\"?")), "{slip}");
        }
    }

    #[test]
    fn a_slip_is_only_a_doubt_where_a_script_works_names_out() {
        assert_eq!(check("epidemic", "person.immune.sum").unwrap().1, None);
        assert!(check("epidemic", "person.imune.sum").unwrap().1.unwrap().contains("\"person.immune.sum\""));
        let own = Behaviours::new().with("grazer", |_: &crate::Senses, _: &mut crate::Table| crate::Intent::new());
        assert!(MeasureNames::of(&Scenario::built_in("meadow").unwrap(), &own).check("rabbit.naps").is_ok());
    }

    #[test]
    fn no_built_in_chart_is_in_doubt() {
        for name in Scenario::built_in_names() {
            let hints = MeasureNames::chart_warnings(&Scenario::built_in(name).unwrap(), &Behaviours::new());
            assert!(hints.is_empty(), "{name}: {hints:?}");
        }
    }
}
