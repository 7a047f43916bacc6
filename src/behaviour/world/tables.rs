//! The tables that the world's script reads and writes.

use super::WorldAccess;
use crate::Error;
use crate::organism::{Key, Table, Value};
use crate::sheet::MAX_COLUMNS;
use crate::words::quoted;

/// In bytes, since it becomes a file's name.
const MAX_NAME: usize = 100;

impl WorldAccess<'_> {
    /// The scenario's `tables`, by name. Each is a [list](Table::list) of rows, whose values are named by the header.
    pub fn tables(&self) -> &Table {
        &self.context.scenario().tables.all
    }

    /// Adds a row to the output table `name`, as an [event](crate::Event::Row). `values` has numbers, flags and text, by name.
    pub fn row(&mut self, name: &str, values: Table) -> Result<(), Error> {
        check_row(name, &values).map(|()| self.context.row(name, values)).map_err(Error::refused)
    }
}

fn check_row(name: &str, values: &Table) -> Result<(), String> {
    let is_plain = name.chars().all(|mark| mark.is_alphanumeric() || "_-. ".contains(mark));
    if !is_plain || name.len() > MAX_NAME || !name.starts_with(|mark: char| mark.is_alphanumeric() || mark == '_') {
        let rule = format!("up to {MAX_NAME} letters, digits, spaces, _, - and ., and start with a letter or a digit");
        return Err(format!("row was given the name {}; a table's name must have {rule}", quoted(name)));
    } else if values.entries().len() > MAX_COLUMNS {
        return Err(format!("row was given more values than the limit of {MAX_COLUMNS}"));
    }
    values.entries().iter().try_for_each(|entry| match entry {
        (Key::Index(_), _) => Err("row needs its values by name, as in { id = 1, coins = 5 }".to_owned()),
        (key, Value::Table(_)) => Err(format!("row was given a table as {key}; a cell holds a number, a flag or text")),
        (key, Value::Number(number)) if !number.is_finite() => {
            Err(format!("row was given {number} as {key}; numbers must be finite"))
        }
        _ => Ok(()),
    })
}
