//! The tables and plots that a sweep writes. They depend on its stored runs alone, so that shards merge
//! into the very files that one machine would write.

use super::folder::OUTPUTS;
use super::{Results, SweepFolder, plots};
use crate::Error;
use crate::experiment::outcome::{State, Tally};
use crate::experiment::{Dialect, Spreadsheet};
use crate::files::write_whole;
use crate::organism::Traits;

const MEASURES: [&str; 6] = ["final", "mean", "extinct_tick", "births", "deaths", "faults"];

/// Writes `results.csv`, and once every run is done, the plots and time series too.
pub(crate) fn publish(folder: &SweepFolder, dialect: Dialect) -> Result<Results<'_>, Error> {
    let results = Results::read(folder);
    results.write(dialect)?;
    // A shard that finished meanwhile may have written the whole table, which this one has just replaced.
    let mut missing = (0..folder.design.grid.runs()).filter(|run| !results.outcomes.contains_key(run));
    if !results.is_complete() && missing.all(|run| folder.outcome(run).is_some()) {
        return publish(folder, dialect);
    }
    Ok(results)
}

impl Results<'_> {
    fn write(&self, dialect: Dialect) -> Result<(), Error> {
        let [results, plot, series, series_plot] = OUTPUTS.map(|name| self.folder.path().join(name));
        self.write_results(Spreadsheet::create(&results, dialect, self.heading())?)?;
        if !self.is_complete() {
            return Ok(());
        }
        write_whole(&plot, plots::by_value(self).svg()?.as_bytes())?;
        if self.design().grid.series.is_some() {
            let columns = ["tick", "species", "population"].map(String::from);
            let means = Traits::NAMES.map(|name| format!("mean_{name}"));
            self.write_series(Spreadsheet::create(&series, dialect, self.key_heading().chain(columns).chain(means))?)?;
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
