//! A scenario made ready to run: each species with its behaviour.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::behaviour::{Behaviour, Behaviours, Niche, WorldScript};
use crate::organism::{Species, Table};
use crate::scenario::{Problems, Scenario, key_path};
use crate::{Error, ErrorKind};

/// Each species' behaviour. Plants have none.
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
    /// The world's own.
    pub params: Arc<Table>,
    /// What each script printed at file level, by its name.
    #[cfg_attr(not(feature = "_program"), allow(dead_code, reason = "only the program shows it"))]
    pub printed_at_load: Arc<BTreeMap<String, Vec<String>>>,
}

impl Setup {
    pub fn new(scenario: Scenario, registry: &Behaviours, problems: &mut Problems) -> Self {
        let mut printed_at_load = BTreeMap::new();
        let mut note_printed = |name: &str, printed| _ = printed_at_load.insert(name.to_owned(), printed);
        let behaviour = |species: &Species| {
            let (name, key) = (&species.behaviour, || key_path!("species", species.name, "behaviour"));
            if species.is_plant() {
                None
            } else if species.is_scripted() {
                let (script, printed) =
                    compile(name, &scenario).map_err(|error| problems.add_error(key(), error)).ok()?;
                note_printed(name, printed);
                Some(script)
            } else {
                registry.for_species(name, &scenario).map_err(|cause| problems.add(key(), cause)).ok()
            }
        };
        let behaviours = scenario.species.iter().map(behaviour).collect();
        let world_script = scenario.spec.world_script().and_then(|name| {
            registry.for_world(name, &scenario).map_err(|cause| problems.add(key_path!("script"), cause)).ok()
        });
        let (niches, params) = derived(&scenario);
        let printed_at_load = Arc::new(printed_at_load);
        Self { scenario, registry: registry.clone(), behaviours, world_script, niches, params, printed_at_load }
    }

    /// The same under a scenario with the same species. Scripts are compiled again only if one has changed.
    pub fn changed_to(&self, scenario: Scenario, problems: &mut Problems) -> Self {
        let [before, after] = [&self.scenario, &scenario].map(|scenario| {
            scenario.species.iter().map(|species| species.behaviour.as_str()).chain(scenario.spec.world_script())
        });
        if before.ne(after) || scenario.files.texts != self.scenario.files.texts {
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

/// A script, and what it printed at file level.
type Compiled = (Arc<dyn Behaviour>, Vec<String>);

#[cfg(feature = "luau")]
fn compile(name: &str, scenario: &Scenario) -> Result<Compiled, Error> {
    let unread = || Error::new(ErrorKind::Script, format!("the script {name} has not been read"));
    let script = crate::script::Script::new(scenario.files.bundle(name).ok_or_else(unread)?)?;
    let printed = script.printed_at_load().to_vec();
    Ok((Arc::new(script), printed))
}

#[cfg(not(feature = "luau"))]
fn compile(_name: &str, _scenario: &Scenario) -> Result<Compiled, Error> {
    Err(Error::new(ErrorKind::Script, "this build has no Luau; turn on the crate's `luau` feature"))
}
