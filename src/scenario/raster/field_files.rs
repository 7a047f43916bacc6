//! Reading the rasters that a scenario's fields name, and fitting them to the world.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::room::Room;
use super::{ascii_grid, csv_grid, geotiff, grey_png};
use crate::field::{MAX_CELLS, MAX_FIELDS, Raster, cells_across};
use crate::files::has_extension;
use crate::geometry::Point;
use crate::navigation::MAX_SIDE;
use crate::scenario::limits::MAX_RASTER_BYTES;
use crate::scenario::model_spec::FieldSpec;
use crate::scenario::named_files::is_binary_name;
use crate::scenario::spec::Spec;
use crate::scenario::{Files, Problems, key_path};
use crate::words::clipped;
use crate::{Error, ErrorKind};

/// Decodes and caches a raster, unless its cells and the `used` cells of other fields would pass the limit.
pub(crate) fn read(name: &str, files: &mut Files, used: u64) -> Result<Arc<Raster>, Error> {
    if let Some(raster) = files.rasters.get(name) {
        return Ok(Arc::clone(raster));
    }
    let room = Room(MAX_CELLS.saturating_sub(used));
    let raster = if is_binary_name(name) {
        let bytes = files.bytes(name, MAX_RASTER_BYTES)?;
        let is_png = has_extension(Path::new(name), "png");
        let decoded = if is_png { grey_png::decode(&bytes, room) } else { geotiff::decode(bytes, room) };
        decoded.map_err(|cause| Error::in_file(ErrorKind::File, name, cause))?
    } else {
        let text = files.text_up_to(name, MAX_RASTER_BYTES).map_err(|error| match error.location().line {
            Some(_) => error.reworded(|text| format!("{text}, or as a .tif or a .png if it is a binary raster")),
            None => error,
        })?;
        let is_ascii_grid = has_extension(Path::new(name), "asc") || ascii_grid::is_ascii_grid(&text);
        let decoded = if is_ascii_grid { ascii_grid::decode(&text, room) } else { csv_grid::decode(&text, room) };
        decoded.map_err(|(line, cause)| Error::on_line(ErrorKind::File, name, line, cause))?
    };
    Ok(Arc::clone(files.rasters.entry(name.to_owned()).or_insert(Arc::new(raster))))
}

/// The name, file and cell size of the field that gives the world its size, if any. A field with a `cell` is preferred.
pub(crate) fn sizing_field(spec: &Spec) -> Option<(&str, &str, f64)> {
    let with_files = spec.fields.iter().filter_map(|(name, field)| Some((name, field.file()?, field.cell)));
    let (name, file, cell) = with_files.min_by_key(|(.., cell)| cell.is_none())?;
    (spec.world.is_none() && spec.map.is_none()).then_some((name, file, cell.unwrap_or(FieldSpec::DEFAULT_CELL)))
}

/// Reads every field's raster into `files`. Returns the world's size, if one of them gives it.
pub(crate) fn read_all(spec: &Spec, files: &mut Files, problems: &mut Problems) -> Option<Point> {
    let (mut used, mut seen) = (0, BTreeSet::new());
    let named = spec.fields.iter().take(MAX_FIELDS).filter_map(|(name, field)| Some((name, field.file()?)));
    for (name, file) in named.filter(|&(_, file)| seen.insert(file)) {
        match read(file, files, used) {
            Err(error) => problems.add_error(key_path!("fields", name, "file"), error),
            Ok(raster) => {
                used += raster.values.len() as u64;
                let gaps = if raster.gaps == 1 {
                    "1 cell has no data, and holds".into()
                } else {
                    format!("{} cells have no data, and hold", raster.gaps)
                };
                problems.warnings.extend((raster.gaps > 0).then(|| format!("{}: {gaps} 0", clipped(file, 200))));
            }
        }
    }
    let (name, file, cell) = sizing_field(spec)?;
    let size = extent(files.rasters.get(file)?) * cell;
    if !(0.1..=MAX_SIDE).contains(&size.x) || !(0.1..=MAX_SIDE).contains(&size.y) {
        let cause =
            format!("the world would be {} by {} units, and each side must be from 0.1 to {MAX_SIDE}", size.x, size.y);
        problems.add(key_path!("fields", name, "cell"), cause);
        return None;
    }
    Some(size)
}

fn extent(raster: &Raster) -> Point {
    Point::new(raster.columns as f64, raster.rows() as f64)
}

/// The side of the raster's cells in a world of this size. With a `given` side, the edge may cut the last cells.
pub(crate) fn cell_for(raster: &Raster, given: Option<f64>, size: Point) -> Result<f64, String> {
    let (counts, Point { x: columns, y: rows }) = ([raster.columns as u64, raster.rows() as u64], extent(raster));
    let (across, down) = (size.x / columns, size.y / rows);
    let cell = given.unwrap_or(across.max(down));
    if cells_across(size, cell) == counts && (given.is_some() || across.min(down) > 0.99 * cell) {
        return Ok(cell);
    }
    let cause = match given {
        Some(cell) => format!("which at {cell} units each cover {} by {}", columns * cell, rows * cell),
        None => "which is another shape".to_owned(),
    };
    Err(format!(
        "the world is {} by {} units, but the raster is {columns} by {rows} cells, {cause}; leave out \"world\" to take the raster's size",
        size.x, size.y
    ))
}
