//! The CSV files that a scenario gives its world's script to read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::limits::{MAX_LISTED, MAX_TABLE_CELLS, MAX_TABLES};
use super::{Files, Problems, check_name, key_path};
use crate::hash::StateHasher;
use crate::organism::{Key, Table};
use crate::sheet::{LineError, Sheet};
use crate::words::clipped;
use crate::{Error, ErrorKind};

#[derive(Default)]
pub(crate) struct Tables {
    /// By name, each a list of rows.
    pub all: Arc<Table>,
    pub cells: usize,
    pub(super) hash: u64,
    pub(super) warnings: Vec<String>,
}

impl Tables {
    pub(super) fn read(named: &BTreeMap<String, String>, files: &mut Files, problems: &mut Problems) -> Self {
        let (mut tables, mut all) = (Self::default(), Table::new());
        if named.len() > MAX_TABLES {
            problems
                .add(key_path!("tables"), format!("{} tables are more than the limit of {MAX_TABLES}", named.len()));
            return tables;
        }
        for (name, file) in named {
            let rows = check_name("a table's", name).map_err(Error::refused).and_then(|()| {
                read_sheet(file.trim(), files, &mut tables.warnings, |text, warnings| {
                    rows(text, &mut tables.cells, warnings)
                })
            });
            match rows {
                Ok(rows) => all.set(name, rows),
                Err(error) => problems.add_error(key_path!("tables", name), error),
            }
        }
        let mut hasher = StateHasher::default();
        hasher.add(&all);
        Self { all: Arc::new(all), hash: hasher.finish(), ..tables }
    }
}

/// Calls `read` on a CSV file's text, and gives its errors and warnings that file's name.
pub(super) fn read_sheet<Read>(
    file: &str,
    files: &mut Files,
    warnings: &mut Vec<String>,
    read: impl FnOnce(&str, &mut Vec<LineError>) -> Result<Read, LineError>,
) -> Result<Read, Error> {
    let mut found = Vec::new();
    let read = read(&files.text(file)?, &mut found);
    warnings.extend(found.into_iter().map(|(line, text)| format!("{}:{line}: {text}", clipped(file, 200))));
    read.map_err(|(line, cause)| Error::on_line(ErrorKind::Scenario, file, line, cause))
}

/// Adds its cells to `cells`.
fn rows(text: &str, cells: &mut usize, warnings: &mut Vec<LineError>) -> Result<Table, LineError> {
    let sheet = Sheet::parse(text, &[], MAX_LISTED, warnings)?;
    let columns = sheet.columns(MAX_TABLE_CELLS, warnings)?;
    *cells += columns.len() * sheet.rows.len();
    if *cells > MAX_TABLE_CELLS {
        return Err((
            sheet.header.line,
            format!("the tables together have more than the limit of {MAX_TABLE_CELLS} cells"),
        ));
    }
    let keys = Vec::from_iter(columns.iter().map(|column| Key::Name(column.name.into())));
    let row = |row| {
        let mut entries = thin_vec::ThinVec::with_capacity(keys.len());
        for (column, key) in columns.iter().zip(&keys) {
            entries.extend(column.value(row)?.map(|value| (key.clone(), value)));
        }
        Ok(Table::from_entries(entries))
    };
    sheet.rows.iter().map(row).collect()
}
