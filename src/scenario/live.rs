//! Which settings a running world accepts.

use serde_json::{Value, json};

use super::{Key, SCENARIO, Scenario, Setting, Shape};
use crate::organism::Layer;

impl Scenario {
    /// One of the `settings` that a running world must refuse, if any. `changed` is this scenario with them applied.
    pub(crate) fn setting_not_live<'a>(&self, changed: &Self, settings: &'a [Setting]) -> Option<&'a Setting> {
        let top_key = |(path, _): &Setting| SCENARIO.key(path.split('.').next()?);
        // A script may set a value on every tick, so only top-level keys with parts that are not live are compared.
        let changes_the_start = |key: &Key| {
            (key.name == "species" && self.builds().ne(changed.builds()))
                || (has_fixed_parts(key) && !key_starts_alike(key, [&self.section(key), &changed.section(key)]))
        };

        let refused_outright = settings.iter().find(|setting| !top_key(setting).is_some_and(Key::is_live));
        refused_outright.or_else(|| settings.iter().rfind(|setting| top_key(setting).is_some_and(changes_the_start)))
    }

    /// What decides the components that each species is made of: its layer, and the shape of any brain.
    fn builds(&self) -> impl Iterator<Item = (Layer, Option<&[u16]>)> {
        self.species.iter().map(|species| (species.layer(), species.brain.as_ref().map(|brain| &*brain.layers)))
    }

    /// The JSON of one top-level key. The named arms only avoid serialising the rest, which may be huge.
    fn section(&self, key: &Key) -> Value {
        let spec = &self.spec;
        match key.name.as_str() {
            "species" => {
                let mut all = json!(spec.species);
                // Its default depends on the kind, so the schema has none.
                self.species.iter().for_each(|species| all[&species.name]["solid"] = species.is_solid.into());
                spec.species.iter().for_each(|(name, species)| all[name]["from"] = json!(species.from));
                all
            }
            "fields" => json!(spec.fields),
            "ground" => json!(spec.ground),
            "rules" => json!(spec.rules),
            name => json!(spec)[name].take(),
        }
    }
}

fn has_fixed_parts(key: &Key) -> bool {
    !key.is_live() || key.attributes.live_names == Some(false) || key.shape.keys().iter().any(has_fixed_parts)
}

/// Whether two values of `key` agree in everything that is not live.
fn key_starts_alike(key: &Key, values: [&Value; 2]) -> bool {
    let values = values.map(|value| if value.is_null() { &key.default } else { value });
    if !key.is_live() {
        return values[0] == values[1];
    }
    let [names, other_names] = values.map(|value| names_in(value).filter(|name| !key.has_built_in(name)));
    (key.attributes.live_names != Some(false) || names.eq(other_names)) && starts_alike(&key.shape, values)
}

fn starts_alike(shape: &Shape, values @ [one, other]: [&Value; 2]) -> bool {
    match shape {
        Shape::Named(entry) => {
            names_in(one).chain(names_in(other)).all(|name| starts_alike(entry, [&one[name], &other[name]]))
        }
        Shape::List { item, .. } => {
            let [length, other_length] = values.map(|value| value.as_array().map_or(0, Vec::len));
            (0..length.max(other_length)).all(|at| starts_alike(item, [&one[at], &other[at]]))
        }
        _ => shape.keys().iter().all(|key| key_starts_alike(key, values.map(|value| &value[&key.name]))),
    }
}

fn names_in(value: &Value) -> impl Iterator<Item = &String> {
    value.as_object().into_iter().flat_map(|entries| entries.keys())
}
