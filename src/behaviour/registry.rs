//! Behaviours by name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Behaviour;
use super::built_in::{Grazer, Hunter, Migrant, Traveller};
use crate::organism::Species;
use crate::scenario::Scenario;
use crate::words::{find_name, quoted, same_key, unknown};

/// The behaviours that a scenario may name.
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
}

impl Behaviours {
    /// The built-in ones: `grazer`, `hunter`, `migrant` and `traveller`.
    pub fn new() -> Self {
        Self { by_name: BTreeMap::new() }
            .with("grazer", Grazer)
            .with("hunter", Hunter)
            .with("migrant", Migrant)
            .with("traveller", Traveller)
    }

    /// Adds a behaviour, or replaces the one of that name. Names ignore letter case, `_` and `-`.
    #[must_use]
    pub fn with(mut self, name: &str, behaviour: impl Behaviour + 'static) -> Self {
        self.by_name.retain(|held, _| !same_key(held, name));
        self.by_name.insert(name.to_owned(), Arc::new(behaviour));
        self
    }

    /// Each name and description, sorted by name.
    #[cfg(feature = "cli")]
    pub(crate) fn list(&self) -> impl Iterator<Item = (&str, &str)> {
        self.by_name.iter().map(|(name, behaviour)| (name.as_str(), behaviour.description()))
    }

    /// The registered behaviour that a species names, or why there is none.
    pub(crate) fn for_species(&self, species: &Species, scenario: &Scenario) -> Result<Arc<dyn Behaviour>, String> {
        let names = self.by_name.keys().map(String::as_str);
        let found = find_name(&species.behaviour, names.clone()).and_then(|index| self.by_name.values().nth(index));
        found.cloned().ok_or_else(|| {
            let script = format!("{}.luau", species.behaviour);
            let is_beside = scenario.files.path(&script).is_some_and(|path| path.is_file());
            if is_beside {
                format!("unknown behaviour {}; did you mean {}?", quoted(&species.behaviour), quoted(&script))
            } else {
                unknown("behaviour", &species.behaviour, names)
            }
        })
    }
}

impl Default for Behaviours {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Behaviours {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.by_name.keys()).finish()
    }
}
