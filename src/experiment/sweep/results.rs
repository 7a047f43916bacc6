//! The finished runs of a sweep's folder, and their spread across seeds.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Design, SweepFolder};
use crate::experiment::outcome::Tally;
use crate::experiment::{RunOutcome, Spread};

/// The finished runs of a folder.
pub(crate) struct Results<'a> {
    pub(super) folder: &'a SweepFolder,
    /// Without their time series, which may be too large to hold together.
    pub(super) outcomes: BTreeMap<usize, RunOutcome>,
    /// The species of all runs, each with whether it mutates in any.
    pub species: BTreeMap<String, bool>,
}

impl<'a> Results<'a> {
    pub(super) fn read(folder: &'a SweepFolder) -> Self {
        let outcomes: BTreeMap<usize, RunOutcome> =
            folder.outcomes().map(|(run, outcome)| (run, RunOutcome { series: Vec::new(), ..outcome })).collect();
        let mut species = BTreeMap::new();
        for (name, tally) in outcomes.values().flat_map(|outcome| &outcome.species) {
            *species.entry(name.clone()).or_default() |= tally.mutates;
        }
        Self { folder, outcomes, species }
    }

    pub fn design(&self) -> &Design {
        &self.folder.design
    }

    pub fn done(&self) -> usize {
        self.outcomes.len()
    }

    pub fn is_complete(&self) -> bool {
        self.done() == self.design().grid.runs()
    }

    /// Says how many runs ended early, if any did.
    pub fn note_on_stops(&self) -> Option<String> {
        let stopped = self.outcomes.values().filter(|outcome| outcome.stopped).count();
        (stopped > 0).then(|| {
            format!("The world's script stopped {stopped} of {} runs, which count as they ended.", self.done())
        })
    }

    /// The files that a complete sweep has.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.outputs()
    }

    /// One measure of a species across the seeds of the combination that starts at `first_run`.
    pub fn spread(&self, first_run: usize, species: &str, measure: impl Fn(&Tally) -> Option<f64>) -> Spread {
        let runs = self.outcomes.range(first_run..first_run + self.design().grid.seeds);
        runs.filter_map(|(_, outcome)| measure(outcome.species.get(species)?)).collect()
    }
}
