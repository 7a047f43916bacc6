//! Changes to a scenario that only a fresh start can take: its species, its fields and what it begins with.

use std::sync::Arc;

use serde_json::json;

use super::looks::{default_colour, hex, sprite_names};
use super::model_spec::{ChartSpec, FieldPatchSpec};
use super::problem::{KeyPath, Problems, Source};
use super::spec::Spec;
use super::{Files, Folder, Scenario, Setting, check_name, fields};
use crate::Error;
use crate::organism::{Kind, species_named};
use crate::words::{find_name, quoted, same_key};

#[derive(Clone, Debug)]
pub(crate) enum Remodel {
    /// With none, nothing changes.
    Set(Vec<Setting>),
    AddSpecies {
        name: String,
        kind: Kind,
        count: u32,
    },
    CopySpecies {
        from: String,
        to: String,
    },
    RenameSpecies {
        from: String,
        to: String,
    },
    /// A species or a field, with all that names it.
    Remove(String),
}

impl Remodel {
    pub fn apply_to(&self, scenario: &Scenario) -> Result<Scenario, Error> {
        let mut spec = Spec::clone(&scenario.spec);
        let own = |name: &str| {
            let index = species_named(&scenario.species, name).map_err(Error::refused)?;
            Ok::<_, Error>(scenario.spec.species[&scenario.species[index].name].clone())
        };
        let new = match self {
            Self::Set(settings) => return scenario.with_all(settings),
            Self::AddSpecies { name, kind, count } => {
                let species = serde_json::from_value(json!({ "kind": kind, "count": count }));
                Some((name, species.map_err(|cause| Error::refused(cause.to_string()))?))
            }
            Self::CopySpecies { from, to } => {
                let mut copy = own(from)?;
                let index = species_named(&scenario.species, from).ok();
                let listed = scenario.placed.iter().filter(|placed| Some(usize::from(placed.species)) == index);
                (copy.count, copy.colour) = (copy.count + listed.count() as u32, None);
                copy.sprite = copy.sprite.or(index.map(|index| sprite_name(&scenario.species[index])));
                Some((to, copy))
            }
            Self::RenameSpecies { from, to } => {
                let species = own(from)?;
                spec.species.remove(from);
                rename_everywhere(&mut spec, from, Some(to));
                Some((to, species))
            }
            Self::Remove(name) => {
                spec.species.remove(name);
                spec.fields.remove(name);
                rename_everywhere(&mut spec, name, None);
                None
            }
        };
        if let Some((name, species)) = new {
            check_name("a species'", name).map_err(Error::refused)?;
            if let Some(taken) = spec.species.keys().chain(spec.fields.keys()).find(|held| same_key(held, name)) {
                return Err(Error::refused(format!("the name {} is taken; choose another", quoted(taken))));
            }
            spec.species.insert(name.clone(), species);
        }
        self.with_looks_kept(scenario, spec)
    }

    /// A default look depends on the name and on the other species, so one that would change is written down.
    fn with_looks_kept(&self, scenario: &Scenario, mut spec: Spec) -> Result<Scenario, Error> {
        let changed = scenario.respecified(spec.clone())?;
        for (now, written) in changed.species.iter().zip(spec.species.values_mut()) {
            let former = match self {
                Self::RenameSpecies { from, to } if *to == now.name => from,
                _ => &now.name,
            };
            let before = scenario.species.iter().find(|before| before.name == *former);
            if let Some(before) =
                before.filter(|it| it.art.is_none() && (it.sprite, it.colour) != (now.sprite, now.colour))
            {
                (written.sprite, written.colour) = (Some(sprite_name(before)), Some(hex(before.colour)));
            } else if let Self::CopySpecies { from, to } = self
                && *to == now.name
                && scenario.species.iter().any(|it| it.name == *from && it.colour == now.colour)
            {
                written.colour = Some(hex(default_colour(now.sprite, scenario.species.len())));
            }
        }
        changed.respecified(spec)
    }
}

fn sprite_name(species: &crate::organism::Species) -> String {
    sprite_names().filter(|&(_, sprite)| sprite == species.sprite).map(|(name, _)| name).collect()
}

/// With no new name, whatever has the old one goes. `from` is no longer among the species and fields.
fn rename_everywhere(spec: &mut Spec, from: &str, to: Option<&str>) {
    let names: Vec<String> = spec.species.keys().chain(spec.fields.keys()).cloned().chain([from.to_owned()]).collect();
    let meant_by = |text: &str| find_name(text, names.iter().map(String::as_str)).map(|at| names[at].as_str());
    // Each of these says whether the text is still of use.
    let name = |text: &mut String| meant_by(text) != Some(from) || to.map(|to| to.clone_into(text)).is_some();
    let after = |start: usize, text: &mut String| {
        // A name may hold dots, so the longest comes first.
        let ends = [text.len()].into_iter().chain(text.rmatch_indices('.').map(|(at, _)| at));
        let owner = ends.filter(|&end| end > start).find_map(|end| Some((end, meant_by(&text[start..end])?)));
        let end = owner.filter(|&(_, owner)| owner == from).map(|(end, _)| end);
        end.is_none_or(|end| to.map(|to| text.replace_range(start..end, to)).is_some())
    };
    let measure = |text: &mut String| after(0, text);

    spec.species.values_mut().filter_map(|species| species.eats.as_mut()).for_each(|eats| eats.retain_mut(name));
    let organisms = thin_out(&mut spec.organisms, |organism| name(&mut organism.species));
    spec.scoreboard.retain_mut(name);
    let events = thin_out(&mut spec.events, |event| {
        event.introduce.take_if(|introduce| !name(&mut introduce.species));
        event.introduce.is_some()
            || event.add_wall.or(event.remove_wall).is_some()
            || event.drought.is_some()
            || event.ground.is_some()
    });
    let introductions = Vec::from_iter(events.iter().map(|now| now.filter(|&at| spec.events[at].introduce.is_some())));
    spec.controls.retain_mut(|control| match control.path.split_once('.') {
        Some((top, _)) if same_key(top, "species") || same_key(top, "fields") => {
            after(top.len() + 1, &mut control.path)
        }
        Some((top, _)) if same_key(top, "organisms") => renumber(&mut control.path, &organisms),
        Some((top, _)) if same_key(top, "events") => {
            let is_of_its_introduction = control.path.split('.').nth(2).is_some_and(|key| same_key(key, "introduce"));
            renumber(&mut control.path, if is_of_its_introduction { &introductions } else { &events })
        }
        _ => true,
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

/// As `retain_mut`, and says where each entry is now.
fn thin_out<Entry>(list: &mut Vec<Entry>, mut keep: impl FnMut(&mut Entry) -> bool) -> Vec<Option<usize>> {
    let (mut places, mut free) = (Vec::new(), 0..);
    list.retain_mut(|entry| {
        let is_kept = keep(entry);
        places.push(if is_kept { free.next() } else { None });
        is_kept
    });
    places
}

/// Makes a path like `events.3.tick` follow its entry, and says whether that is still there.
fn renumber(path: &mut String, places: &[Option<usize>]) -> bool {
    let mut keys: Vec<String> = path.split('.').map(str::to_owned).collect();
    let Some(place) = keys[1].trim().parse().ok().and_then(|at: usize| places.get(at)) else { return true };
    let Some(place) = place else { return false };
    keys[1] = place.to_string();
    *path = keys.join(".");
    true
}

impl Scenario {
    /// One that no file holds yet, and so has no layout to keep.
    pub(crate) fn made_up(name: &str, json: &serde_json::Value) -> Result<Self, Error> {
        let read = Self::read(name.to_owned(), &json.to_string(), Files::new(Folder::BuiltIn))?;
        Ok(Self { source: Source { name: name.to_owned(), ..Source::default() }, ..read })
    }

    /// With other values. Its text is kept for its comments, and no mistake is looked for in that.
    pub(crate) fn respecified(&self, spec: Spec) -> Result<Self, Error> {
        let source = Source { overridden: vec![KeyPath::default()], ..self.source.clone() };
        Self::from_spec(spec, source, self.files.clone(), Some(self))
    }

    /// With one more patch in the field at this position.
    pub(crate) fn with_patch(&self, field: usize, patch: FieldPatchSpec) -> Result<Self, Error> {
        let (mut spec, mut problems) = (Spec::clone(&self.spec), Problems::default());
        spec.fields.values_mut().nth(field).into_iter().for_each(|field| field.patches.push(patch.clone()));
        fields::fields(&spec, Some(self.terrain.bounds().max), &mut problems);
        problems.check(&Source { name: self.source.name.clone(), ..Source::default() })?;
        Ok(Self { spec: Arc::new(spec), ..self.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scenario() -> Scenario {
        let json = json!({
            "world": { "width": 300, "height": 300 }, "fields": { "hay": {} },
            "species": {
                "rabbit": { "kind": "herbivore", "count": 4, "eats": ["hay"] },
                "fox": { "kind": "carnivore", "eats": ["Rabbit"] },
            },
            "organisms": [{ "species": "rabbit", "at": [50, 50] }],
            "events": [{ "tick": 5, "introduce": { "species": "rabbit", "count": 1 } }],
            "controls": [{ "path": "species.rabbit.speed", "min": 0, "max": 4 }], "scoreboard": ["rabbit"],
            "charts": { "All": ["rabbit", "fox"], "Speeds": { "histogram": "rabbit.speed" } },
        });
        Scenario::made_up("test", &json).unwrap()
    }

    fn mentions(scenario: &Scenario, name: &str) -> usize {
        json!(scenario.spec).to_string().to_lowercase().matches(name).count()
    }

    #[test]
    fn a_renamed_species_is_renamed_everywhere_and_looks_as_it_did() {
        let before = scenario();
        let renamed = Remodel::RenameSpecies { from: "rabbit".into(), to: "deer 2".into() }.apply_to(&before).unwrap();
        assert_eq!((mentions(&renamed, "deer 2"), mentions(&renamed, "rabbit")), (mentions(&before, "rabbit"), 1));
        let [now, then] = [&renamed.species[0], &before.species[1]].map(|species| (species.sprite, species.colour));
        assert_eq!(now, then);
    }

    #[test]
    fn a_removed_species_or_field_leaves_no_trace() {
        for name in ["rabbit", "hay"] {
            assert_eq!(mentions(&Remodel::Remove(name.into()).apply_to(&scenario()).unwrap(), name), 0);
        }
    }

    #[test]
    fn controls_follow_the_events_that_are_left() {
        let (fox, drought) = (json!({ "species": "fox", "count": 1 }), json!({ "ticks": 5 }));
        let paths = ["events.0.tick", "events.1.introduce.count", "events.1.drought.ticks", "events.2.tick"];
        let json = json!({
            "world": { "width": 300, "height": 300 }, "species": { "fox": { "kind": "carnivore" } },
            "events": [{ "tick": 1, "introduce": fox }, { "tick": 2, "introduce": fox, "drought": drought }, { "tick": 3, "drought": drought }],
            "controls": paths.map(|path| json!({ "path": path, "min": 1, "max": 9 })),
        });
        let left = Remodel::Remove("fox".into()).apply_to(&Scenario::made_up("test", &json).unwrap()).unwrap();
        let paths = Vec::from_iter(left.spec.controls.iter().map(|control| control.path.as_str()));
        assert_eq!(paths, ["events.0.drought.ticks", "events.1.tick"]);
    }

    #[test]
    fn a_species_with_a_like_name_keeps_what_is_its_own() {
        let fox = json!({ "kind": "carnivore" });
        let json = json!({
            "world": { "width": 300, "height": 300 }, "species": { "fox": fox, "Fox": fox, "fox.2": fox },
            "organisms": [{ "species": "Fox", "at": [50, 50] }, { "species": "fox", "at": [150, 150] }],
            "charts": { "All": ["fox", "Fox", "fox.2", "fox.energy.sum", "fox.2.energy.sum"] },
        });
        let left = Remodel::Remove("fox".into()).apply_to(&Scenario::made_up("test", &json).unwrap()).unwrap();
        assert_eq!(left.spec.charts["All"].measures(), ["Fox", "fox.2", "fox.2.energy.sum"]);
        assert_eq!(left.placed.len(), 1);
    }

    #[test]
    fn a_copy_has_the_same_shape_and_number_in_another_colour_and_a_name_of_its_own() {
        let copy = |to: &str| Remodel::CopySpecies { from: "rabbit".into(), to: to.into() }.apply_to(&scenario());
        let copied = copy("hare").unwrap();
        let [_, hare, rabbit] = &copied.species[..] else { panic!() };
        assert_eq!((hare.sprite, hare.count, rabbit.colour), (rabbit.sprite, 5, scenario().species[1].colour));
        assert_ne!(hare.colour, rabbit.colour);
        assert!(["FOX", "hay", " "].into_iter().all(|taken| copy(taken).is_err()));
    }
}
