//! An ESRI ASCII grid: a header of keys and values, and then every cell, on lines of any length.

use super::room::Room;
use crate::field::Raster;
use crate::sheet::{LineError, is_missing};
use crate::words::{find_name, quoted, unknown};

/// Only the first three are used, since a world has its own units and origin.
const KEYS: [&str; 10] =
    ["ncols", "nrows", "NODATA_value", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy"];
/// The format's own default.
const NO_DATA: f64 = -9999.0;

fn key(word: &str) -> Option<usize> {
    find_name(word, KEYS.into_iter())
}

/// Each word with its line.
fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
}

pub(crate) fn is_ascii_grid(text: &str) -> bool {
    words(text).next().is_some_and(|(_, word)| key(word).is_some())
}

/// ArcGIS writes decimal commas where that is the custom.
fn number((line, word): (usize, &str)) -> Result<f64, LineError> {
    let value =
        word.parse().or_else(|_| word.replace(',', ".").parse()).ok().or_else(|| is_missing(word).then_some(f64::NAN));
    value.ok_or_else(|| (line, format!("expected a number, found {}", quoted(word))))
}

pub(super) fn decode(text: &str, room: Room) -> Result<Raster, LineError> {
    let (mut words, mut header) = (words(text).peekable(), [None; KEYS.len()]);
    while let Some((line, word)) =
        words.next_if(|&word| word.1.starts_with(char::is_alphabetic) && number(word).is_err())
    {
        let at = key(word).ok_or_else(|| (line, unknown("key of an ASCII grid", word, KEYS)))?;
        let value = words.next_if(|word| word.0 == line).ok_or_else(|| (line, format!("{} has no value", KEYS[at])))?;
        header[at] = Some((line, number(value)?));
    }
    let [columns, rows] = [0, 1].map(|at| match header[at] {
        Some((_, count)) if count >= 1.0 && count.fract() == 0.0 => Ok(count as u64),
        Some((line, count)) => Err((line, format!("{} must be a whole number from 1, not {count}", KEYS[at]))),
        None => Err((1, format!("the header of this ASCII grid has no {}", KEYS[at]))),
    });
    let (columns, rows, no_data) = (columns?, rows?, header[2].map_or(NO_DATA, |(_, value)| value));
    let cells = room.check(columns, rows).map_err(|cause| (1, cause))?;
    let mut values = Vec::new();
    for word in words.by_ref().take(cells) {
        values.push(number(word).map(|value| if is_no_data(value, no_data) { f64::NAN } else { value })?);
    }
    let expected = format!("the header gives {columns} by {rows} cells");
    match words.next() {
        Some((line, _)) => Err((line, format!("{expected}, but there are more values than that"))),
        None if values.len() < cells => {
            Err((text.lines().count(), format!("{expected}, but the file ends after {} values", values.len())))
        }
        None => Ok(Raster::new(columns as usize, values)),
    }
}

/// Programs often mark no data by the lowest float, and round it when they write it as text.
pub(super) fn is_no_data(value: f64, no_data: f64) -> bool {
    value == no_data || (no_data.abs() > 1e30 && (value / no_data - 1.0).abs() < 1e-4)
}
