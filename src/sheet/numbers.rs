//! Numbers as spreadsheets write them in different countries: `0,5`, `1 000`, `1.234,5` and `25%`.

use std::collections::BTreeSet;

use crate::words::quoted;

/// Thousands separators that are never decimal marks.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\'', '’', '_'];

struct ParsedCell<'a> {
    is_negative: bool,
    body: &'a str,
    exponent: i32,
}

impl<'a> ParsedCell<'a> {
    fn of(cell: &'a str) -> Option<Self> {
        let (cell, shift) = cell.strip_suffix('%').map_or((cell, 0), |rest| (rest.trim_end(), 2));
        let (cell, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
        let body = cell.strip_prefix(['-', '−', '+']).unwrap_or(cell);
        let is_known = |mark: char| mark.is_ascii_digit() || ".,".contains(mark) || SPACERS.contains(&mark);
        let exponent = exponent.parse::<i32>().ok()?.saturating_sub(shift);
        (body.chars().all(is_known) && body.contains(|mark: char| mark.is_ascii_digit())).then_some(Self {
            is_negative: cell.starts_with(['-', '−']),
            body,
            exponent,
        })
    }

    /// The canonical form, if the cell is valid with this decimal mark.
    fn with_mark(&self, mark: char) -> Option<String> {
        let (whole, fraction) = self.body.split_once(mark).unwrap_or((self.body, ""));
        let groups: Vec<&str> = whole.split(|mark: char| !mark.is_ascii_digit()).collect();
        let is_grouped = (1..=3).contains(&groups[0].len())
            && !groups[0].starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        if (groups.len() > 1 && !is_grouped) || !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
            return None;
        }
        let (sign, whole) = (if self.is_negative { "-" } else { "" }, groups.concat());
        // A whole number may have more digits than a float holds.
        if fraction.is_empty() && self.exponent == 0 && !whole.starts_with('0') {
            return Some(format!("{sign}{whole}"));
        }
        let value: f64 = format!("{sign}0{whole}.{fraction}0e{}", self.exponent).parse().ok()?;
        value.is_finite().then(|| (value + 0.0).to_string())
    }
}

/// The fast path: a finite number in Rust's own syntax.
fn plain(cell: &str) -> Option<f64> {
    // Adding zero turns -0 into 0.
    cell.parse().ok().filter(|value: &f64| value.is_finite()).map(|value| value + 0.0)
}

/// Whether it is a number with either decimal mark.
pub(crate) fn is_number(cell: &str) -> bool {
    plain(cell).is_some()
        || ParsedCell::of(cell).is_some_and(|it| it.with_mark(',').or_else(|| it.with_mark('.')).is_some())
}

/// The file's decimal mark, if known.
#[derive(Clone, Copy)]
pub(crate) struct Notation(Option<char>);

impl Notation {
    /// Inferred from unambiguous cells. Otherwise a comma-separated file uses points.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>, has_commas_between: bool) -> Self {
        let (mut marks, mut is_plain) = (BTreeSet::new(), has_commas_between);
        for written in cells.filter(|cell| cell.contains(['.', ','])).filter_map(ParsedCell::of) {
            is_plain &= !written.body.contains(',');
            marks.extend(match ['.', ','].map(|mark| written.with_mark(mark)) {
                [Some(_), None] => Some('.'),
                [None, Some(_)] => Some(','),
                _ => None,
            });
        }
        Self(if is_plain { Some('.') } else { marks.first().copied().filter(|_| marks.len() == 1) })
    }

    /// An error if it is not a number, or is ambiguous.
    pub fn number(&self, cell: &str) -> Result<f64, String> {
        let quick = match self.0 {
            Some('.') => plain(cell),
            _ if cell.contains('.') => None,
            Some(_) => plain(&cell.replace(',', ".")),
            None => plain(cell),
        };
        let value = if quick.is_some() { quick } else { self.read(cell)?.as_deref().and_then(plain) };
        value.ok_or_else(|| format!("expected a number, found {}", quoted(cell)))
    }

    /// `None` if it is not a number, and an error if it is ambiguous.
    pub fn read(&self, cell: &str) -> Result<Option<String>, String> {
        let Some(written) = ParsedCell::of(cell) else { return Ok(None) };
        match (['.', ','].map(|mark| written.with_mark(mark)), self.0) {
            ([Some(by_point), Some(by_comma)], None) if by_point != by_comma => Err(format!(
                "{} could be {by_point} or {by_comma}; write one of those, with a fourth decimal if it has three",
                quoted(cell)
            )),
            ([_, by_comma @ Some(_)], Some(',')) => Ok(by_comma),
            ([by_point, by_comma], _) => Ok(by_point.or(by_comma)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(cells: &[&str]) -> Result<Vec<String>, String> {
        let notation = Notation::of(cells.iter().copied(), false);
        cells.iter().map(|cell| notation.read(cell).map(Option::unwrap_or_default)).collect()
    }

    #[test]
    fn each_countrys_numbers_come_out_alike() {
        let plain = ["0.5", "1500", "1234.5", "-0.002", "0.25", "1.5"];
        assert_eq!(read(&["0.50", "1,500", "1,234.5", "-2.00E-03", "25%", "1.500"]).unwrap(), plain);
        assert_eq!(read(&[",5", "1.500", "1.234,5", "−2,00E-03", "25 %", "1,500"]).unwrap(), plain);
        assert_eq!(read(&["+0,5", "1 500", "1’234,5", "-0,002", "25,0%", "1,5"]).unwrap(), plain);
        assert_eq!(read(&["18446744073709551615", "007", "0"]).unwrap(), ["18446744073709551615", "7", "0"]);
        assert_eq!(read(&["1,2,3", "1 2", "e", "1e999", "n/a", "."]).unwrap(), [""; 6]);
    }

    #[test]
    fn a_mark_that_could_part_thousands_or_decimals_is_not_guessed_at() {
        assert!(read(&["1,500", "2"]).unwrap_err().contains("could be 1500 or 1.5"));
        assert!(read(&["0.5", "0,5", "1.500"]).is_err());
    }
}
