//! A raster that is opened by itself, as a landscape.

use std::path::Path;

use super::file_types::hint_for_picture;
use super::limits::MAX_AMOUNT;
use super::model_spec::FieldSpec;
use super::named_files::is_picture_name;
use super::spec::Spec;
use super::{Files, Folder, raster};
use crate::navigation::MAX_SIDE;
use crate::words::number;
use crate::{Error, ErrorKind};

/// A world with the raster as its one field.
pub(super) fn of(path: &Path) -> Result<(Spec, Files), Error> {
    let (name, mut files) = (path.file_name().unwrap_or_default().to_string_lossy(), Files::new(Folder::beside(path)));
    let raster = raster::read(&name, &mut files, 0).map_err(|error| {
        let hint = hint_for_picture(path).filter(|_| is_picture_name(&name));
        error.reworded(|text| hint.map_or(text.clone(), |hint| format!("{text}\nIf {hint}")))
    })?;
    let ([low, high], columns, rows) = (raster.range, raster.columns, raster.rows());
    if let Some(odd) = [low, high].into_iter().find(|value| value.abs() > MAX_AMOUNT) {
        let cause = if low > high {
            "none of its cells has data".to_owned()
        } else {
            format!("it holds {odd:e}, which is past the limit of {MAX_AMOUNT:e}; mark that as no data")
        };
        return Err(Error::in_file(ErrorKind::File, path, cause));
    }
    let cell = [FieldSpec::DEFAULT_CELL, 1.0].into_iter().find(|cell| cell * columns.max(rows) as f64 <= MAX_SIDE);
    let height = FieldSpec {
        file: Some(name.to_string()),
        cell: cell.or(Some(0.1)),
        min: (low < 0.0).then_some(low.floor()),
        relief: true,
        ..FieldSpec::default()
    };
    let [low, high] = [low, high].map(number);
    let about = format!(
        "{name} has {columns} by {rows} cells, with values from {low} to {high}. Scripts can sense it as the field \"height\"."
    );
    Ok((Spec { description: Some(about), fields: [("height".to_owned(), height)].into(), ..Spec::default() }, files))
}
