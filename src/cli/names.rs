//! Flags that list the user's own names.

use super::console::{warn, warning};
use crate::Error;
use crate::experiment::MeasureNames;

/// Splits at commas, unless the whole `is_a_name`.
pub(super) fn listed(text: &str, is_a_name: impl Fn(&str) -> bool) -> Vec<&str> {
    if is_a_name(text) { vec![text] } else { text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect() }
}

/// The measures that `--chart` names, in their proper spelling.
pub(super) fn measures_in<'a>(
    written: impl IntoIterator<Item = &'a str>,
    known: &MeasureNames,
) -> Result<Vec<String>, Error> {
    each_once(written, |name| {
        let (name, doubt) = known.check(name).map_err(|cause| Error::refused(format!("--chart: {cause}")))?;
        doubt.into_iter().for_each(|doubt| warn(warning(doubt)));
        Ok(name)
    })
}

/// The `proper` spellings of what was written, in order and without repeats.
pub(super) fn each_once<'a>(
    written: impl IntoIterator<Item = &'a str>,
    proper: impl Fn(&'a str) -> Result<String, Error>,
) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for name in written {
        names.extend(Some(proper(name)?).filter(|name| !names.contains(name)));
    }
    Ok(names)
}
