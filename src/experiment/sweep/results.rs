//! The finished runs of a sweep's folder, and their spread across seeds.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::{Design, SweepFolder};
use crate::experiment::{RunOutcome, Spread};

/// The finished runs of a folder.
pub(crate) struct Results<'a> {
    pub(super) folder: &'a SweepFolder,
    /// Without their time series, which may be too large to hold together.
    pub(super) outcomes: BTreeMap<usize, RunOutcome>,
    /// The species of all runs, each with whether it mutates in any.
    pub species: BTreeMap<String, bool>,
    /// Those that any run took.
    pub measures: BTreeSet<String>,
    /// The measures that its plots and time series show. With none, they show the populations.
    pub charted: Vec<String>,
}

impl<'a> Results<'a> {
    pub fn read(folder: &'a SweepFolder, charted: Vec<String>) -> Self {
        let (mut outcomes, mut species, mut measures) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
        for (run, mut outcome) in folder.outcomes() {
            for (name, tally) in &outcome.species {
                *species.entry(name.clone()).or_default() |= tally.mutates;
            }
            measures.extend(outcome.measures.keys().cloned().chain(std::mem::take(&mut outcome.sampled)));
            outcomes.insert(run, RunOutcome { series: Vec::new(), ..outcome });
        }
        Self { folder, outcomes, species, measures, charted }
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

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.outcomes.values().filter_map(|outcome| outcome.error.as_deref())
    }

    /// Says how many runs ended early, if any did.
    pub fn notes_on_endings(&self) -> Vec<String> {
        let (stopped, done) = (self.outcomes.values().filter(|outcome| outcome.stopped).count(), self.done());
        let failed = self.errors().count();
        let notes = [
            (stopped, format!("The world's script stopped {stopped} of {done} runs, which count as they ended.")),
            (failed, format!("{failed} of {done} runs failed, and are left out.")),
        ];
        notes.into_iter().filter(|&(count, _)| count > 0).map(|(_, note)| note).collect()
    }

    /// How many of its runs `other` has too, and how many of those ended alike.
    pub fn compared_with(&self, other: &SweepFolder) -> (usize, usize) {
        let alike = self.outcomes.iter().filter_map(|(&run, ours)| Some(other.outcome(run)?.digest == ours.digest));
        alike.fold((0, 0), |(both, same), is_same| (both + 1, same + usize::from(is_same)))
    }

    /// The files that a complete sweep has.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.outputs()
    }

    /// One number across the seeds of the combination that starts at `first_run`.
    pub fn spread(&self, first_run: usize, number: impl Fn(&RunOutcome) -> Option<f64>) -> Spread {
        let runs = self.outcomes.range(first_run..first_run + self.design().grid.seeds);
        runs.filter_map(|(_, outcome)| number(outcome)).collect()
    }
}
