//! Updating the references to a species or a field that is renamed or removed.

use std::ops::Range;

use serde_json::json;

use super::KeyPath;
use super::attributes::Reference;
use super::limits::MAX_SCRIPT_BYTES;
use super::luau_tokens::{tokens, unquoted};
use super::references::retain_references;
use super::spec::Spec;
use crate::organism::is_script_name;
use crate::words::{find_name, same_key};

/// The name that is changing, with all the species' and fields' names, which loose matching needs.
pub(super) struct RenameTarget<'a> {
    own: &'a str,
    all: Vec<&'a str>,
}

impl<'a> RenameTarget<'a> {
    pub fn new(own: &'a str, spec: &'a Spec) -> Self {
        Self { own, all: spec.species.keys().chain(spec.fields.keys()).map(String::as_str).collect() }
    }

    fn meant_by(&self, text: &str) -> Option<&str> {
        find_name(text, self.all.iter().copied()).map(|at| self.all[at])
    }

    /// Its range in a measure like `fox.energy.sum` that begins at `start`.
    fn in_measure(&self, text: &str, start: usize) -> Option<Range<usize>> {
        // A name may hold dots, so the longest comes first.
        let ends = [text.len()].into_iter().chain(text.rmatch_indices('.').map(|(at, _)| at));
        let (end, owner) =
            ends.filter(|&end| end > start).find_map(|end| Some((end, self.meant_by(&text[start..end])?)))?;
        (owner == self.own).then_some(start..end)
    }

    /// The same in a path like `species.fox.speed`.
    fn in_path(&self, text: &str) -> Option<Range<usize>> {
        let (top, _) = text.split_once('.').filter(|(top, _)| same_key(top, "species") || same_key(top, "fields"))?;
        self.in_measure(text, top.len() + 1)
    }

    /// The same in text that a script may use as a name, a measure or a path.
    pub fn in_text(&self, text: &str) -> Option<Range<usize>> {
        self.in_path(text).or_else(|| self.in_measure(text, 0)).filter(|_| !is_script_name(text))
    }

    /// Each string literal that contains it: the literal's range, and its replacement with `to` as the name.
    pub fn in_script(&self, script: &str, to: &str) -> Vec<(Range<usize>, String)> {
        let tokens = if script.len() <= MAX_SCRIPT_BYTES { tokens(script) } else { Vec::new() };
        let renamed = |(at, token): (usize, &str)| {
            let mut text = unquoted(token)?.to_owned();
            text.replace_range(self.in_text(&text)?, to);
            let quote = if token.starts_with('\'') { "'" } else { "\"" };
            let escaped = text.replace('\\', "\\\\").replace(quote, &format!("\\{quote}"));
            Some((at..at + token.len(), format!("{quote}{escaped}{quote}")))
        };
        tokens.into_iter().filter_map(renamed).collect()
    }

    /// Renames it in a script's strings.
    pub fn rename_in_script(&self, script: &str, to: &str) -> String {
        let mut renamed = script.to_owned();
        self.in_script(script, to).into_iter().rev().for_each(|(place, text)| renamed.replace_range(place, &text));
        renamed
    }

    /// Renames it in every key that refers to it, and with `in_mentions` in params and memories too.
    /// With no new name, those references are removed.
    pub fn rename_in_spec(&self, spec: &Spec, to: Option<&str>, in_mentions: bool) -> Spec {
        let mut json = json!(spec);
        // A file of organisms is not rewritten, so the scenario lists them itself.
        if spec.organisms.iter().any(|organism| organism.species == self.own) {
            json["organisms"] = json!(*spec.organisms);
        }
        let removals = retain_references(&mut json, |refers, text, _| {
            let found = match refers {
                Reference::Species | Reference::SpeciesOrField => {
                    (self.meant_by(text) == Some(self.own)).then_some(0..text.len())
                }
                Reference::Measure => self.in_measure(text, 0),
                Reference::Setting => self.in_path(text),
                Reference::Unknown => self.in_text(text).filter(|_| in_mentions),
                Reference::File => None,
            };
            found.is_none_or(|range| to.map(|to| text.replace_range(range, to)).is_some())
        });
        let mut renamed: Spec = serde_json::from_value(json).expect("an object is removed with its required keys");
        removals.iter().for_each(|(path, kept)| renumber_controls(&mut renamed, path, kept));
        for (new, old) in renamed.species.values_mut().zip(spec.species.values()) {
            (new.from, new.inherited) = (old.from.clone(), old.inherited.clone());
        }
        renamed
    }
}

/// Renumbers the controls that point at `kept` entries of the list at `path`, and removes the others under `path`.
pub(super) fn renumber_controls(spec: &mut Spec, path: &KeyPath, kept: &[bool]) {
    let (path, depth) = (path.0.join("."), path.0.join(".").split('.').count());
    spec.controls.retain_mut(|control| {
        let mut keys = Vec::from_iter(control.path.split('.').map(str::to_owned));
        if keys.len() < depth || !keys.iter().zip(path.split('.')).all(|(key, own)| same_key(key, own)) {
            return true;
        }
        let index = keys.get(depth).and_then(|index| index.trim().parse().ok());
        let Some(index) = index.filter(|&index: &usize| kept.get(index) == Some(&true)) else { return false };
        keys[depth] = kept[..index].iter().filter(|&&is_kept| is_kept).count().to_string();
        control.path = keys.join(".");
        true
    });
}
