//! A scenario made ready to run: each species with its behaviour.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::behaviour::{Behaviour, Behaviours, Niche, WorldScript};
use crate::organism::{Species, Table, is_script_name};
use crate::scenario::{Problems, Scenario, key_path};
use crate::script::{compile, compile_for_world};
use crate::{Error, ErrorKind};

/// Each species' behaviour. Plants and passive agents have none.
pub(super) type BehavioursBySpecies = [Option<Arc<dyn Behaviour>>];

#[derive(Clone)]
pub(super) struct Setup {
    pub scenario: Scenario,
    /// All the behaviours that the scenario could name.
    pub registry: Behaviours,
    pub behaviours: Arc<BehavioursBySpecies>,
    pub world_script: Option<Arc<dyn WorldScript>>,
    /// By species.
    pub niches: Arc<[Niche]>,
    pub params: Arc<Table>,
    pub compiled_from: Arc<BTreeMap<String, Arc<str>>>,
    /// What each script printed at file level, by its name.
    pub printed_at_load: Arc<BTreeMap<String, Vec<String>>>,
}

impl Setup {
    pub fn new(scenario: Scenario, registry: &Behaviours, problems: &mut Problems) -> Self {
        let mut printed_at_load = BTreeMap::new();
        let mut note_printed = |name: &str, printed| _ = printed_at_load.insert(name.to_owned(), printed);
        let bundle = |name: &str| {
            let unread = || Error::new(ErrorKind::Script, format!("the script {name} has not been read"));
            scenario.files.bundle(name).ok_or_else(unread)
        };
        let mut scripts = BTreeMap::new();
        let behaviour = |species: &Species| {
            let (name, key) = (&species.behaviour, || key_path!("species", species.name, "behaviour"));
            if name.is_empty() {
                None
            } else if species.is_scripted() {
                let once = || {
                    let (script, printed) =
                        bundle(name).and_then(compile).map_err(|error| problems.add_error(key(), error)).ok()?;
                    note_printed(name, printed);
                    Some(script)
                };
                scripts.entry(name.clone()).or_insert_with(once).clone()
            } else {
                registry.for_species(name, &scenario).map_err(|cause| problems.add(key(), cause)).ok()
            }
        };
        let behaviours = scenario.species.iter().map(behaviour).collect();
        let world_script = scenario.spec.world_script().and_then(|name| {
            if !is_script_name(name) {
                return registry
                    .for_world(name, &scenario)
                    .map_err(|cause| problems.add(key_path!("script"), cause))
                    .ok();
            }
            let (script, printed) = bundle(name)
                .and_then(compile_for_world)
                .map_err(|error| problems.add_error(key_path!("script"), error))
                .ok()?;
            note_printed(name, printed);
            Some(script)
        });
        let (niches, params) = derived(&scenario);
        let (printed_at_load, compiled_from) = (Arc::new(printed_at_load), Arc::new(scenario.files.texts.clone()));
        Self {
            scenario,
            registry: registry.clone(),
            behaviours,
            world_script,
            niches,
            params,
            compiled_from,
            printed_at_load,
        }
    }

    /// The same under a scenario with the same species. Scripts are compiled again only if one has changed.
    pub fn changed_to(&self, scenario: Scenario, problems: &mut Problems) -> Self {
        let scripts = |texts| BTreeMap::iter(texts).filter(|(name, _): &(&String, &Arc<str>)| is_script_name(name));
        if scenario.behaviour_names().ne(self.scenario.behaviour_names())
            || scripts(&scenario.files.texts).ne(scripts(&self.compiled_from))
        {
            return Self::new(scenario, &self.registry, problems);
        }
        let (niches, params) = derived(&scenario);
        Self { scenario, niches, params, ..self.clone() }
    }
}

fn derived(scenario: &Scenario) -> (Arc<[Niche]>, Arc<Table>) {
    let niches = (0..scenario.species.len()).map(|index| Niche::of(index, &scenario.species));
    (niches.collect(), Arc::new(Table::from_json(&scenario.spec.params)))
}
