//! Following a species or a field that is renamed or removed, through all that names it.

use std::ops::Range;

use serde_json::Value;

use super::Scenario;
use super::model_spec::ChartSpec;
use super::spec::Spec;
use crate::organism::is_script_name;
use crate::words::{find_name, same_key};

/// A name among those of a scenario's species and fields.
pub(super) struct Name<'a> {
    own: &'a str,
    all: Vec<&'a str>,
}

impl<'a> Name<'a> {
    pub fn new(own: &'a str, scenario: &'a Scenario) -> Self {
        Self { own, all: scenario.spec.species.keys().chain(scenario.spec.fields.keys()).map(String::as_str).collect() }
    }

    fn meant_by(&self, text: &str) -> Option<&str> {
        find_name(text, self.all.iter().copied()).map(|at| self.all[at])
    }

    /// Where it stands in a measure like `fox.energy.sum` that begins at `start`.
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
    fn in_text(&self, text: &str) -> Option<Range<usize>> {
        self.in_path(text).or_else(|| self.in_measure(text, 0)).filter(|_| !is_script_name(text))
    }

    /// Each string of a script that holds it: where that is, with its quotes, and its text with `to` for the name.
    fn in_script(&self, script: &str, to: &str) -> Vec<(Range<usize>, String)> {
        let tokens = match script {
            script if script.len() <= super::limits::MAX_SCRIPT_BYTES => super::luau_tokens::tokens(script),
            _ => Vec::new(),
        };
        let renamed = |(at, token): (usize, &str)| {
            let quotes = [("\"", "\""), ("'", "'"), ("`", "`"), ("[[", "]]")].into_iter();
            let mut texts = quotes.filter_map(|(open, close)| token.strip_prefix(open)?.strip_suffix(close));
            let mut text = texts.next()?.to_owned();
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

    /// Renames it in text among the `params`, and among the memories that listed animals start with.
    pub fn rename_in_values(&self, spec: &mut Spec, to: &str) {
        let of_species = spec.species.values_mut().map(|species| &mut species.params);
        let memories = spec.organisms.iter_mut().map(|organism| &mut organism.memory);
        let tables = of_species.chain(memories).chain([&mut spec.params]);
        let mut values = Vec::from_iter(tables.flat_map(|table| table.values_mut()));
        while let Some(value) = values.pop() {
            match value {
                Value::String(text) => self.in_text(text).into_iter().for_each(|place| text.replace_range(place, to)),
                Value::Array(list) => values.extend(list),
                Value::Object(table) => values.extend(table.values_mut()),
                _ => {}
            }
        }
    }

    /// Renames it in every key that refers to a species or a field. With no new name, whatever has the old one goes.
    pub fn rename_in_keys(&self, spec: &mut Spec, to: Option<&str>) {
        // Each of these says whether the text is still of use.
        let replace = |text: &mut String, place: Option<Range<usize>>| {
            place.is_none_or(|place| to.map(|to| text.replace_range(place, to)).is_some())
        };
        let name = |text: &mut String| replace(text, (self.meant_by(text) == Some(self.own)).then_some(0..text.len()));
        let measure = |text: &mut String| replace(text, self.in_measure(text, 0));

        spec.species.values_mut().filter_map(|species| species.eats.as_mut()).for_each(|eats| eats.retain_mut(name));
        spec.scoreboard.retain_mut(name);
        let kept = Vec::from_iter(spec.organisms.iter_mut().map(|organism| name(&mut organism.species)));
        spec.organisms = spec.organisms.drain(..).zip(&kept).filter_map(|(it, kept)| kept.then_some(it)).collect();
        renumber_controls(spec, "organisms", &kept);

        let mut kept = Vec::new();
        for (index, event) in spec.events.iter_mut().enumerate() {
            if event.introduce.take_if(|introduce| !name(&mut introduce.species)).is_some() {
                spec.controls.retain(|control| {
                    let is_of_it = |key: &str| same_key(key, "introduce");
                    entry_of(&control.path, "events") != Some(index) || !control.path.split('.').any(is_of_it)
                });
            }
            let changes_land = event.add_wall.or(event.remove_wall).is_some() || event.ground.is_some();
            kept.push(event.introduce.is_some() || event.drought.is_some() || changes_land);
        }
        spec.events = spec.events.drain(..).zip(&kept).filter_map(|(it, kept)| kept.then_some(it)).collect();
        renumber_controls(spec, "events", &kept);

        spec.controls.retain_mut(|control| {
            let place = self.in_path(&control.path);
            replace(&mut control.path, place)
        });
        spec.charts.retain(|_, chart| {
            let (ChartSpec::OverTime(measures) | ChartSpec::Other { measures, .. }) = chart;
            measures.retain_mut(measure);
            let has_lines = !measures.is_empty();
            match chart {
                ChartSpec::Other { histogram: Some(binned), .. } => measure(binned),
                ChartSpec::Other { against: Some(across), .. } => measure(across) && has_lines,
                _ => has_lines,
            }
        });
    }
}

/// The position that a path like `events.3.tick` has in `list`.
fn entry_of(path: &str, list: &str) -> Option<usize> {
    let mut keys = path.split('.');
    keys.next().filter(|top| same_key(top, list)).and(keys.next())?.trim().parse().ok()
}

/// Makes the controls follow the entries of `list` that were `kept`. Those of the others go.
pub(super) fn renumber_controls(spec: &mut Spec, list: &str, kept: &[bool]) {
    spec.controls.retain_mut(|control| {
        let Some(at) = entry_of(&control.path, list).filter(|&at| at < kept.len()) else { return true };
        let mut keys = Vec::from_iter(control.path.split('.').map(str::to_owned));
        keys[1] = kept[..at].iter().filter(|&&is_kept| is_kept).count().to_string();
        control.path = keys.join(".");
        kept[at]
    });
}

impl Scenario {
    /// Where text that may mean this species or field stands, other than in keys that are known to: each line of a
    /// script, as `file:line` and the line itself, and the params.
    pub(crate) fn mentions_of(&self, name: &str) -> Vec<String> {
        let (name, mut mentions) = (Name::new(name, self), Vec::new());
        for (file, script) in self.files.texts.iter().filter(|(file, _)| is_script_name(file)) {
            let mut starts = name.in_script(script, "").into_iter().map(|(place, _)| place.start).peekable();
            let mut end = 0;
            for (number, line) in (1..).zip(script.split_inclusive('\n')) {
                end += line.len();
                if std::iter::from_fn(|| starts.next_if(|&start| start < end)).count() > 0 {
                    mentions.push(format!("{file}:{number}: {}", line.trim()));
                }
            }
        }
        let mut changed = Spec::clone(&self.spec);
        name.rename_in_values(&mut changed, "");
        mentions.extend((changed != *self.spec).then(|| "text among the params or first memories".to_owned()));
        mentions
    }
}
