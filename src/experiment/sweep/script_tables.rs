//! `tables/NAME.csv`: the rows that the world's script wrote in every run.

use std::collections::BTreeMap;

use super::Results;
use crate::Error;
use crate::experiment::Dialect;
use crate::experiment::output_table::TableWriter;
use crate::files::make_folder;

/// How many files are written in one pass over the runs.
const OPEN_FILES: usize = 64;

pub(super) fn write(results: &Results, dialect: Dialect) -> Result<(), Error> {
    for tables in Vec::from_iter(&results.tables).chunks(OPEN_FILES) {
        let mut files = BTreeMap::new();
        for &(name, keys) in tables {
            let path = results.folder.table_path(name);
            path.parent().map(make_folder).transpose()?;
            files.insert(name, TableWriter::create(&path, dialect, Some("run"), keys)?);
        }
        for (run, outcome) in results.folder.outcomes() {
            for (name, table) in &outcome.tables {
                let Some(file) = files.get_mut(name) else { continue };
                file.copy(Some(&(run + 1).to_string()), &table.columns, table.rows.as_bytes())?;
            }
        }
        files.into_values().try_for_each(TableWriter::finish)?;
    }
    Ok(())
}
