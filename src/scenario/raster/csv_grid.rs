//! A grid of numbers with no header, as `--grid` writes it.

use std::ops::Range;

use super::room::Room;
use crate::field::Raster;
use crate::sheet::{LineError, MAX_ABOVE, Notation, Row, SEPARATORS, is_missing, is_number, rows};

/// The decimal mark is inferred from this many cells that have one.
const SAMPLE: usize = 10_000;

pub(super) fn decode(text: &str, room: Room) -> Result<Raster, LineError> {
    let lines = || text.lines().filter(|line| line.contains(char::is_alphanumeric));
    let last = lines().next_back().unwrap_or_default().trim_matches(' ');
    // NumPy separates by spaces.
    let separator =
        SEPARATORS.into_iter().rev().chain([b' ']).find(|mark| last.as_bytes().contains(mark)).unwrap_or(b',');
    let filled = |row: &Row| -> Range<usize> { row.cells().take_while(|cell| cell.is_empty()).count()..row.width() };
    let count = |row: &Row| row.cells().filter(|cell| !cell.is_empty()).count();

    let is_data = |row: &Row| {
        row.cells().filter(|cell| !cell.is_empty()).take(SAMPLE).all(|cell| is_missing(cell) || is_number(cell))
    };
    let above = Vec::from_iter(rows(text, separator).take(MAX_ABOVE).take_while(|row| !is_data(row)));
    let data = || rows(text, separator).skip(above.len());
    let first = data()
        .next()
        .filter(is_data)
        .ok_or((1, "this has no rows of numbers alone, so it is not a raster".to_owned()))?;
    // A title is skipped, but a header means that the rows are not a map's.
    let is_header = |row: &&Row| count(row) + 1 >= count(&first) && (count(row) > 1 || count(&first) == 1);
    if let Some(header) = above.iter().find(is_header) {
        let cause = "this row is not all numbers; a raster has no header, and no column of row names";
        return Err((header.line, cause.to_owned()));
    }
    let height = text.lines().skip(first.line - 1).filter(|line| line.contains(char::is_alphanumeric)).count();
    room.check(count(&first) as u64, height as u64).map_err(|cause| (first.line, cause))?;

    let marked =
        |row: Row| Vec::from_iter(row.cells().filter(|cell| cell.contains(['.', ','])).take(SAMPLE).map(str::to_owned));
    let sample = Vec::from_iter(data().flat_map(marked).take(SAMPLE));
    let (notation, mut values) =
        (Notation::of(sample.iter().map(String::as_str), b", ".contains(&separator)), Vec::new());
    for row in data() {
        if count(&row) != count(&first)
            || (separator != b' ' && (filled(&row) != filled(&first) || filled(&row).len() != count(&row)))
        {
            let (own, usual) = (count(&row), count(&first));
            let found = if own == usual {
                "this row has an empty cell".to_owned()
            } else {
                format!("this row has {own} values, but the first has {usual}")
            };
            return Err((row.line, format!("{found}; a raster has no header, and has NA where there is no data")));
        }
        for cell in row.cells().filter(|cell| !cell.is_empty()) {
            values.push(if is_missing(cell) {
                f64::NAN
            } else {
                notation.number(cell).map_err(|cause| (row.line, cause))?
            });
        }
    }
    Ok(Raster::new(count(&first), values))
}
