//! The one reader of CSV files, which takes them as spreadsheets save them and as people type them.

mod columns;
mod header;
mod numbers;
mod rows;

pub(crate) use columns::{Column, is_missing};
pub(crate) use numbers::{Notation, is_number};
pub(crate) use rows::{LineError, MAX_ABOVE, MAX_COLUMNS, Row, SEPARATORS, Sheet, rows};
