use super::console::{warn, warning};
use crate::Error;
use crate::experiment::MeasureNames;

/// Splits at commas, unless the whole text is a name.
pub(super) fn split_names(text: &str, is_a_name: impl Fn(&str) -> bool) -> Vec<&str> {
    if is_a_name(text) { vec![text] } else { text.split(',').map(str::trim).filter(|name| !name.is_empty()).collect() }
}

pub(super) fn measures_in<'a>(
    written: impl IntoIterator<Item = &'a str>,
    known: &MeasureNames,
) -> Result<Vec<String>, Error> {
    unique(written, |name| {
        let (name, hint) = known.check(name).map_err(|cause| Error::refused(format!("--chart: {cause}")))?;
        hint.into_iter().for_each(|hint| warn(warning(hint)));
        Ok(name)
    })
}

/// Canonical spellings, in order and without duplicates.
pub(super) fn unique<'a>(
    written: impl IntoIterator<Item = &'a str>,
    canonical: impl Fn(&'a str) -> Result<String, Error>,
) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for name in written {
        names.extend(Some(canonical(name)?).filter(|name| !names.contains(name)));
    }
    Ok(names)
}
