//! Splitting a file into a header and rows of cells.

use crate::words::quoted;

/// Ties go to the later. The comma is first, since it is the likeliest to be inside a cell.
pub(crate) const SEPARATORS: [u8; 4] = *b",;\t|";
/// The header is looked for among this many rows that are not empty.
pub(crate) const MAX_ABOVE: usize = 30;
pub(crate) const MAX_COLUMNS: usize = 1000;

/// A line, counted from 1, and what is wrong there.
pub(crate) type LineError = (usize, String);

pub(crate) struct Row {
    pub line: usize,
    pub(super) record: csv::StringRecord,
}

impl Row {
    pub fn cells(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator + Clone {
        (0..self.record.len()).map(|at| self.cell(at))
    }

    /// Empty past the row's end.
    pub fn cell(&self, at: usize) -> &str {
        self.record.get(at).unwrap_or_default().trim()
    }

    /// The number of cells up to the last that holds anything.
    pub fn width(&self) -> usize {
        self.cells().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }
}

/// The rows that are not empty. `text` must have `\n` line ends.
pub(crate) fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // `csv` gives a row the position of the first of any blank lines before it.
    let line = |at: &csv::Position| {
        at.line() as usize + text.as_bytes()[at.byte() as usize..].iter().take_while(|&&byte| byte == b'\n').count()
    };
    // A flexible reader of text in memory has no errors.
    let rows =
        reader.into_records().flatten().map(move |record| Row { line: record.position().map_or(1, line), record });
    rows.filter(|row| row.width() > 0)
}

pub(crate) struct Sheet {
    pub separator: u8,
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Sheet {
    /// `above` rows come before the header.
    pub fn split(text: &str, separator: u8, above: usize, max_rows: usize) -> Result<Self, LineError> {
        let mut rows = rows(text, separator).skip(above);
        let header = rows.next().ok_or((1, "the file is empty".to_owned()))?;
        if header.cells().len() > MAX_COLUMNS {
            return Err((header.line, format!("there are more columns than the limit of {MAX_COLUMNS}")));
        }
        let rows = Vec::from_iter(rows.take(max_rows + 1));
        if let Some(extra) = rows.get(max_rows) {
            return Err((extra.line, format!("there are more rows than the limit of {max_rows}")));
        }
        // An unclosed quotation mark swallows every later line, so test whether it would swallow an added one.
        let last = rows.last().unwrap_or(&header);
        let start = last.record.position().map_or(0, |at| at.byte() as usize);
        if self::rows(&format!("{}\nadded", &text[start..]), separator).last().is_some_and(|row| row.cell(0) != "added")
        {
            return Err((last.line, "a quotation mark in this row is never closed".to_owned()));
        }
        Ok(Self { separator, header, rows })
    }

    /// Refuses a value in a column with no heading and, if `is_exact`, any row longer than the header. `heading` is the
    /// message's word for a heading.
    pub fn check_widths(&self, heading: &str, is_exact: bool) -> Result<(), LineError> {
        for row in &self.rows {
            // A first column with no name is the index that pandas and R write.
            let mut unnamed = row.cells().enumerate().skip(1).filter(|&(at, _)| self.header.cell(at).is_empty());
            if let Some((_, stray)) = unnamed.find(|(_, cell)| !cell.is_empty()) {
                return Err((row.line, format!("{} is in a column that has no {heading} above it", quoted(stray))));
            } else if is_exact && row.cells().len() > self.header.cells().len() {
                return Err((row.line, "this row has more cells than the header".to_owned()));
            }
        }
        Ok(())
    }
}
