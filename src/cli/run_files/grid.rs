//! `--grid`: a field's cells as the run leaves them, in rows from the top down and with no heading.

use std::path::Path;

use super::run_file::RunFile;
use crate::experiment::{CsvWriter, Dialect};
use crate::{Error, Simulation};

pub(super) struct GridFile {
    csv: CsvWriter,
    field: String,
}

impl GridFile {
    pub fn create(path: &Path, field: &str, simulation: &Simulation) -> Result<Self, Error> {
        let field = simulation
            .field(field)
            .map_err(|error| error.reworded(|cause| format!("--grid: {cause}")))?
            .name()
            .to_owned();
        Ok(Self { csv: CsvWriter::headless(path, Dialect::Plain)?, field })
    }
}

impl RunFile for GridFile {
    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<(), Error> {
        let field = simulation.field(&self.field)?;
        for row in field.values().chunks(field.columns()) {
            self.csv.row(row.iter().map(f64::to_string))?;
        }
        self.csv.finish()
    }
}
