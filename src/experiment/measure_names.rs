//! The measures that a scenario can take, as far as they can be known before it runs. They serve only to catch
//! a misspelt name.

use std::collections::BTreeSet;

use crate::tooling::{is_script_name, luau_tokens};
use crate::words::{closest, find_name, quoted, unknown};
use crate::{Behaviours, Scenario};

const KEYWORDS: [&str; 12] =
    ["and", "do", "else", "end", "for", "function", "if", "in", "local", "not", "return", "then"];

/// Whose measures: a species', or with no name the world's.
type Owner = Option<String>;

#[derive(Default)]
pub(crate) struct MeasureNames {
    /// The engine's, each species' own name, and those that scripts write out in their calls.
    certain: BTreeSet<String>,
    /// Those who may take others: their script works a name out, or is written in Rust.
    open: BTreeSet<Owner>,
    /// What any script's other texts would make, and the words and params of such a script.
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
            let endings = genes.chain([String::new(), ".energy.sum".to_owned()]);
            self.certain.extend(endings.map(|ending| format!("{}{ending}", species.name)));
            let scripts = assignable.iter().copied().chain([species.behaviour.as_str()]);
            for mind in scripts.filter(|mind| !species.is_plant() && !behaviours.is_built_in(mind)) {
                self.read_mind(Some(species.name.clone()), mind, scenario);
            }
        }
        for script in scenario.spec.world_script().into_iter().chain(assignable) {
            self.read_mind(None, script, scenario);
        }
    }

    fn read_mind(&mut self, owner: Owner, mind: &str, scenario: &Scenario) {
        if !self.read.insert((owner.clone(), mind.to_owned())) {
            return;
        }
        let Some(bundle) = scenario.files.bundle(mind).filter(|_| is_script_name(mind)) else {
            self.open.insert(owner);
            return;
        };
        let words: Vec<&str> = bundle.files.iter().flat_map(|file| luau_tokens::words(&file.text)).collect();
        let mut is_open = false;
        for (call, name) in calls(&words) {
            self.certain.extend(name.into_iter().flat_map(|name| full_names(&owner, call, name)));
            is_open |= name.is_none() && (owner.is_some() || call == "record");
        }
        // A method may be called under a name that is worked out, so any other text may name a measure too.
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

    /// The name in its proper spelling, with a warning if it looks like a slip. An error if it certainly is one.
    pub fn check(&self, name: &str) -> Result<(String, Option<String>), String> {
        let (name, certain) = (name.trim(), self.certain.iter().map(String::as_str));
        if let Some(found) = find_name(name, certain.clone()).and_then(|at| certain.clone().nth(at)) {
            return Ok((found.to_owned(), None));
        }
        let summed = self.certain.get(&format!("{name}.sum")).map(String::as_str);
        let owners = || name.match_indices('.').map(|(at, _)| &name[..at]);
        let is_the_worlds = !owners().any(|owner| self.certain.contains(&format!("{owner}.energy.sum")));
        let may_be_taken = owners().any(|owner| self.open.contains(&Some(owner.to_owned())))
            || (is_the_worlds && self.open.contains(&None));
        let guesses = self.guessed.iter().map(String::as_str);
        let meant = || summed.or_else(|| closest(name, certain.clone().chain(guesses.clone())));
        if may_be_taken || self.guessed.contains(name) {
            let doubt = meant().filter(|_| !self.guessed.contains(name)).map(|meant| {
                format!("no script seems to take the measure {}; did you mean {}?", quoted(name), quoted(meant))
            });
            return Ok((name.to_owned(), doubt));
        }
        Err(match meant() {
            Some(meant) => format!("unknown measure {}; did you mean {}?", quoted(name), quoted(meant)),
            None => unknown("measure", name, certain),
        })
    }

    /// What is amiss with the measures that a scenario's own `charts` name. No run need stop for it.
    pub fn doubts_about_charts(scenario: &Scenario, behaviours: &Behaviours) -> Vec<String> {
        if scenario.spec.charts.is_empty() {
            return Vec::new();
        }
        let (names, mut doubts) = (Self::of(scenario, behaviours), Vec::new());
        for (title, chart) in &scenario.spec.charts {
            for name in chart.measures().iter().map(String::as_str).chain(chart.against()) {
                let doubt = match names.check(name) {
                    Ok((proper, _)) if proper != name => Some(format!("write {} as {}", quoted(name), quoted(&proper))),
                    checked => checked.map_or_else(Some, |(_, doubt)| doubt),
                };
                doubts.extend(doubt.map(|doubt| format!("the chart {}: {doubt}", quoted(title))));
            }
        }
        doubts
    }
}

/// Each use of `record` or `count`, with the name that it is given if that is written out.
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
            let doubts = MeasureNames::doubts_about_charts(&Scenario::built_in(name).unwrap(), &Behaviours::new());
            assert!(doubts.is_empty(), "{name}: {doubts:?}");
        }
    }
}
