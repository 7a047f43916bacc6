//! `--measures`: a row for each tick and measure.

use std::path::Path;

use super::run_file::RunFile;
use crate::experiment::{Dialect, Spreadsheet};
use crate::{Error, Simulation};

pub(super) struct MeasuresFile {
    sheet: Spreadsheet,
    every: u64,
}

impl MeasuresFile {
    pub fn create(path: &Path, dialect: Dialect, every: u64) -> Result<Self, Error> {
        Ok(Self { sheet: Spreadsheet::create(path, dialect, ["tick", "measure", "value"])?, every })
    }
}

impl RunFile for MeasuresFile {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        if !simulation.tick().is_multiple_of(self.every) {
            return Ok(());
        }
        let tick = simulation.tick().to_string();
        simulation.measures().iter().try_for_each(|(name, value)| self.sheet.row([&tick, name, &value.to_string()]))
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Error> {
        self.sheet.finish()
    }
}
