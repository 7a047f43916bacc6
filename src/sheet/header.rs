//! Finding the separator and the header of a table whose headings may be anything.

use std::cmp::Reverse;

use super::numbers::is_number;
use super::rows::{LineError, MAX_ABOVE, Row, SEPARATORS, Sheet, rows};
use crate::words::same_key;

impl Sheet {
    /// Detects the separator and the header. A row with all the `expected` headings is preferred. Skipping a row that
    /// does not look like a title gives a warning.
    pub fn parse(
        text: &str,
        expected: &[&str],
        max_rows: usize,
        warnings: &mut Vec<LineError>,
    ) -> Result<Self, LineError> {
        let candidates = SEPARATORS.map(|separator| {
            let sample = Vec::from_iter(rows(text, separator).take(2 * MAX_ABOVE));
            let has_expected = |row: &Row| {
                !expected.is_empty() && expected.iter().all(|name| row.cells().any(|cell| same_key(cell, name)))
            };
            let above = sample.iter().position(has_expected).or_else(|| header_among(&sample))?;
            let header = &sample[above];
            let fitting = sample[above..].iter().filter(|row| (2..=header.width()).contains(&row.width())).count();
            let doubtful = sample[..above].iter().find(|row| !is_title(row)).map(|row| [row.line, header.line]);
            Some(((has_expected(header), fitting, header.width(), Reverse(above)), separator, doubtful))
        });
        // A tie goes to the last separator, so in a file of one column a comma is part of a number.
        let best = candidates.into_iter().flatten().max_by_key(|&(fit, ..)| fit);
        let ((.., Reverse(above)), separator, doubtful) =
            best.ok_or((1, "the file is empty, or has no header that names its columns".to_owned()))?;
        warnings.extend(
            doubtful
                .map(|[line, header]| (line, format!("this is skipped, since line {header} is taken for the header"))),
        );
        let sheet = Self::split(text, separator, above, max_rows)?;
        sheet.check_widths("heading", false).map(|()| sheet)
    }
}

fn is_title(row: &Row) -> bool {
    row.cells().filter(|cell| !cell.is_empty()).count() == 1 || row.cell(0).starts_with("# ")
}

fn has_numbers(row: &Row) -> bool {
    row.cells().any(is_number)
}

/// Whether a space follows each separator, as in a sentence.
fn is_prose(row: &Row) -> bool {
    row.record.iter().take(row.width()).skip(1).all(|cell| cell.starts_with(' '))
}

/// The header's index: the first row that is not a title, unless a later row with no numbers fits the data better.
fn header_among(sample: &[Row]) -> Option<usize> {
    let count = |width: usize| sample.iter().filter(|row| row.width() == width).count();
    let usual = sample.iter().map(Row::width).max_by_key(|&width| (count(width), width))?;
    let mut rows = sample.iter().enumerate().take(MAX_ABOVE).filter(|(_, row)| !is_title(row));
    let Some((first, row)) = rows.next().filter(|_| usual > 1 || !is_title(&sample[0])) else {
        return is_named(&sample[0]).then_some(0);
    };
    let is_better = |later: &Row| {
        let is_next_to_prose = later.line <= row.line + 2 && is_prose(row) && !is_prose(later);
        later.width() >= usual && !has_numbers(later) && (row.width() < usual || is_next_to_prose)
    };
    // No row below a full row of data can be the header.
    let mut notes = rows.take_while(|(_, later)| later.width() < usual || !has_numbers(later));
    let header = notes.find(|(_, later)| is_better(later)).map_or(first, |(at, _)| at);
    is_named(&sample[header]).then_some(header)
}

fn is_named(row: &Row) -> bool {
    row.cells().any(|cell| cell.contains(char::is_alphabetic) && !is_number(cell))
}
