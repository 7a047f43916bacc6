//! A scenario made ready to run: each species with its behaviour.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::behaviour::{Behaviour, Behaviours, Niche};
use crate::organism::Species;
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
    /// By species too.
    pub niches: Arc<[Niche]>,
    /// What each script printed at file level, by its name.
    #[cfg_attr(not(feature = "_program"), allow(dead_code, reason = "only the program shows it"))]
    pub printed_at_load: Arc<BTreeMap<String, Vec<String>>>,
}

impl Setup {
    pub fn new(scenario: Scenario, registry: &Behaviours, problems: &mut Problems) -> Self {
        let mut printed_at_load = BTreeMap::new();
        let behaviour = |species: &Species| {
            let key = || key_path!("species", species.name, "behaviour");
            if species.is_plant() {
                None
            } else if species.is_scripted() {
                let (script, printed) =
                    compile(&species.behaviour, &scenario).map_err(|error| problems.add_error(key(), error)).ok()?;
                printed_at_load.insert(species.behaviour.clone(), printed);
                Some(script)
            } else {
                registry.for_species(species, &scenario).map_err(|cause| problems.add(key(), cause)).ok()
            }
        };
        let behaviours = scenario.species.iter().map(behaviour).collect();
        let niches = (0..scenario.species.len()).map(|index| Niche::of(index, &scenario.species)).collect();
        Self { scenario, registry: registry.clone(), behaviours, niches, printed_at_load: Arc::new(printed_at_load) }
    }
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
