//! What the dotted paths of a scenario lead to, for those who must know before they have a value to set.

use std::sync::Arc;

use serde_json::Value;

use super::new_params::check_is_read;
use super::param_types::replaced_shape;
use super::problem::Problems;
use super::setting;
use super::shape::{SCENARIO, Shape};
use super::validated::Scenario;
use crate::words::{plain_key, quoted};

/// Keys that change no history. A heading such as "Trial name" holds one only by chance.
const LABELS: [&str; 4] = ["name", "description", "version", "view"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holds {
    Number,
    WholeNumber,
    Flag,
    /// A param that has no value yet, and so may take any.
    Nothing,
    Other,
}

pub(crate) struct Places {
    scenario: Scenario,
    json: Value,
}

impl Places {
    pub fn of(scenario: &Scenario) -> Self {
        Self { scenario: scenario.clone(), json: serde_json::json!(scenario.spec) }
    }

    /// The path in its proper spelling and what stands there, or why there is no such place.
    pub fn find(&mut self, dotted: &str) -> Result<(String, Holds), String> {
        let (path, shape, _) = setting::find(&mut self.json, dotted).map_err(|(_, cause)| cause)?;
        let replaced = matches!(shape, Shape::Any).then(|| replaced_shape(&self.json, &path.0)).flatten();
        let holds = match replaced.as_ref().unwrap_or(shape) {
            Shape::Number { whole: true, .. } => Holds::WholeNumber,
            Shape::Number { .. } | Shape::NumberOr { .. } => Holds::Number,
            Shape::Flag => Holds::Flag,
            Shape::Any => Holds::Nothing,
            _ => Holds::Other,
        };
        Ok((path.0.join("."), holds))
    }

    /// An error if `dotted` leads to a param that nothing would read.
    pub fn check_is_read(&mut self, dotted: &str) -> Result<(), String> {
        let (path, ..) = setting::find(&mut self.json, dotted).map_err(|(_, cause)| cause)?;
        check_is_read(&path.0, &self.scenario.spec, &self.scenario.spec, &self.scenario.files)
    }

    /// Whether it is a key that changes no history.
    pub fn is_a_label(word: &str) -> bool {
        LABELS.contains(&plain_key(word).as_str())
    }

    /// A path whose last key is `word`, or is one letter from it.
    pub fn resembling(&mut self, word: &str) -> Option<String> {
        let spec = Arc::clone(&self.scenario.spec);
        let species = spec.species.keys().flat_map(|own| [format!("species.{own}."), format!("species.{own}.params.")]);
        let fields = spec.fields.keys().map(|field| format!("fields.{field}."));
        let mut starts = ["params.", "rules.", "world.", ""].map(String::from).into_iter().chain(species).chain(fields);
        let sections = [("species", Vec::from_iter(spec.species.keys())), ("fields", spec.fields.keys().collect())];
        let owner = sections.iter().find_map(|(section, names)| {
            Some(format!("{section}.{}.KEY", names.iter().find(|name| is_like(word, name))?))
        });
        owner.or_else(|| {
            starts.find_map(|start| {
                let keys = self.keys_of(start.trim_end_matches('.'));
                // The top keys other than the seed are everyday words, as in "Field notes".
                let key = keys
                    .iter()
                    .find(|key| is_like(word, key) && (!start.is_empty() || *key == "seed") && !Self::is_a_label(key));
                let is_in_a_script =
                    start.ends_with("params.") && self.check_is_read(&format!("{start}{word}")).is_ok();
                Some(start + key.map(String::as_str).or(is_in_a_script.then_some(word))?)
            })
        })
    }

    fn keys_of(&mut self, dotted: &str) -> Vec<String> {
        let found = setting::find(&mut self.json, dotted).ok().map(|(path, shape, _)| (path.0, shape));
        let spec = &self.scenario.spec;
        // Looking for a path adds it to the JSON, so the names of params are taken from the scenario.
        match if dotted.is_empty() { Some((Vec::new(), &*SCENARIO)) } else { found } {
            Some((_, Shape::Object { fields, .. })) => fields.iter().map(|(key, _)| key.clone()).collect(),
            Some((path, _)) => {
                let own = path.get(1).and_then(|name| spec.species.get(name));
                own.map_or(&spec.params, |species| &species.params).keys().cloned().collect()
            }
            None => Vec::new(),
        }
    }

    /// A param with no value in the scenario has no type to keep, so the `values` that it is to take must agree on one.
    pub fn check_one_type(&mut self, dotted: &str, values: &[String]) -> Result<(), String> {
        if !matches!(self.find(dotted), Ok((_, Holds::Nothing))) {
            return Ok(());
        }
        let mut first = None;
        for text in values {
            let mut json = self.json.clone();
            setting::apply(&mut json, dotted, text, &mut Problems::default());
            let Some(value) = setting::find(&mut json, dotted).ok().map(|it| it.2).filter(|it| !it.is_null()) else {
                continue;
            };
            let (kind, other) = *first.get_or_insert((std::mem::discriminant(value), text));
            if kind != std::mem::discriminant(value) {
                return Err(format!("{} and {} are of different types", quoted(other), quoted(text)));
            }
        }
        Ok(())
    }
}

/// Short words differ by one letter too often for that to mean a slip.
fn is_like(word: &str, key: &str) -> bool {
    let (word, key) = (plain_key(word), plain_key(key));
    word == key || ((5..60).contains(&word.len()) && strsim::osa_distance(&word, &key) == 1)
}
