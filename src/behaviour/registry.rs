//! Behaviours by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::built_in::{Grazer, Hunter, Migrant, NeuralBehaviour, Traveller};
use super::{Behaviour, WorldScript};
use crate::scenario::{BRAIN, Scenario};
use crate::words::{find_name, quoted, same_key, unknown};

/// The behaviours, and the worlds' scripts, that a scenario may name.
///
/// ```
/// # use terrarium::{Behaviour, Behaviours, Intent, Senses, Table};
/// struct Statue;
///
/// impl Behaviour for Statue {
///     fn think(&self, _: &Senses, _: &mut Table) -> Intent {
///         Intent::new()
///     }
/// }
///
/// let behaviours = Behaviours::new()
///     .with("statue", Statue)
///     .with("drifter", |senses: &Senses, _: &mut Table| Intent::new().steer(senses.world_size()));
/// ```
#[derive(Clone)]
pub struct Behaviours {
    by_name: BTreeMap<String, Arc<dyn Behaviour>>,
    for_worlds: BTreeMap<String, Arc<dyn WorldScript>>,
    /// The built-in names that have not been replaced.
    built_in: Vec<String>,
}

impl Behaviours {
    /// The built-in ones: `brain`, `grazer`, `hunter`, `migrant` and `traveller`.
    pub fn new() -> Self {
        let all = Self { by_name: BTreeMap::new(), for_worlds: BTreeMap::new(), built_in: Vec::new() }
            .with(BRAIN, NeuralBehaviour)
            .with("grazer", Grazer)
            .with("hunter", Hunter)
            .with("migrant", Migrant)
            .with("traveller", Traveller);
        Self { built_in: all.by_name.keys().cloned().collect(), ..all }
    }

    /// Adds a behaviour, or replaces the one of that name. Names ignore letter case, `_` and `-`.
    #[must_use]
    pub fn with(mut self, name: &str, behaviour: impl Behaviour + 'static) -> Self {
        self.by_name.retain(|held, _| !same_key(held, name));
        self.built_in.retain(|held| !same_key(held, name));
        self.by_name.insert(name.to_owned(), Arc::new(behaviour));
        self
    }

    /// The same for a world's script, which a scenario names as its `script`.
    #[must_use]
    pub fn with_world_script(mut self, name: &str, script: impl WorldScript + 'static) -> Self {
        self.for_worlds.retain(|held, _| !same_key(held, name));
        self.for_worlds.insert(name.to_owned(), Arc::new(script));
        self
    }

    /// Each behaviour's name and [description](Behaviour::description), sorted by name.
    pub fn list(&self) -> impl Iterator<Item = (&str, &str)> {
        self.by_name.iter().map(|(name, behaviour)| (name.as_str(), behaviour.description()))
    }

    /// Whether this name means one of the behaviours that come with Terrarium.
    pub fn is_built_in(&self, name: &str) -> bool {
        self.built_in.iter().any(|held| same_key(name, held))
    }

    pub(crate) fn for_species(&self, name: &str, scenario: &Scenario) -> Result<Arc<dyn Behaviour>, String> {
        registered(&self.by_name, "behaviour", name, scenario)
    }

    pub(crate) fn for_world(&self, name: &str, scenario: &Scenario) -> Result<Arc<dyn WorldScript>, String> {
        registered(&self.for_worlds, "script", name, scenario).map_err(|cause| match self.for_worlds.len() {
            0 if !cause.ends_with('?') => format!("{} is not a .luau file", quoted(name)),
            _ => cause,
        })
    }
}

fn registered<Held: Clone>(
    all: &BTreeMap<String, Held>,
    what: &str,
    name: &str,
    scenario: &Scenario,
) -> Result<Held, String> {
    let names = all.keys().map(String::as_str);
    find_name(name, names.clone()).and_then(|index| all.values().nth(index)).cloned().ok_or_else(|| {
        let script = format!("{name}.luau");
        if scenario.files.path(&script).is_some_and(|path| crate::files::is_file(&path)) {
            format!("unknown {what} {}; did you mean {}?", quoted(name), quoted(&script))
        } else {
            unknown(what, name, names)
        }
    })
}

impl Default for Behaviours {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Behaviours {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.by_name.keys().chain(self.for_worlds.keys())).finish()
    }
}
