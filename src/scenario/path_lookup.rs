//! Looking up the type and value at a dotted path, for sweeps and for the window's controls.

use std::sync::Arc;

use serde_json::{Value, json};

use super::new_params::check_is_read;
use super::param_types::replaced_shape;
use super::setting::{self, Target};
use super::{Problems, SCENARIO, Scenario, Shape};
use crate::ground::type_named;
use crate::words::{plain_key, quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ValueType {
    Number,
    WholeNumber,
    Flag,
    /// A param that has no value yet, and so may take any.
    Unset,
    Other,
}

pub(crate) struct PathLookup {
    scenario: Scenario,
    json: Value,
}

impl PathLookup {
    pub fn of(scenario: &Scenario) -> Self {
        Self { scenario: scenario.clone(), json: json!(scenario.spec) }
    }

    /// The path's canonical spelling and its type, or why it does not exist.
    pub fn find(&mut self, dotted: &str) -> Result<(String, ValueType), String> {
        let Target { path, shape, .. } = setting::find(&mut self.json, dotted).map_err(|(_, cause)| cause)?;
        let replaced = matches!(shape, Shape::Any).then(|| replaced_shape(&self.json, &path.0)).flatten();
        let value_type = match replaced.as_ref().unwrap_or(shape) {
            Shape::Number { whole: true, .. } => ValueType::WholeNumber,
            Shape::Number { .. } | Shape::NumberOr { .. } => ValueType::Number,
            Shape::Flag => ValueType::Flag,
            Shape::Any => ValueType::Unset,
            _ => ValueType::Other,
        };
        Ok((path.0.join("."), value_type))
    }

    /// The number or flag at `dotted`, written or by default. Null if there is none, as for a field without a `max`.
    pub fn value(&mut self, dotted: &str) -> Value {
        let Ok(Target { path, key, value, .. }) = setting::find(&mut self.json, dotted) else { return Value::Null };
        let values = [value.clone(), computed_default(&self.scenario, &path.0), json!(key.map(|key| &key.default))];
        values.into_iter().find(|value| value.is_number() || value.is_boolean()).unwrap_or_default()
    }

    /// An error if `dotted` leads to a param that nothing would read.
    pub fn check_is_read(&mut self, dotted: &str) -> Result<(), String> {
        let Target { path, .. } = setting::find(&mut self.json, dotted).map_err(|(_, cause)| cause)?;
        check_is_read(&path.0, &self.scenario.spec, &self.scenario.spec, &self.scenario.files)
    }

    /// Whether it is a key with no effect on a run. A heading such as "Trial name" contains such a word only by chance.
    pub fn is_cosmetic(word: &str) -> bool {
        SCENARIO.key(word).is_some_and(|key| key.attributes.cosmetic)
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
                // Top-level keys, except the seed, are everyday words that would match a heading like "Field notes".
                let key = keys
                    .iter()
                    .find(|key| is_like(word, key) && (!start.is_empty() || *key == "seed") && !Self::is_cosmetic(key));
                let is_in_a_script =
                    start.ends_with("params.") && self.check_is_read(&format!("{start}{word}")).is_ok();
                Some(start + key.map(String::as_str).or(is_in_a_script.then_some(word))?)
            })
        })
    }

    fn keys_of(&mut self, dotted: &str) -> Vec<String> {
        let found = setting::find(&mut self.json, dotted).ok().map(|target| (target.path.0, target.shape));
        let spec = &self.scenario.spec;
        // Looking for a path adds it to the JSON, so the names of params are taken from the scenario.
        match if dotted.is_empty() { Some((Vec::new(), &*SCENARIO)) } else { found } {
            Some((_, Shape::Object { keys, .. })) => keys.iter().map(|key| key.name.clone()).collect(),
            Some((path, _)) => {
                let own = path.get(1).and_then(|name| spec.species.get(name));
                own.map_or(&spec.params, |species| &species.params).keys().cloned().collect()
            }
            None => Vec::new(),
        }
    }

    /// A param with no value in the scenario has no type to keep, so the `values` that it is to take must agree on one.
    pub fn check_one_type(&mut self, dotted: &str, values: &[String]) -> Result<(), String> {
        if !matches!(self.find(dotted), Ok((_, ValueType::Unset))) {
            return Ok(());
        }
        let mut first = None;
        for text in values {
            let mut json = self.json.clone();
            setting::apply(&mut json, dotted, text, &mut Problems::default());
            let Some(value) = setting::find(&mut json, dotted).ok().map(|it| it.value).filter(|it| !it.is_null())
            else {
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

/// A default that depends on other keys, so that the schema cannot state it.
fn computed_default(scenario: &Scenario, path: &[String]) -> Value {
    let path: Vec<&str> = path.iter().map(String::as_str).collect();
    let species = |name: &str| scenario.species.iter().find(|species| species.name == name);
    let kind = |name: &str| type_named(&scenario.ground_types, name).ok().map(usize::from);
    match path[..] {
        ["species", name, "pace" | "fertility", of] => {
            json!(species(name).zip(kind(of)).map(|(species, at)| species.by_ground[at]))
        }
        ["species", name, "cost", of] => {
            json!(species(name).zip(kind(of)).map(|(species, at)| species.ground_costs[at]))
        }
        ["ground", "types", of, "pace"] => json!(kind(of).map(|at| scenario.ground_types[at].pace)),
        ["ground", "types", of, "fertility"] => json!(kind(of).map(|at| scenario.ground_types[at].fertility)),
        ["species", name, "brain", "mutation"] => {
            json!(species(name).and_then(|it| it.brain.as_ref()).map(|it| it.mutation))
        }
        ["species", name, "solid"] => json!(species(name).map(|species| species.is_solid)),
        ["species", name, key] => json!(species(name).map(|species| &species.numbers))[key].clone(),
        _ => Value::Null,
    }
}

/// Short words differ by one letter too often for that to mean a typo.
fn is_like(word: &str, key: &str) -> bool {
    let (word, key) = (plain_key(word), plain_key(key));
    word == key || ((5..60).contains(&word.len()) && strsim::osa_distance(&word, &key) == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_what_is_written_or_else_the_default() {
        let text = json!({ "world": { "width": 99, "height": 99 }, "params": { "beta": 0.5 },
            "fields": { "scent": {} }, "species": { "fox": { "kind": "carnivore", "count": 2 } } });
        let mut lookup = PathLookup::of(&Scenario::from_json(&text.to_string()).unwrap());
        let paths = "params.Beta seed species.fox.count species.fox.speed species.fox.solid fields.scent.most";
        assert_eq!(
            Value::from_iter(paths.split(' ').map(|path| lookup.value(path))),
            json!([0.5, 1, 2, 2.35, true, null])
        );
    }
}
