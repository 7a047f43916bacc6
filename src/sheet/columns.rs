//! A sheet's columns, each of one type.

use std::collections::BTreeSet;

use super::numbers::{Notation, is_number};
use super::rows::{LineError, Row, Sheet};
use crate::words::quoted;

#[derive(Clone, Copy, PartialEq)]
enum ColumnType {
    Numbers,
    Flags,
    Text,
}

pub(crate) struct Column<'a> {
    pub name: &'a str,
    pub at: usize,
    holds: ColumnType,
    notation: Notation,
}

/// Whether it is empty, or is a missing value as R, NumPy or Excel writes one.
pub(crate) fn is_missing(cell: &str) -> bool {
    ["", "NA", "NaN", "#N/A"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

fn flag(cell: &str) -> Option<bool> {
    [false, true].into_iter().find(|&flag| cell.eq_ignore_ascii_case(if flag { "true" } else { "false" }))
}

impl Sheet {
    /// The columns that have a heading. One that is read as text although it is mostly numbers gives a warning.
    pub fn columns(&self, max_cells: usize, warnings: &mut Vec<LineError>) -> Result<Vec<Column<'_>>, LineError> {
        let named = Vec::from_iter(self.header.cells().enumerate().filter(|(_, name)| !name.is_empty()));
        let (mut seen, line) = (BTreeSet::new(), self.header.line);
        if let Some((_, name)) = named.iter().find(|(_, name)| !seen.insert(name)) {
            return Err((line, format!("two columns are headed {}; rename one of them", quoted(name))));
        } else if named.len() * self.rows.len() > max_cells {
            let (columns, rows) = (named.len(), self.rows.len());
            return Err((line, format!("{columns} columns of {rows} rows would pass the limit of {max_cells} cells")));
        }
        let types = Vec::from_iter(named.iter().map(|&(at, name)| self.type_of(at, name, warnings)));
        let numeric = named.iter().zip(&types).filter(|&(_, &holds)| holds == ColumnType::Numbers);
        let cells = numeric.flat_map(|(&(at, _), _)| self.rows.iter().map(move |row| row.cell(at)));
        let notation = Notation::of(cells, self.separator == b',');
        Ok(named.into_iter().zip(types).map(|((at, name), holds)| Column { name, at, holds, notation }).collect())
    }

    fn type_of(&self, at: usize, name: &str, warnings: &mut Vec<LineError>) -> ColumnType {
        let given = || self.rows.iter().filter(|row| !is_missing(row.cell(at)));
        let Some(odd) = given().find(|row| !is_number(row.cell(at))) else { return ColumnType::Numbers };
        if given().all(|row| flag(row.cell(at)).is_some()) {
            return ColumnType::Flags;
        }
        let is_like_a_number = |row: &&Row| is_number(row.cell(at).trim_matches(['$', '€', '£', '¥', ' ']));
        if 2 * given().filter(is_like_a_number).count() >= given().count() {
            let (cell, name) = (quoted(odd.cell(at)), quoted(name));
            warnings.push((odd.line, format!("{cell} is not a number, so the whole column {name} is read as text")));
        }
        ColumnType::Text
    }
}

impl Column<'_> {
    /// Its value in a row, unless that is missing.
    pub fn value<'r, Value: From<f64> + From<bool> + From<&'r str>>(
        &self,
        row: &'r Row,
    ) -> Result<Option<Value>, LineError> {
        let cell = row.cell(self.at);
        Ok(match self.holds {
            ColumnType::Numbers => self.number(row)?.map(Value::from),
            ColumnType::Flags => flag(cell).map(Value::from),
            ColumnType::Text => (!cell.is_empty()).then(|| cell.into()),
        })
    }

    /// `None` if it is missing, and an error if it is anything else but a number.
    pub fn number(&self, row: &Row) -> Result<Option<f64>, LineError> {
        let cell = Some(row.cell(self.at)).filter(|cell| !is_missing(cell));
        cell.map(|cell| self.notation.number(cell).map_err(|cause| self.error(row, cause))).transpose()
    }

    pub fn error(&self, row: &Row, cause: String) -> LineError {
        (row.line, format!("under {}: {cause}", quoted(self.name)))
    }
}
