//! The tables that a sweep writes. They depend on its stored runs alone, so that shards merge into
//! the very files that one machine would write.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Design, SweepFolder, plots};
use crate::Error;
use crate::experiment::outcome::{State, Tally};
use crate::experiment::{RunOutcome, Spread, Spreadsheet};
use crate::files::write_whole;
use crate::organism::Traits;

pub(super) const OUTPUTS: [&str; 4] = ["results.csv", "plot.svg", "series.csv", "series.svg"];
const MEASURES: [&str; 6] = ["final", "mean", "extinct_tick", "births", "deaths", "faults"];

/// The finished runs of a folder.
pub(crate) struct Results<'a> {
    pub(super) folder: &'a SweepFolder,
    /// Without their time series, which may be too large to hold together.
    outcomes: BTreeMap<usize, RunOutcome>,
    /// The species of all runs, each with whether it mutates in any.
    pub species: BTreeMap<String, bool>,
}

impl<'a> Results<'a> {
    /// Writes `results.csv`, and once every run is done, the plots and time series too.
    pub fn publish(folder: &'a SweepFolder) -> Result<Self, Error> {
        let results = Self::read(folder);
        results.write()?;
        // A shard that finished meanwhile may have written the whole table, which this one has just replaced.
        let mut missing = (0..folder.design.grid.runs()).filter(|run| !results.outcomes.contains_key(run));
        if !results.is_complete() && missing.all(|run| folder.outcome(run).is_some()) {
            return Self::publish(folder);
        }
        Ok(results)
    }

    fn read(folder: &'a SweepFolder) -> Self {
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

    /// The files that a complete sweep has.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let count = if self.design().grid.series.is_some() { 4 } else { 2 };
        OUTPUTS.into_iter().take(count).map(|name| self.folder.path().join(name))
    }

    /// One measure of a species across the seeds of the combination that starts at `first_run`.
    pub fn spread(&self, first_run: usize, species: &str, measure: impl Fn(&Tally) -> Option<f64>) -> Spread {
        let runs = self.outcomes.range(first_run..first_run + self.design().grid.seeds);
        runs.filter_map(|(_, outcome)| measure(outcome.species.get(species)?)).collect()
    }

    fn write(&self) -> Result<(), Error> {
        let [results, plot, series, series_plot] = OUTPUTS.map(|name| self.folder.path().join(name));
        self.write_results(Spreadsheet::create(&results, self.heading())?)?;
        if !self.is_complete() {
            return Ok(());
        }
        write_whole(&plot, plots::by_value(self).svg()?.as_bytes())?;
        if self.design().grid.series.is_some() {
            let columns = ["tick", "species", "population"].map(String::from);
            let means = Traits::NAMES.map(|name| format!("mean_{name}"));
            self.write_series(Spreadsheet::create(&series, self.key_heading().chain(columns).chain(means))?)?;
            write_whole(&series_plot, plots::by_tick(self).svg()?.as_bytes())?;
        }
        Ok(())
    }

    /// The columns that say which run a row is from.
    fn key_heading(&self) -> impl Iterator<Item = String> {
        let paths = self.design().grid.vary.iter().map(|axis| axis.path.as_str());
        ["run"].into_iter().chain(paths).chain(["seed"]).map(String::from)
    }

    fn key(&self, run: usize) -> Vec<String> {
        let values = self.design().grid.values(run).map(|(_, value)| value.to_owned());
        [(run + 1).to_string()].into_iter().chain(values).chain([self.design().seed(run).to_string()]).collect()
    }

    fn heading(&self) -> Vec<String> {
        let mut heading: Vec<String> = self.key_heading().chain(["tick", "digest"].map(String::from)).collect();
        for (species, &mutates) in &self.species {
            heading.extend(MEASURES.map(|measure| format!("{species}_{measure}")));
            if mutates {
                heading.extend(Traits::NAMES.map(|name| format!("{species}_final_{name}")));
            }
        }
        heading
    }

    fn write_results(&self, mut sheet: Spreadsheet) -> Result<(), Error> {
        for (&run, outcome) in &self.outcomes {
            let mut row = self.key(run);
            row.extend([outcome.tick.to_string(), outcome.digest.clone()]);
            for (species, &mutates) in &self.species {
                let tally = outcome.species.get(species);
                row.extend(tally.map(measures).unwrap_or_default());
                if mutates {
                    row.extend(tally.map(|tally| traits(&tally.end)).unwrap_or_default());
                }
            }
            sheet.row(row)?;
        }
        sheet.finish()
    }

    fn write_series(&self, mut sheet: Spreadsheet) -> Result<(), Error> {
        for (run, outcome) in self.folder.outcomes() {
            let key = self.key(run);
            for sample in &outcome.series {
                for (species, state) in outcome.species.keys().zip(&sample.species) {
                    let counts = [sample.tick.to_string(), species.clone(), state.population.to_string()];
                    sheet.row(key.iter().chain(&counts).chain(&traits(state)))?;
                }
            }
        }
        sheet.finish()
    }
}

fn measures(tally: &Tally) -> [String; MEASURES.len()] {
    [
        tally.end.population.to_string(),
        tally.mean.to_string(),
        tally.extinct_tick.map(|tick| tick.to_string()).unwrap_or_default(),
        tally.births.to_string(),
        tally.deaths.to_string(),
        tally.faults.to_string(),
    ]
}

fn traits(state: &State) -> [String; Traits::NAMES.len()] {
    std::array::from_fn(|index| state.traits.get(index).map(f64::to_string).unwrap_or_default())
}
