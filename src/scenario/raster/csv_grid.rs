//! A grid of numbers with no header, as `--grid` writes it.

use super::room::Room;
use crate::field::Raster;
use crate::sheet::{LineError, MAX_ABOVE, Notation, Row, SEPARATORS, is_missing, is_number, rows};
use crate::words::quoted;

/// A header and the decimal mark are inferred from this many cells.
const SAMPLE: usize = 10_000;
const RULE: &str = "a raster has only numbers, with no header, and NA where there is no data";

fn filled(row: &Row) -> impl Iterator<Item = &str> {
    row.cells().filter(|cell| !cell.is_empty())
}

fn first_word(row: &Row) -> Option<&str> {
    filled(row).take(SAMPLE).find(|cell| !is_missing(cell) && !is_number(cell))
}

pub(super) fn decode(text: &str, room: Room) -> Result<Raster, LineError> {
    let has_content = |line: &&str| line.contains(char::is_alphanumeric);
    let last = text.lines().rfind(has_content).unwrap_or_default().trim_matches(' ');
    // NumPy separates by spaces.
    let separator =
        SEPARATORS.into_iter().rev().chain([b' ']).find(|mark| last.as_bytes().contains(mark)).unwrap_or(b',');
    let above = Vec::from_iter(rows(text, separator).take(MAX_ABOVE).take_while(|row| first_word(row).is_some()));
    let data = || rows(text, separator).skip(above.len());
    let first = data().next().filter(|row| first_word(row).is_none());
    let columns = first.as_ref().map_or(0, |row| filled(row).count());
    // A title is skipped, but a header means that this is a table and not a raster.
    if let Some(header) = above.iter().find(|row| filled(row).count() >= columns.saturating_sub(1).max(columns.min(2)))
    {
        return Err((header.line, format!("found {}; {RULE}", quoted(first_word(header).unwrap_or_default()))));
    }
    let first = first.ok_or((1, "the file is empty".to_owned()))?;
    let height = text.lines().skip(first.line - 1).filter(has_content).count();
    room.check(columns as u64, height as u64).map_err(|cause| (first.line, cause))?;

    let marked =
        |row: Row| Vec::from_iter(row.cells().filter(|cell| cell.contains(['.', ','])).take(SAMPLE).map(str::to_owned));
    let sample = Vec::from_iter(data().flat_map(marked).take(SAMPLE));
    let notation = Notation::of(sample.iter().map(String::as_str), b", ".contains(&separator));
    // A spreadsheet may have empty columns to the left of the grid.
    let margin =
        data().take(MAX_ABOVE).map(|row| row.cells().take_while(|cell| cell.is_empty()).count()).min().unwrap_or(0);
    let mut values = Vec::new();
    for row in data() {
        let count = filled(&row).count();
        if separator != b' ' && (row.width() != margin + count || row.cell(margin).is_empty()) {
            return Err((row.line, format!("this row has an empty cell; {RULE}")));
        } else if count != columns {
            return Err((row.line, format!("this row has {count} values, but the first has {columns}; {RULE}")));
        }
        for cell in filled(&row) {
            values.push(if is_missing(cell) {
                f64::NAN
            } else {
                notation.number(cell).map_err(|cause| (row.line, cause))?
            });
        }
    }
    Ok(Raster::new(columns, values))
}
