//! `--table`: the rows that the world's script adds to one of its tables.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Seek;
use std::path::{Path, PathBuf};

use super::run_file::RunFile;
use crate::cli::console::{warn, warning};
use crate::experiment::Dialect;
use crate::experiment::output_table::{RowSpool, TableWriter, new_rows};
use crate::files::{OutputFile, file_error};
use crate::words::{MAX_COMPARED, unknown};
use crate::{Error, Simulation};

pub(super) struct TableFile {
    path: PathBuf,
    dialect: Dialect,
    name: String,
    spool: RowSpool<File>,
    /// The names of the tables that the script has written.
    seen: BTreeSet<String>,
}

impl TableFile {
    pub fn create(path: &Path, dialect: Dialect, name: &str, simulation: &Simulation) -> Result<Self, Error> {
        if simulation.scenario().spec.script.is_none() {
            return Err(Error::refused(
                "--table: tables are written by the world's script, and this scenario has no \"script\"",
            ));
        }
        OutputFile::check(path)?;
        // The usual folder for temporary files may be in memory, so the output's own is tried first.
        let beside =
            path.parent().filter(|_| path.is_file() || !path.exists()).map(|folder| Path::new(".").join(folder));
        let file = beside.and_then(|folder| tempfile::tempfile_in(folder).ok()).map_or_else(tempfile::tempfile, Ok);
        let spool = RowSpool::new(
            file.map_err(|cause| file_error(path, format!("there is nowhere to gather its rows: {cause}")))?,
        );
        Ok(Self { path: path.to_owned(), dialect, name: name.to_owned(), spool, seen: BTreeSet::new() })
    }
}

impl RunFile for TableFile {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        for (name, values) in new_rows(simulation) {
            if name == self.name {
                self.spool.add(name, simulation.tick(), values).map_err(|error| file_error(&self.path, error))?;
            }
            if !self.seen.contains(name) && (self.seen.len() < MAX_COMPARED || name == self.name) {
                self.seen.insert(name.to_owned());
            }
        }
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<(), Error> {
        if !self.seen.contains(&self.name) {
            let cause = unknown("table", &self.name, self.seen.iter().map(String::as_str));
            warn(warning(format_args!("{} has no rows: {cause}", self.path.display())));
        }
        let (columns, mut rows) = self.spool.finish().map_err(|error| file_error(&self.path, error))?;
        rows.rewind().map_err(|cause| file_error(&self.path, cause))?;
        let mut file = TableWriter::create(&self.path, self.dialect, None, &columns.iter().cloned().collect())?;
        file.copy(None, &columns, rows).and_then(|()| file.finish())
    }
}
