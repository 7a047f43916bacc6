//! A world's numbers at one tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Census;
use crate::measure::initial_value;
use crate::organism::{Identity, Species, Traits};

/// Sorted. Samples share them for as long as no species is added.
pub(crate) type SpeciesNames = Arc<[Arc<str>]>;

pub(crate) fn names_of(all: &[Species], earlier: Option<&SpeciesNames>) -> SpeciesNames {
    let names = all.iter().map(|species| &species.shared_name);
    earlier.filter(|earlier| earlier.iter().eq(names.clone())).cloned().unwrap_or_else(|| names.cloned().collect())
}

/// Its lists are indexed as `species` is, which holds those that the world had at its tick.
#[derive(Debug)]
pub(crate) struct Sample {
    pub tick: u64,
    pub species: SpeciesNames,
    pub censuses: Vec<Census>,
    /// Means; `None` for plants and the extinct.
    pub traits: Vec<Option<Traits>>,
    pub measures: MeasureValues,
}

/// Measures in order of name. Samples share their names, of which there may be thousands.
#[derive(Clone, Debug, Default)]
pub(crate) struct MeasureValues {
    names: Arc<[String]>,
    values: Vec<f64>,
}

impl MeasureValues {
    pub(in crate::simulation) fn new(all: BTreeMap<String, f64>, earlier: Option<&Self>) -> Self {
        let values = all.values().copied().collect();
        let shared = earlier.map(|earlier| &earlier.names).filter(|names| names.iter().eq(all.keys()));
        Self { names: shared.cloned().unwrap_or_else(|| all.into_keys().collect()), values }
    }

    pub fn get(&self, name: &str) -> Option<f64> {
        self.names.binary_search_by(|held| held.as_str().cmp(name)).ok().map(|at| self.values[at])
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }
}

impl Sample {
    pub fn index_of(&self, species: &str) -> Option<usize> {
        self.species.binary_search_by(|name| (**name).cmp(species)).ok()
    }

    /// `None` before the species was added.
    pub fn census(&self, species: &str) -> Option<&Census> {
        self.censuses.get(self.index_of(species)?)
    }

    /// A measure, or else the population of the species with this name.
    pub fn value(&self, name: &str) -> Option<f64> {
        let taken = self.measures.get(name).or_else(|| Some(self.census(name)?.population() as f64));
        taken.or_else(|| initial_value(name, self.tick, |owner| self.index_of(owner).is_some()))
    }

    pub(in crate::simulation) fn new(
        tick: u64,
        species: SpeciesNames,
        censuses: &[Census],
        ecs: &hecs::World,
        measures: MeasureValues,
    ) -> Self {
        // Whole numbers add up the same in any order.
        const UNIT: f64 = (1_u64 << 32) as f64;
        let mut sums = vec![([0_u128; Traits::NAMES.len()], 0.0); censuses.len()];
        for (identity, traits) in &mut ecs.query::<(&Identity, &Traits)>() {
            let (sums, count) = &mut sums[usize::from(identity.species)];
            sums.iter_mut()
                .zip(traits.values())
                .for_each(|(sum, value)| *sum += u128::from((value * UNIT + 0.5) as u64));
            *count += 1.0;
        }
        let means = sums
            .into_iter()
            .map(|(sums, count)| (count > 0.0).then(|| Traits::from_values(sums.map(|sum| sum as f64 / UNIT / count))));
        Self { tick, species, censuses: censuses.to_vec(), traits: means.collect(), measures }
    }
}
