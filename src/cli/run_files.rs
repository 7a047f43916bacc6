//! The files that a run writes as it goes.

use std::io::Write;
use std::path::Path;

use serde::Serialize;

use crate::experiment::{Dialect, Spreadsheet, rounded};
use crate::files::OutputFile;
use crate::organism::Traits;
use crate::simulation::{Recorder, Retention};
use crate::{Error, Id, Simulation};

/// `--csv`: a row for each tick and species.
pub(super) struct CountsFile {
    sheet: Spreadsheet,
    recorder: Recorder,
}

impl CountsFile {
    pub fn create(path: &Path, dialect: Dialect, simulation: &Simulation) -> Result<Self, Error> {
        let recorder = Recorder::new(simulation.populations(), 1, Retention::Latest(2));
        let counts =
            ["tick", "species", "population", "births", "deaths", "total_births", "total_deaths"].map(String::from);
        let heading = counts.into_iter().chain(Traits::NAMES.map(|name| format!("mean_{name}")));
        Ok(Self { sheet: Spreadsheet::create(path, dialect, heading)?, recorder })
    }

    pub fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        self.recorder.record(simulation.populations());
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
            self.sheet.row([simulation.tick().to_string(), name.to_owned()].into_iter().chain(counts).chain(means))?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Error> {
        self.sheet.finish()
    }
}

/// `--trace`: a line for each tick, listing the living.
pub(super) struct TraceFile(OutputFile);

#[derive(Serialize)]
struct Frame<'a> {
    tick: u64,
    organisms: Vec<Traced<'a>>,
}

#[derive(Serialize)]
struct Traced<'a> {
    id: Id,
    species: &'a str,
    x: f64,
    y: f64,
    radius: f64,
}

impl TraceFile {
    pub fn create(path: &Path) -> Result<Self, Error> {
        OutputFile::create(path).map(Self)
    }

    pub fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        let organisms = simulation.organisms().map(|organism| {
            let position = organism.position();
            Traced {
                id: organism.id(),
                species: organism.species(),
                x: position.x,
                y: position.y,
                radius: organism.radius(),
            }
        });
        let frame = Frame { tick: simulation.tick(), organisms: organisms.collect() };
        serde_json::to_writer(&mut self.0, &frame).map_err(|cause| self.0.error(cause))?;
        writeln!(self.0).map_err(|cause| self.0.error(cause))
    }

    pub fn finish(self) -> Result<(), Error> {
        self.0.finish()
    }
}
