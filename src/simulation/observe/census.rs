use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// Causes of death that scripts may name for one species.
pub(super) const MAX_CAUSES: usize = 100;

/// What an organism died of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It ran out of energy; a plant, out of light.
    Starved,
    /// It reached the end of its lifespan.
    OldAge,
    /// It died of wounds; a plant, of being eaten to nothing.
    Killed,
    /// An edit or a new wall took it away.
    Removed,
    /// A script gave a cause of its own. See [`Census::named_deaths`].
    Named,
}

impl Cause {
    /// The engine's own causes, which leaves out `Named`.
    pub(crate) const ALL: [Self; 4] = [Self::Starved, Self::OldAge, Self::Killed, Self::Removed];

    /// The word for it in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Starved => "starved",
            Self::OldAge => "old_age",
            Self::Killed => "killed",
            Self::Removed => "removed",
            Self::Named => "named",
        }
    }
}

/// One species' counts since tick 0. Its population is those placed and born, less those who died.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "StoredCensus", into = "StoredCensus")]
pub struct Census {
    placed: u64,
    births: u64,
    /// In the order of [`Cause::ALL`].
    deaths: [u64; Cause::ALL.len()],
    /// Shared, since censuses are copied for every sample.
    named: Arc<BTreeMap<String, u64>>,
    faults: u64,
    /// The population at the start of each tick, summed.
    organism_ticks: u64,
}

/// A census in a save, and to serde. No name here may change.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Census")]
struct StoredCensus {
    placed: u64,
    births: u64,
    starved: u64,
    old_age: u64,
    killed: u64,
    removed: u64,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    named: Arc<BTreeMap<String, u64>>,
    faults: u64,
    organism_ticks: u64,
}

impl From<Census> for StoredCensus {
    fn from(census: Census) -> Self {
        let Census { placed, births, deaths: [starved, old_age, killed, removed], named, faults, organism_ticks } =
            census;
        Self { placed, births, starved, old_age, killed, removed, named, faults, organism_ticks }
    }
}

impl From<StoredCensus> for Census {
    fn from(stored: StoredCensus) -> Self {
        let StoredCensus { placed, births, starved, old_age, killed, removed, named, faults, organism_ticks } = stored;
        Self { placed, births, deaths: [starved, old_age, killed, removed], named, faults, organism_ticks }
    }
}

impl Census {
    /// How many are alive.
    pub fn population(&self) -> u64 {
        self.placed.saturating_add(self.births).saturating_sub(self.total_deaths())
    }

    /// How many were born, or grew from seed.
    pub fn births(&self) -> u64 {
        self.births
    }

    /// How many died of `cause`.
    pub fn deaths(&self, cause: Cause) -> u64 {
        self.deaths
            .get(cause as usize)
            .copied()
            .unwrap_or_else(|| self.named.values().copied().fold(0, u64::saturating_add))
    }

    /// Each cause of death that scripts have named, in order, with how many died of it. Past 100 causes, new
    /// ones count as `other`.
    pub fn named_deaths(&self) -> impl Iterator<Item = (&str, u64)> {
        self.named.iter().map(|(cause, &count)| (cause.as_str(), count))
    }

    /// How many turns its behaviour lost to faults.
    pub fn faults(&self) -> u64 {
        self.faults
    }

    /// How many the scenario, its events, its script and edits placed.
    pub fn placed(&self) -> u64 {
        self.placed
    }

    /// How many died, of any cause.
    pub fn total_deaths(&self) -> u64 {
        self.deaths.into_iter().fold(self.deaths(Cause::Named), u64::saturating_add)
    }

    /// The engine's causes of death and then the scripts', each with how many died of it.
    pub fn by_cause(&self) -> impl Iterator<Item = (&str, u64)> {
        Cause::ALL.into_iter().map(|cause| (cause.name(), self.deaths(cause))).chain(self.named_deaths())
    }

    /// The population at the start of each tick, summed.
    pub fn organism_ticks(&self) -> u64 {
        self.organism_ticks
    }

    pub(crate) fn is_below(&self, limit: u64) -> bool {
        self.placed.max(self.births).max(self.total_deaths()).max(self.faults) < limit
    }

    pub(super) fn count_placed(&mut self) {
        self.placed += 1;
    }

    pub(super) fn count_birth(&mut self) {
        self.births += 1;
    }

    pub(super) fn count_death(&mut self, cause: Cause) {
        self.deaths[cause as usize] += 1;
    }

    /// Returns the name that it is counted under, and whether that name is new.
    pub(super) fn count_named_death<'a>(&mut self, cause: &'a str) -> (&'a str, bool) {
        let cause = if self.named.len() < MAX_CAUSES || self.named.contains_key(cause) { cause } else { "other" };
        let count = Arc::make_mut(&mut self.named).entry(cause.to_owned()).or_default();
        *count += 1;
        (cause, *count == 1)
    }

    pub(super) fn count_fault(&mut self) {
        self.faults += 1;
    }

    pub(super) fn count_tick(&mut self) {
        self.organism_ticks = self.organism_ticks.saturating_add(self.population());
    }
}
