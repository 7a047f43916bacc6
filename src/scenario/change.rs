//! Changes to a scenario that need a restart: its species, its fields and its starting population.

use std::sync::Arc;

use serde_json::json;

use super::appearance::{hex, sprite_name};
use super::model_spec::FieldPatchSpec;
use super::raster::sizing_field;
use super::reader::read_scenario;
use super::renaming::RenameTarget;
use super::spec::{OrganismSpec, Spec, WorldSpec};
use super::species_spec::SpeciesSpec;
use super::{Files, Folder, KeyPath, Problems, Scenario, ScenarioText, Setting, check_name, fields};
use crate::Error;
use crate::organism::{Kind, MAX_SIGHT, MAX_SPEED, MAX_STRENGTH, Numbers, Species, is_script_name, species_named};
use crate::words::{quoted, same_key};

#[derive(Clone, Debug)]
pub(crate) enum ScenarioChange {
    /// An empty list just restarts. A species' `count` includes its listed organisms that have only a position.
    Set(Vec<Setting>),
    /// Each species' starting total, counted and listed, and optionally a seed.
    StartWith { counts: Vec<(String, u32)>, seed: Option<u64> },
    RenameSpecies {
        from: String,
        to: String,
        /// Whether its [mentions](Scenario::mentions_of) are renamed too.
        in_mentions: bool,
    },
    /// A species or a field, with every key that names it.
    Remove(String),
}

impl ScenarioChange {
    /// A short description, for the undo history.
    pub fn label(&self) -> String {
        match self {
            Self::Set(settings) if let [(path, value)] = &settings[..] => format!("Set {path} to {value}"),
            Self::StartWith { counts, seed: None } if let [(name, number)] = &counts[..] => {
                format!("Started with {number} {name}")
            }
            Self::Set(_) | Self::StartWith { .. } => "Restarted".to_owned(),
            Self::RenameSpecies { from, to, .. } => format!("Renamed {from} to {to}"),
            Self::Remove(name) => format!("Removed {name}"),
        }
    }

    pub fn apply_to(&self, scenario: &Scenario) -> Result<Scenario, Error> {
        let (mut spec, mut files) = (Spec::clone(&scenario.spec), scenario.files.clone());
        let position = |name: &str| species_named(&scenario.species, name).map_err(Error::refused);
        let new = match self {
            Self::Set(settings) => return with_settings(scenario, settings),
            Self::StartWith { counts, seed } => {
                let counts = counts.iter().map(|(name, number)| Ok((position(name)?, *number)));
                let spec = scenario.spec_starting_with(&counts.collect::<Result<Vec<_>, Error>>()?, |_| true);
                return scenario.with_spec(Spec { seed: seed.or(spec.seed), ..spec });
            }

            Self::RenameSpecies { from, to, in_mentions } => {
                let name = RenameTarget::new(&scenario.species[position(from)?].name, &scenario.spec);
                spec = name.rename_in_spec(&spec, Some(to), *in_mentions);
                if *in_mentions {
                    let scripts = files.texts.iter_mut().filter(|(file, _)| is_script_name(file));
                    scripts.for_each(|(_, text)| *text = name.rename_in_script(text, to).into());
                }
                spec.species.remove(&scenario.species[position(from)?].name).map(|species| (to, species))
            }
            Self::Remove(name) => {
                spec.species.remove(name);
                if spec.fields.remove(name).is_some() && sizing_field(&scenario.spec).is_some() {
                    let size = scenario.terrain.bounds().max;
                    spec.world = Some(WorldSpec { width: size.x, height: size.y, wrap: false });
                }
                spec = RenameTarget::new(name, &scenario.spec).rename_in_spec(&spec, None, false);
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
        Scenario { files, ..scenario.clone() }.with_looks_kept(spec, |name| match self {
            Self::RenameSpecies { from, to, .. } if to == name => from.clone(),
            _ => name.to_owned(),
        })
    }
}

/// The keys for a new species of this kind, adapted to the existing species.
pub(crate) fn new_species(kind: Kind, all: &[Species]) -> serde_json::Value {
    let mut keys = if kind == Kind::Carnivore { hunter_of(all) } else { json!({}) };
    keys["kind"] = json!(kind);
    keys
}

/// A new carnivore's numbers, scaled up by as much as these herbivores exceed the default herbivore.
fn hunter_of(all: &[Species]) -> serde_json::Value {
    let usual = |kind: Kind| {
        serde_json::from_value::<SpeciesSpec>(json!({ "kind": kind })).expect("only the kind is needed").numbers()
    };
    let (hunter, prey, mut numbers) = (usual(Kind::Carnivore), usual(Kind::Herbivore), json!({}));
    let ratio = |of: fn(&Numbers) -> f64| {
        all.iter().filter(|it| it.kind == Kind::Herbivore).map(|it| of(&it.numbers) / of(&prey)).fold(1.0, f64::max)
    };
    let [speed, sight, health] = [ratio(|it| it.speed), ratio(|it| it.sight), ratio(|it| it.health)];
    // Its costs fall to match, or it would starve sooner than it could catch anything.
    let scaled = [
        ("speed", hunter.speed, speed, MAX_SPEED),
        ("speed_cost", hunter.speed_cost, 1.0 / speed, 1.0),
        ("move_cost", hunter.move_cost, 1.0 / (speed * speed), 1.0),
        ("sight", hunter.sight, sight, MAX_SIGHT),
        ("sight_cost", hunter.sight_cost, 1.0 / sight, 1.0),
        ("strength", hunter.strength, health, MAX_STRENGTH),
        ("strength_cost", hunter.strength_cost, 1.0 / health, 1.0),
    ];
    for (key, usual, factor, max) in scaled.into_iter().filter(|it| it.2 != 1.0) {
        numbers[key] = json!(format!("{:.2e}", (usual * factor).min(max)).parse::<f64>().ok());
    }
    numbers
}

fn with_settings(scenario: &Scenario, settings: &[Setting]) -> Result<Scenario, Error> {
    let changed = scenario.with_all(settings)?;
    let counted = changed.source.overridden.iter().rev().take(settings.len()).filter_map(|path| match &path.0[..] {
        [top, name, key] if [top, key] == ["species", "count"] => species_named(&changed.species, name).ok(),
        _ => None,
    });
    let counts = Vec::from_iter(counted.map(|species| (species, changed.species[species].count)));
    if counts.is_empty() || changed.placed.is_empty() {
        return Ok(changed);
    }
    changed.with_spec(changed.spec_starting_with(&counts, OrganismSpec::is_plain))
}

impl Scenario {
    /// A scenario built by the program, which has no formatting to preserve.
    pub(crate) fn generated(name: &str, json: &serde_json::Value) -> Result<Self, Error> {
        let read = Self::read(name.to_owned(), &json.to_string(), Files::new(Folder::BuiltIn))?;
        Ok(Self { source: ScenarioText { name: name.to_owned(), ..ScenarioText::default() }, ..read })
    }

    /// A copy with another spec. The text is kept for its comments, but errors no longer point into it.
    pub(crate) fn with_spec(&self, spec: Spec) -> Result<Self, Error> {
        let source = ScenarioText { overridden: vec![KeyPath::default()], ..self.source.clone() };
        Self::from_spec(spec, source, self.files.clone(), Some(self), Problems::default())
    }

    /// As [`Self::with_spec`]. A default sprite or colour depends on the name and on the other species, so one that
    /// would change is written out. `former` gives a species' name in this scenario.
    pub(super) fn with_looks_kept(&self, mut spec: Spec, former: impl Fn(&str) -> String) -> Result<Self, Error> {
        let changed = self.with_spec(spec.clone())?;
        for (now, written) in changed.species.iter().zip(spec.species.values_mut()) {
            let before = self.species.iter().find(|before| before.name == former(&now.name));
            let would_change = |it: &&Species| it.art.is_none() && (it.sprite, it.colour) != (now.sprite, now.colour);
            if let Some(before) = before.filter(would_change) {
                (written.sprite, written.colour) = (Some(sprite_name(before.sprite)), Some(hex(before.colour)));
            }
        }
        if spec == *changed.spec { Ok(changed) } else { changed.with_spec(spec) }
    }

    /// [`Self::with_spec`] does not check ranges. This does, so that a saved scenario can be read again.
    pub(crate) fn check_reads_back(&self) -> Result<(), Error> {
        let mut problems = Problems::default();
        read_scenario(&json!(self.spec).to_string(), &mut problems);
        problems.check(&ScenarioText { name: self.source.name.clone(), ..ScenarioText::default() })
    }

    /// A copy with `patch` added to the field at this index.
    pub(crate) fn with_patch(&self, field: usize, patch: FieldPatchSpec) -> Result<Self, Error> {
        let (mut spec, mut problems) = (Spec::clone(&self.spec), Problems::default());
        spec.fields.values_mut().nth(field).into_iter().for_each(|field| field.patches.push(patch.clone()));
        fields::fields(&spec, Some(self.terrain.bounds().max), &self.files, &mut problems);
        problems.check(&ScenarioText { name: self.source.name.clone(), ..ScenarioText::default() })?;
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
        Scenario::generated("test", &json).unwrap()
    }

    fn mentions(scenario: &Scenario, name: &str) -> usize {
        json!(scenario.spec).to_string().to_lowercase().matches(name).count()
    }

    #[test]
    fn a_renamed_species_is_renamed_everywhere_and_looks_as_it_did() {
        let before = scenario();
        let rename = ScenarioChange::RenameSpecies { from: "rabbit".into(), to: "deer 2".into(), in_mentions: false };
        let renamed = rename.apply_to(&before).unwrap();
        assert_eq!((mentions(&renamed, "deer 2"), mentions(&renamed, "rabbit")), (mentions(&before, "rabbit"), 1));
        let [now, then] = [&renamed.species[0], &before.species[1]].map(|species| (species.sprite, species.colour));
        assert_eq!(now, then);
    }

    #[test]
    fn the_strings_that_name_a_species_are_listed_and_renamed_with_it() {
        let script = "local rabbit = 'Rabbit' -- 'rabbit'\nprint('rabbits', 'rabbit.luau', 'a rabbit')\n\
                      print(\"rabbit.energy.sum\", [[species.rabbit.speed]])";
        let mut before = scenario().with_any_params(&[("params.prey".into(), "['rabbit', 'hay']".into())]).unwrap();
        before.files.texts.insert("a.luau".into(), script.into());
        let found = before.mentions_of("rabbit");
        assert_eq!(Vec::from_iter(found.iter().map(|mention| &mention[..8])), ["a.luau:1", "a.luau:3", "text amo"]);
        assert_eq!(before.mentions_of("fox"), [""; 0]);

        let rename =
            |in_mentions| ScenarioChange::RenameSpecies { from: "rabbit".into(), to: "o'hare".into(), in_mentions };
        let [alone, whole] = [false, true].map(|in_mentions| rename(in_mentions).apply_to(&before).unwrap());
        assert_eq!((&*alone.files.texts["a.luau"], &alone.spec.params), (script, &before.spec.params));
        let expected = "local rabbit = 'o\\'hare' -- 'rabbit'\nprint('rabbits', 'rabbit.luau', 'a rabbit')\n\
                        print(\"o'hare.energy.sum\", \"species.o'hare.speed\")";
        assert_eq!((&*whole.files.texts["a.luau"], &whole.spec.params["prey"]), (expected, &json!(["o'hare", "hay"])));
    }

    #[test]
    fn a_number_at_the_start_includes_the_listed_and_a_control_leaves_out_those_that_have_more_than_a_place() {
        let listed =
            (1..=6).map(|nth| json!({ "species": "fox", "at": [20 * nth, 50], "age": (nth == 1).then_some(9) }));
        let json = json!({
            "world": { "width": 300, "height": 300 }, "species": { "fox": { "kind": "carnivore", "count": 4 } },
            "organisms": Vec::from_iter(listed), "controls": [{ "path": "organisms.5.at.1", "min": 9, "max": 99 }],
        });
        let after = |change: ScenarioChange| {
            let it = change.apply_to(&Scenario::generated("test", &json).unwrap()).unwrap();
            let control = it.spec.controls.first().map(|control| control.path.clone()).unwrap_or_default();
            (it.species[0].count, Vec::from_iter(it.placed.iter().map(|placed| placed.at.x as u32)), control)
        };
        let start_with = |number| after(ScenarioChange::StartWith { counts: vec![("fox".into(), number)], seed: None });
        assert_eq!(start_with(8), (2, vec![20, 40, 60, 80, 100, 120], "organisms.5.at.1".into()));
        assert_eq!(start_with(3), (0, vec![20, 80, 120], "organisms.2.at.1".into()));
        assert_eq!(start_with(0), (0, vec![], "".into()));
        let slide_to = |count: &str| after(ScenarioChange::Set(vec![("Species.Fox.Count".into(), count.into())]));
        assert_eq!((slide_to("8").0, slide_to("0").1), (3, vec![20]));
    }

    #[test]
    fn a_removed_species_or_field_leaves_no_trace() {
        for name in ["rabbit", "hay"] {
            assert_eq!(mentions(&ScenarioChange::Remove(name.into()).apply_to(&scenario()).unwrap(), name), 0);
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
        let left = ScenarioChange::Remove("fox".into()).apply_to(&Scenario::generated("test", &json).unwrap()).unwrap();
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
        let left = ScenarioChange::Remove("fox".into()).apply_to(&Scenario::generated("test", &json).unwrap()).unwrap();
        assert_eq!(left.spec.charts["All"].measures(), ["Fox", "fox.2", "fox.2.energy.sum"]);
        assert_eq!(left.placed.len(), 1);
    }
}
