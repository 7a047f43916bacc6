//! CSV files in which users' text stays text.

use std::borrow::Cow;
use std::path::Path;

use crate::files::OutputFile;
use crate::{Error, ErrorKind};

/// A CSV file that replaces the one at its path only when it is whole.
pub(crate) struct Spreadsheet(csv::Writer<OutputFile>);

impl Spreadsheet {
    pub fn create(path: &Path, heading: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let mut sheet = Self(csv::Writer::from_writer(OutputFile::create(path)?));
        sheet.row(heading)?;
        Ok(sheet)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> Result<(), Error> {
        let written = cells.into_iter().try_for_each(|cell| self.0.write_field(&*defused(cell.as_ref())));
        written.and_then(|()| self.0.write_record(None::<&[u8]>)).map_err(|cause| self.0.get_ref().error(cause))
    }

    pub fn finish(mut self) -> Result<(), Error> {
        self.0.flush().map_err(|cause| self.0.get_ref().error(cause))?;
        self.0.into_inner().map_err(|cause| Error::new(ErrorKind::File, cause.to_string()))?.finish()
    }
}

/// Text that a spreadsheet will not take for a formula. A negative number stays a number.
fn defused(text: &str) -> Cow<'_, str> {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let is_number = || text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    if is_formula && !is_number() { Cow::Owned(format!("'{text}")) } else { Cow::Borrowed(text) }
}

/// To four decimal places.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_become_text_and_numbers_stay_numbers() {
        for formula in ["=1+1", " @SUM(A1)", "-1+2", "+cmd", "\tx", "-inf"] {
            assert_eq!(defused(formula), format!("'{formula}"));
        }
        for plain in ["-2.5", "fox", "a=b", ""] {
            assert_eq!(defused(plain), plain);
        }
    }
}
