//! CSV files in which users' text stays text.

use std::borrow::Cow;
use std::collections::HashSet;
use std::io::Write;
use std::path::Path;

use crate::files::OutputFile;
use crate::{Error, ErrorKind};

/// Excel keeps this many digits of a number.
const EXCEL_DIGITS: usize = 15;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Plain,
    /// Adds a byte order mark, and quotes values that Excel would alter.
    Excel,
}

/// Replaces its file atomically when finished.
pub(crate) struct CsvWriter {
    writer: csv::Writer<OutputFile>,
    dialect: Dialect,
}

impl CsvWriter {
    pub fn create(
        path: &Path,
        dialect: Dialect,
        heading: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let mut csv = Self::headless(path, dialect)?;
        csv.row(heading).map(|()| csv)
    }

    pub fn headless(path: &Path, dialect: Dialect) -> Result<Self, Error> {
        let mut file = OutputFile::create(path)?;
        if dialect == Dialect::Excel {
            write!(file, "\u{feff}").map_err(|cause| file.error(cause))?;
        }
        Ok(Self { writer: csv::Writer::from_writer(file), dialect })
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
        let Self { writer, dialect } = self;
        let written = cells.into_iter().try_for_each(|cell| match cell.as_ref() {
            text if *dialect == Dialect::Excel && is_altered_by_excel(text) => {
                writer.write_field(format!("=\"{text}\""))
            }
            text => writer.write_field(&*escape_formula(text)),
        });
        written.and_then(|()| writer.write_record(None::<&[u8]>)).map_err(|cause| writer.get_ref().error(cause))
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.writer.flush().map_err(|cause| self.writer.get_ref().error(cause))?;
        self.writer.into_inner().map_err(|cause| Error::new(ErrorKind::File, cause.to_string()))?.finish()
    }
}

/// A digest, a long seed, or a name such as `007` or `3-4`. None contains a quote.
fn is_altered_by_excel(text: &str) -> bool {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    // A digest or a seed has at most 20 digits.
    let is_long = (EXCEL_DIGITS + 1..=20).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_padded = text.strip_prefix('0').is_some_and(is_digits);
    let is_like_a_date = !is_digits(text) && text.len() <= 20 && text.split(['-', '/', ':']).all(is_digits);
    is_long || is_padded || is_like_a_date
}

/// Text that a spreadsheet will not take for a formula. A negative number stays a number.
fn escape_formula(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_number = || text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number() { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// Appends the user's `names`, then `last`. A duplicate name gets `prefix`.
pub(super) fn add_columns(heading: &mut Vec<String>, prefix: &str, names: impl Iterator<Item = String>, last: &[&str]) {
    let last = last.iter().map(|&name| name.to_owned());
    let mut taken: HashSet<String> = heading.iter().cloned().chain(last.clone()).collect();
    for mut name in names {
        while !taken.insert(name.clone()) {
            name.insert_str(0, prefix);
        }
        heading.push(name);
    }
    heading.extend(last);
}

pub(crate) fn cell(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn excel_gets_as_text_only_what_it_would_alter() {
        for altered in ["1234567890123456", "12345678901234e5", "18446744073709551615", "007", "3-4", "1/2"] {
            assert!(is_altered_by_excel(altered), "{altered}");
        }
        for safe in ["", "0", "0.5", "-3", "1e3", "123456789012345", "12345678901.23456", "fox", "1-2\"&A1"] {
            assert!(!is_altered_by_excel(safe), "{safe}");
        }
    }

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        for formula in ["=1+1", " @SUM(A1)", "-1+2", "+cmd", "\tx", "-inf"] {
            assert_eq!(escape_formula(formula), format!("'{formula}"));
        }
        for plain in ["-2.5", "fox", "a=b", ""] {
            assert_eq!(escape_formula(plain), plain);
        }
    }
}
