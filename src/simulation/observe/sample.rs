//! A world's numbers at one tick.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Census;
use crate::measure::initial_value;
use crate::organism::{Identity, Species, Traits};

/// Both lists are by species.
#[derive(Debug)]
pub(crate) struct Sample {
    pub tick: u64,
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
    /// A measure, or else the population of the species with this name.
    pub fn value(&self, name: &str, all: &[Species]) -> Option<f64> {
        let species = |name: &str| all.binary_search_by(|species| species.name.as_str().cmp(name)).ok();
        let taken = self.measures.get(name).or_else(|| Some(self.censuses[species(name)?].population() as f64));
        taken.or_else(|| initial_value(name, self.tick, |owner| species(owner).is_some()))
    }

    pub(in crate::simulation) fn new(
        tick: u64,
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
        Self { tick, censuses: censuses.to_vec(), traits: means.collect(), measures }
    }
}
