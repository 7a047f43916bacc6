//! `--csv`: a row for each tick and species.

use std::path::Path;

use super::run_file::RunFile;
use crate::experiment::{CsvWriter, Dialect, Recorder, Retention, rounded};
use crate::tooling::Traits;
use crate::{Error, Simulation};

pub(crate) struct CountsFile {
    csv: CsvWriter,
    recorder: Recorder,
}

impl CountsFile {
    pub fn create(path: &Path, dialect: Dialect, simulation: &Simulation) -> Result<Self, Error> {
        let recorder = Recorder::without_measures(simulation, 1, Retention::Latest(2));
        let counts =
            ["tick", "species", "population", "births", "deaths", "total_births", "total_deaths"].map(String::from);
        let heading = counts.into_iter().chain(Traits::NAMES.map(|name| format!("mean_{name}")));
        Ok(Self { csv: CsvWriter::create(path, dialect, heading)?, recorder })
    }
}

impl RunFile for CountsFile {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        self.recorder.record(simulation);
        let samples = self.recorder.samples();
        let (earlier, latest) = (&samples[0], &samples[samples.len() - 1]);
        for (index, (name, census)) in simulation.censuses().enumerate() {
            let [before, now] =
                [&earlier.censuses[index], census].map(|census| [census.births(), census.total_deaths()]);
            let counts = [census.population(), now[0] - before[0], now[1] - before[1], now[0], now[1]]
                .map(|count| count.to_string());
            let means = latest.traits[index]
                .map(|means| means.values().map(|mean| rounded(mean).to_string()))
                .unwrap_or_default();
            self.csv.row([simulation.tick().to_string(), name.to_owned()].into_iter().chain(counts).chain(means))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Error> {
        self.csv.finish()
    }
}
