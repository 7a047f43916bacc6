//! `--measures`: a row for each tick and measure.

use std::collections::BTreeSet;
use std::path::Path;

use super::run_file::RunFile;
use crate::experiment::{CsvWriter, Dialect};
use crate::tooling::initial_value;
use crate::{Error, Simulation};

pub(super) struct MeasuresFile {
    csv: CsvWriter,
    every: u64,
    /// The first and last ticks that have rows.
    written: Option<[u64; 2]>,
    names: BTreeSet<String>,
}

impl MeasuresFile {
    pub fn create(path: &Path, dialect: Dialect, every: u64) -> Result<Self, Error> {
        let csv = CsvWriter::create(path, dialect, ["tick", "measure", "value"])?;
        Ok(Self { csv, every, written: None, names: BTreeSet::new() })
    }

    /// A count has no name until first recorded, so its earlier zeros are backfilled then.
    fn write_earlier_zeros<'a>(
        &mut self,
        names: impl Iterator<Item = &'a String>,
        simulation: &Simulation,
    ) -> Result<(), Error> {
        let is_a_species = |owner: &str| simulation.scenario().spec.species.contains_key(owner);
        for name in names {
            if self.names.contains(name) {
                continue;
            }
            self.names.insert(name.clone());
            let Some([first, last]) = self.written else { continue };
            for tick in (first / self.every..=last / self.every).map(|sample| sample * self.every) {
                if let Some(value) = initial_value(name, tick, is_a_species) {
                    self.csv.row([&tick.to_string(), name, &value.to_string()])?;
                }
            }
        }
        Ok(())
    }
}

impl RunFile for MeasuresFile {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        let tick = simulation.tick();
        if !tick.is_multiple_of(self.every) {
            return Ok(());
        }
        let measures = simulation.measures();
        self.write_earlier_zeros(measures.keys(), simulation)?;
        self.written = Some([self.written.map_or(tick, |[first, _]| first), tick]);
        let tick = tick.to_string();
        measures.iter().try_for_each(|(name, value)| self.csv.row([&tick, name, &value.to_string()]))
    }

    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<(), Error> {
        self.write_earlier_zeros(simulation.measures().keys(), simulation)?;
        self.csv.finish()
    }
}
