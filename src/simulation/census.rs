//! The statistics of each species.

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::organism::{Animal, Layer, Traits};

/// What an organism died of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// It ran out of energy; a plant, out of light.
    Starved,
    /// It reached the end of its span.
    OldAge,
    /// It died of wounds; a plant, of being eaten to nothing.
    Killed,
    /// An edit or a new wall took it away.
    Removed,
}

impl Cause {
    pub(crate) const ALL: [Self; 4] = [Self::Starved, Self::OldAge, Self::Killed, Self::Removed];

    /// The word for it in output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Starved => "starved",
            Self::OldAge => "old_age",
            Self::Killed => "killed",
            Self::Removed => "removed",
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
    faults: u64,
    organism_ticks: u64,
}

impl From<Census> for StoredCensus {
    fn from(census: Census) -> Self {
        let Census { placed, births, deaths: [starved, old_age, killed, removed], faults, organism_ticks } = census;
        Self { placed, births, starved, old_age, killed, removed, faults, organism_ticks }
    }
}

impl From<StoredCensus> for Census {
    fn from(stored: StoredCensus) -> Self {
        let StoredCensus { placed, births, starved, old_age, killed, removed, faults, organism_ticks } = stored;
        Self { placed, births, deaths: [starved, old_age, killed, removed], faults, organism_ticks }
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
        self.deaths[cause as usize]
    }

    /// How many turns its behaviour lost to faults.
    pub fn faults(&self) -> u64 {
        self.faults
    }

    /// How many the scenario, its events and edits placed.
    pub fn placed(&self) -> u64 {
        self.placed
    }

    /// How many died, of any cause.
    pub fn total_deaths(&self) -> u64 {
        Cause::ALL.into_iter().map(|cause| self.deaths(cause)).fold(0, u64::saturating_add)
    }

    pub(super) fn is_below(&self, limit: u64) -> bool {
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

    pub(super) fn count_fault(&mut self) {
        self.faults += 1;
    }

    pub(super) fn count_tick(&mut self) {
        self.organism_ticks = self.organism_ticks.saturating_add(self.population());
    }
}

impl Simulation {
    /// The counts of the species with exactly this name.
    pub fn census(&self, species: &str) -> Option<&Census> {
        self.censuses().find(|&(name, _)| name == species).map(|(_, census)| census)
    }

    /// Every species' name and counts, sorted by name.
    pub fn censuses(&self) -> impl Iterator<Item = (&str, &Census)> {
        self.scenario.species.iter().map(|species| species.name.as_str()).zip(&self.censuses)
    }

    pub(crate) fn living_animals(&self) -> u64 {
        self.store.count(Layer::Animals) as u64
    }

    /// The living animals summed over the ticks.
    pub(crate) fn animal_ticks(&self) -> u64 {
        let animals = self.scenario.species.iter().zip(&self.censuses).filter(|(species, _)| !species.is_plant());
        animals.map(|(_, census)| census.organism_ticks).fold(0, u64::saturating_add)
    }

    /// Each species' mean traits; `None` for plants and the extinct.
    pub(crate) fn mean_traits(&self) -> Vec<Option<Traits>> {
        // Whole numbers add up the same in any order.
        const UNIT: f64 = (1_u64 << 32) as f64;
        let mut sums = vec![([0_u128; 5], 0.0); self.scenario.species.len()];
        let (bodies, animals) = (self.store.bodies(Layer::Animals), self.store.animals::<Animal>());
        for (body, animal) in bodies.iter().zip(animals.iter()) {
            let (sum, count) = &mut sums[usize::from(body.species)];
            sum.iter_mut()
                .zip(animal.traits.values())
                .for_each(|(sum, value)| *sum += u128::from((value * UNIT + 0.5) as u64));
            *count += 1.0;
        }
        sums.into_iter()
            .map(|(sum, count)| (count > 0.0).then(|| Traits::from_values(sum.map(|sum| sum as f64 / UNIT / count))))
            .collect()
    }
}
