//! A table that the world's script writes a row at a time.
//!
//! Its header is known only at the end, since any row may have a new key. Until then the rows are spooled as CSV, with
//! the tick first and then the columns in the order that they appeared.

use std::collections::{BTreeSet, HashMap};
use std::io::{Read, Write};
use std::path::Path;

use super::csv_writer::{CsvWriter, Dialect, add_columns};
use crate::sheet::MAX_COLUMNS;
use crate::sort::sort_by_key;
use crate::words::quoted;
use crate::{Error, ErrorKind, Event, Simulation, Table, Value};

/// The rows that the last tick added, each after its table's name.
pub(crate) fn new_rows(world: &Simulation) -> impl Iterator<Item = (&str, &Table)> {
    world
        .events()
        .iter()
        .filter_map(|event| if let Event::Row { table, values, .. } = event { Some((&**table, values)) } else { None })
}

pub(crate) struct RowSpool<Out: Write> {
    places: HashMap<String, usize>,
    writer: csv::Writer<Out>,
}

fn spool_error(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::File, format!("a table's rows could not be kept: {cause}"))
}

impl<Out: Write> RowSpool<Out> {
    pub fn new(out: Out) -> Self {
        Self { places: HashMap::new(), writer: csv::WriterBuilder::new().flexible(true).from_writer(out) }
    }

    /// Returns about how many bytes that took.
    pub fn add(&mut self, table: &str, tick: u64, values: &Table) -> Result<usize, Error> {
        let mut cells = vec![tick.to_string()];
        for (key, value) in values.named() {
            let next = self.places.len() + 1;
            let place = match self.places.get(key) {
                Some(&place) => place,
                None if next <= MAX_COLUMNS => *self.places.entry(key.to_owned()).or_insert(next),
                None => {
                    return Err(Error::refused(format!(
                        "the table {} has more columns than the limit of {MAX_COLUMNS}",
                        quoted(table)
                    )));
                }
            };
            cells.resize(cells.len().max(place + 1), String::new());
            cells[place] = match value {
                Value::Text(text) => text.clone(),
                Value::Number(number) => number.to_string(),
                flag => (*flag == Value::Flag(true)).to_string(),
            };
        }
        self.writer.write_record(&cells).map_err(spool_error)?;
        Ok(cells.iter().map(|cell| cell.len() + 1).sum())
    }

    /// Its columns after the tick, and where its rows went.
    pub fn finish(self) -> Result<(Vec<String>, Out), Error> {
        let mut columns = Vec::from_iter(self.places);
        sort_by_key(&mut columns, |&(_, place)| place);
        Ok((columns.into_iter().map(|(key, _)| key).collect(), self.writer.into_inner().map_err(spool_error)?))
    }
}

/// The finished file, which may join the rows of several spools.
pub(crate) struct TableWriter {
    csv: CsvWriter,
    keys: Vec<String>,
}

impl TableWriter {
    /// The header is `leading`, `tick` and then the keys in alphabetical order.
    pub fn create(
        path: &Path,
        dialect: Dialect,
        leading: Option<&str>,
        keys: &BTreeSet<String>,
    ) -> Result<Self, Error> {
        let mut keys = Vec::from_iter(keys.iter().cloned());
        sort_by_key(&mut keys, |key| key.to_lowercase());
        let mut heading = Vec::from_iter(leading.into_iter().chain(["tick"]).map(String::from));
        add_columns(&mut heading, "row.", keys.iter().cloned(), &[]);
        Ok(Self { csv: CsvWriter::create(path, dialect, heading)?, keys })
    }

    pub fn copy(&mut self, leading: Option<&str>, columns: &[String], spooled: impl Read) -> Result<(), Error> {
        let places: HashMap<&String, usize> = columns.iter().zip(1..).collect();
        let places = Vec::from_iter([Some(0)].into_iter().chain(self.keys.iter().map(|key| places.get(key).copied())));
        for row in csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(spooled).into_records() {
            let row = row.map_err(spool_error)?;
            self.csv.row(
                leading.into_iter().chain(places.iter().map(|place| place.and_then(|at| row.get(at)).unwrap_or(""))),
            )?;
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(), Error> {
        self.csv.finish()
    }
}
