//! `--grid`: a field's cells as the run leaves them, in rows from the top down and with no heading.

use std::path::Path;

use super::run_file::RunFile;
use crate::experiment::{Dialect, Spreadsheet};
use crate::field::field_named;
use crate::{Error, Simulation};

pub(super) struct GridFile {
    sheet: Spreadsheet,
    field: usize,
}

impl GridFile {
    pub fn create(path: &Path, field: &str, simulation: &Simulation) -> Result<Self, Error> {
        let field =
            field_named(simulation.fields(), field).map_err(|cause| Error::refused(format!("--grid: {cause}")))?;
        Ok(Self { sheet: Spreadsheet::headless(path, Dialect::Plain)?, field })
    }
}

impl RunFile for GridFile {
    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<(), Error> {
        for row in simulation.fields()[self.field].rows() {
            self.sheet.row(row.iter().map(f64::to_string))?;
        }
        self.sheet.finish()
    }
}
