use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::{Design, SweepFolder};
use crate::experiment::{RunOutcome, Stats};

pub(crate) struct Results<'a> {
    pub(super) folder: &'a SweepFolder,
    /// Without their time series and tables, which may be too large to hold together.
    pub(super) outcomes: BTreeMap<usize, RunOutcome>,
    /// Every species, and whether it mutates in any run.
    pub species: BTreeMap<String, bool>,
    pub measures: BTreeSet<String>,
    /// The keys of each table that the world's script wrote.
    pub(super) tables: BTreeMap<String, BTreeSet<String>>,
    /// Populations are shown if this is empty.
    pub charted: Vec<String>,
    /// The runs of each different set of values, one for each seed. Rows of a design may share their values.
    pub combinations: Vec<Vec<usize>>,
}

impl<'a> Results<'a> {
    pub fn read(folder: &'a SweepFolder, charted: Vec<String>) -> Self {
        let (mut outcomes, mut species, mut measures) = (BTreeMap::new(), BTreeMap::new(), BTreeSet::new());
        let mut tables = BTreeMap::<_, BTreeSet<_>>::new();
        for (run, mut outcome) in folder.outcomes() {
            for (name, table) in std::mem::take(&mut outcome.tables) {
                tables.entry(name).or_default().extend(table.columns);
            }
            for (name, tally) in &outcome.species {
                *species.entry(name.clone()).or_default() |= tally.mutates;
            }
            measures.extend(outcome.measures.keys().cloned().chain(std::mem::take(&mut outcome.sampled)));
            outcomes.insert(run, RunOutcome { series: Vec::new(), ..outcome });
        }
        Self { folder, outcomes, species, measures, tables, charted, combinations: combinations(&folder.design) }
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

    /// The maximum over combinations.
    pub fn seeds(&self) -> usize {
        self.combinations.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The measures that runs took, and the charted counts that are 0 in all of them.
    pub fn measures_with_values(&self) -> BTreeSet<&String> {
        let has_value = |name: &&String| self.outcomes.values().any(|outcome| outcome.measure(name).is_some());
        let charted = self.design().charted.iter().chain(&self.charted);
        self.measures.iter().chain(charted.filter(|&name| !self.species.contains_key(name)).filter(has_value)).collect()
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.outcomes.values().filter_map(|outcome| outcome.error.as_deref())
    }

    pub fn faults(&self) -> impl Iterator<Item = u64> {
        self.outcomes.values().map(RunOutcome::faults).filter(|&faults| faults > 0)
    }

    /// Sentences on how many runs had faults or ended early, if any did.
    pub fn caveats(&self) -> Vec<String> {
        let (stopped, done) = (self.outcomes.values().filter(|outcome| outcome.stopped).count(), self.done());
        let (failed, faulty, faults) = (self.errors().count(), self.faults().count(), self.faults().sum::<u64>());
        let notes = [
            (
                faulty,
                format!(
                    "Scripts had faults in {faulty} of {done} runs, {faults} in all, and each cost an animal its turn."
                ),
            ),
            (stopped, format!("The world's script stopped {stopped} of {done} runs, which count as they ended.")),
            (failed, format!("{failed} of {done} runs failed, and are left out.")),
        ];
        notes.into_iter().filter(|&(count, _)| count > 0).map(|(_, note)| note).collect()
    }

    /// The number of runs in common, and of those with equal digests.
    pub fn compared_with(&self, other: &SweepFolder) -> (usize, usize) {
        let alike = self.outcomes.iter().filter_map(|(&run, ours)| Some(other.outcome(run)?.digest == ours.digest));
        alike.fold((0, 0), |(both, same), is_same| (both + 1, same + usize::from(is_same)))
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.folder.outputs().chain(self.tables.keys().map(|name| self.folder.table_path(name)))
    }

    pub fn outcomes_of(&self, runs: &[usize]) -> impl Iterator<Item = &RunOutcome> {
        runs.iter().filter_map(|run| self.outcomes.get(run))
    }

    pub fn stats(&self, runs: &[usize], number: impl Fn(&RunOutcome) -> Option<f64>) -> Stats {
        self.outcomes_of(runs).filter_map(number).collect()
    }
}

fn combinations(design: &Design) -> Vec<Vec<usize>> {
    let (mut all, mut places, mut seen) = (Vec::<Vec<usize>>::new(), HashMap::new(), HashSet::new());
    for first in (0..design.grid.runs()).step_by(design.grid.seeds) {
        let place = *places.entry(Vec::from_iter(design.grid.values(first))).or_insert(all.len());
        all.resize_with(all.len().max(place + 1), Vec::new);
        all[place].extend((first..first + design.grid.seeds).filter(|&run| seen.insert((place, design.seed(run)))));
    }
    all
}
