//! Saving and loading the charts' history.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::version_1::{self as v1, Attachments};
use crate::organism::Traits;
use crate::scenario::Scenario;
use crate::simulation::observe::{MeasureValues, Sample, SpeciesNames};
use crate::sort::CollectTree;

const MAX_SAMPLES: usize = 400;
/// A world with many species or measures keeps fewer samples, so that they hold about this many numbers.
const MAX_NUMBERS: usize = 200_000;
const NUMBERS_PER_SPECIES: usize = 12;

impl Attachments {
    /// Holds those of `samples` that are from before `tick`, thinned evenly in time. A species that was added to
    /// `scenario` since has empty counts in the earlier ones.
    pub fn with_history(self, samples: &[Arc<Sample>], tick: u64, scenario: &Scenario) -> Self {
        let species = || scenario.species.iter().map(|species| species.name.as_str());
        let mut samples = Vec::from_iter(samples.iter().filter(|sample| sample.tick < tick));
        let Some(&first) = samples.first() else { return self };
        let names = BTreeSet::from_iter(samples.iter().flat_map(|sample| sample.measures.names()));
        let numbers = 1 + names.len() + NUMBERS_PER_SPECIES * species().len();
        let stride = (tick - first.tick).div_ceil((MAX_NUMBERS / numbers).clamp(8, MAX_SAMPLES) as u64);
        samples.dedup_by_key(|sample| (sample.tick - first.tick) / stride);
        let stored = samples.into_iter().map(|sample| v1::Sample {
            tick: sample.tick,
            censuses: species().map(|name| sample.census(name).cloned().unwrap_or_default()).collect(),
            traits: species().map(|name| sample.traits[sample.index_of(name)?].map(Traits::values)).collect(),
            measures: names.iter().map(|name| sample.measures.get(name)).collect(),
        });
        Self { samples: stored.collect(), measures: names.into_iter().cloned().collect(), ..self }
    }

    pub fn history(&self, species: &SpeciesNames) -> Vec<Arc<Sample>> {
        let mut history: Vec<Arc<Sample>> = Vec::new();
        for stored in &self.samples {
            let taken = self.measures.iter().zip(&stored.measures).filter_map(|(name, &it)| Some((name.clone(), it?)));
            history.push(Arc::new(Sample {
                tick: stored.tick,
                species: Arc::clone(species),
                censuses: stored.censuses.clone(),
                traits: stored.traits.iter().map(|means| means.map(Traits::from_values)).collect(),
                measures: MeasureValues::new(taken.collect_tree(), history.last().map(|earlier| &earlier.measures)),
            }));
        }
        history
    }
}
