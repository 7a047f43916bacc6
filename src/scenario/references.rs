//! The one walk over every text in a scenario that refers to something, and the checks that keys' attributes imply.

use serde::Deserialize;
use serde_json::Value;

use super::attributes::Reference;
use super::limits::MAX_SPECIES;
use super::{Key, KeyPath, Problems, SCENARIO, Shape, key_path};
use crate::field::MAX_FIELDS;
use crate::organism::Kind;
use crate::words::{find_name, unknown};

/// The path of a list that lost entries, with a flag for whether each was kept. A removed key has no flags.
pub(super) type Removal = (KeyPath, Vec<bool>);

/// Calls `visit` on each reference. Where it returns false, the text is removed, and so is whatever needs that text.
pub(super) fn retain_references(
    scenario: &mut Value,
    visit: impl FnMut(Reference, &mut String, &KeyPath) -> bool,
) -> Vec<Removal> {
    let mut walk = Walk { visit, path: KeyPath::default(), removals: Vec::new() };
    walk.value(scenario, &SCENARIO, None);
    walk.removals
}

struct Walk<Visit> {
    visit: Visit,
    path: KeyPath,
    removals: Vec<Removal>,
}

impl<Visit: FnMut(Reference, &mut String, &KeyPath) -> bool> Walk<Visit> {
    fn inside(&mut self, key: impl ToString, value: &mut Value, shape: &Shape, refers: Option<Reference>) -> bool {
        if value.is_number() || (refers.is_none() && !shape.may_refer()) {
            return true;
        }
        self.path.0.push(key.to_string());
        let is_kept = self.value(value, shape, refers);
        self.path.0.pop();
        is_kept
    }

    /// False if it must be removed, or is a list that has lost its last entry.
    fn value(&mut self, value: &mut Value, shape: &Shape, refers: Option<Reference>) -> bool {
        match (shape, value) {
            (Shape::ListOr { list, .. }, value @ Value::Array(_)) => self.value(value, list, refers),
            (Shape::ListOr { object: other, .. } | Shape::NumberOr { other, .. }, value) => {
                self.value(value, other, refers)
            }
            (Shape::Any, Value::String(text)) => (self.visit)(Reference::Unknown, text, &self.path),
            (_, Value::String(text)) => refers.is_none_or(|refers| (self.visit)(refers, text, &self.path)),
            (_, Value::Array(list)) => {
                let mut kept = Vec::new();
                list.retain_mut(|entry| {
                    kept.push(self.inside(kept.len(), entry, shape.entry(), refers));
                    kept[kept.len() - 1]
                });
                let has_lost = kept.len() > list.len();
                self.removals.extend(has_lost.then(|| (self.path.clone(), kept)));
                !(has_lost && list.is_empty())
            }
            (Shape::Object { keys, min_keys }, Value::Object(object)) => {
                let (earlier, mut is_whole) = (self.removals.len(), true);
                object.retain(|name, value| match keys.iter().find(|key| key.name == *name) {
                    Some(key) if !self.inside(name, value, &key.shape, key.attributes.refers) => {
                        is_whole &= !key.is_required && !key.attributes.essential;
                        self.removals.push((self.path.join(name), Vec::new()));
                        // An empty list need not mean the same as no list.
                        value.is_array()
                    }
                    _ => true,
                });
                let is_kept = self.removals.len() == earlier || (is_whole && object.len() >= *min_keys);
                self.removals.truncate(if is_kept { usize::MAX } else { earlier });
                is_kept
            }
            (_, Value::Object(entries)) => {
                entries.retain(|name, entry| self.inside(name, entry, shape.entry(), refers));
                true
            }
            _ => true,
        }
    }
}

/// Reports each key that its owner's kind does not have, and each reference to an unknown species or field.
pub(super) fn check(scenario: &mut Value, problems: &mut Problems) {
    let entries = |top: &str| scenario[top].as_object().into_iter().flatten();
    let kinds = Vec::from_iter(entries("species").map(|(_, species)| Kind::deserialize(&species["kind"]).ok()));
    let names = Vec::from_iter(entries("species").chain(entries("fields")).map(|(name, _)| name.clone()));
    if names.len() > MAX_SPECIES + MAX_FIELDS {
        // That is reported later, and searching so many names would be slow.
        return;
    }
    let (all, species) = (names.iter().map(String::as_str), names[..kinds.len()].iter().map(String::as_str));
    let [species_keys, organism_keys] = ["species", "organisms"].map(|top| SCENARIO.keys_under(top));
    for ((name, given), &kind) in entries("species").zip(&kinds) {
        check_kind(given, species_keys, kind, || key_path!("species", name), problems);
    }
    for (index, given) in scenario["organisms"].as_array().into_iter().flatten().enumerate() {
        let kind = given["species"].as_str().and_then(|name| kinds[find_name(name, species.clone())?]);
        check_kind(given, organism_keys, kind, || key_path!("organisms", index), problems);
    }
    retain_references(scenario, |refers, name, path| {
        let (what, known) = match refers {
            Reference::SpeciesOrField if names.len() > kinds.len() => ("species or field", &all),
            Reference::Species | Reference::SpeciesOrField => ("species", &species),
            _ => return true,
        };
        if !problems.is_full() && find_name(name, known.clone()).is_none() {
            problems.add_at(path, None, || unknown(what, name, known.clone()));
        }
        true
    });
}

fn check_kind(given: &Value, keys: &[Key], kind: Option<Kind>, path: impl Fn() -> KeyPath, problems: &mut Problems) {
    let Some(kind) = kind else { return };
    for key in keys.iter().filter(|key| !key.applies_to(kind)) {
        let value = &given[&key.name];
        let is_empty_map = matches!(key.shape, Shape::Named(_)) && value.as_object().is_some_and(|map| map.is_empty());
        if !value.is_null() && !is_empty_map {
            problems.add_at(&path().join(&key.name), None, || {
                let article = if kind == Kind::Agent { "an" } else { "a" };
                format!("this does not apply to {article} {}", kind.name())
            });
        }
    }
}
