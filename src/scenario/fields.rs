//! Checking a scenario's `fields`, and filling in their defaults.

use super::limits::{MAX_AMOUNT, MAX_PATCHES};
use super::model_spec::FieldSpec;
use super::spec::Spec;
use super::syntax::format_limit;
use super::{Files, Problems, check_name, key_path, parse_colour, raster};
use crate::field::{FieldRules, MAX_CELLS, MAX_FIELDS, Raster, cells_across};
use crate::geometry::Point;
use crate::words::{clipped, same_key};

/// The default colours, used in rotation.
const COLOURS: [&str; 6] = ["yellow", "blue", "pink", "purple", "orange", "teal"];
/// The maximum cells that the patches of all fields may paint, counting overlaps.
const MAX_PAINTED: f64 = 5e8;

/// Sorted by name. `size` is the world's, if that is known. The rasters must have been read into `files`.
pub(super) fn fields(spec: &Spec, size: Option<Point>, files: &Files, problems: &mut Problems) -> Vec<FieldRules> {
    if spec.fields.len() > MAX_FIELDS {
        problems
            .add(key_path!("fields"), format!("{} fields are more than the limit of {MAX_FIELDS}", spec.fields.len()));
        return Vec::new();
    }
    let (mut fields, mut cells, mut work) = (Vec::new(), 0, 0.0);
    for ((name, given), default_colour_name) in spec.fields.iter().zip(COLOURS.into_iter().cycle()) {
        if let Err(cause) = check_name("a field's", name) {
            problems.add(key_path!("fields", name), cause);
        } else if spec.species.keys().any(|species| same_key(species, name)) {
            problems.add(key_path!("fields", name), "a species has this name too; rename one of them");
        } else if name.match_indices('.').any(|(at, _)| spec.species.contains_key(&name[..at])) {
            problems.add(key_path!("fields", name), "this begins as a species' measures do; rename it");
        }
        let raster = given.file().and_then(|file| files.rasters.get(file)).cloned();
        let fitted = raster.as_ref().zip(size).and_then(|(raster, size)| {
            let cell = raster::cell_for(raster, given.cell, size);
            cell.map_err(|cause| problems.add(key_path!("fields", name, "file"), cause)).ok()
        });
        let cell = fitted.or(given.cell).unwrap_or(FieldSpec::DEFAULT_CELL);
        let size = size.filter(|_| given.file.is_none() || fitted.is_some());
        let [columns, rows] = size.map_or([0; 2], |size| cells_across(size, cell));
        if cells + columns * rows > MAX_CELLS {
            let cause = format!(
                "{columns} by {rows} cells would pass the limit of {MAX_CELLS} for all fields together; make \"cell\" larger"
            );
            problems.add(key_path!("fields", name, "cell"), cause);
        } else {
            cells += columns * rows;
            let counts = [columns as usize, rows as usize];
            work += given.patches.iter().map(|patch| patch.swath().work(cell, counts).max(1.0)).sum::<f64>();
        }
        if work > MAX_PAINTED || given.patches.len() > MAX_PATCHES {
            let cause = format!("the patches are past the limit of {MAX_PATCHES}, or of {MAX_PAINTED} cells painted");
            problems.add(key_path!("fields", name, "patches"), cause);
        }
        let colour = parse_colour(given.colour.as_deref().unwrap_or(default_colour_name));
        let colour = colour.map_err(|cause| problems.add(key_path!("fields", name, "colour"), cause));
        let FieldSpec { start, diffuse, decay, growth, relief: is_relief, tiles: is_tiled, .. } = *given;
        let (min, max) = (given.min.unwrap_or(0.0), given.max.unwrap_or(f64::INFINITY));
        if let Err((key, cause)) = check_values(given, raster.as_deref(), min, max) {
            problems.add(key_path!("fields", name, key), cause);
        }
        let (name, colour) = (name.clone(), colour.unwrap_or_default());
        fields.push(FieldRules {
            name,
            cell,
            start,
            raster,
            diffuse,
            decay,
            growth,
            min,
            max,
            colour,
            is_relief,
            is_tiled,
        });
    }
    fields
}

/// An error names the key at fault.
fn check_values(given: &FieldSpec, raster: Option<&Raster>, min: f64, max: f64) -> Result<(), (&'static str, String)> {
    let starts = Some(("start", given.start)).filter(|_| given.start != 0.0);
    let mut written =
        starts.into_iter().chain([("max", max)]).chain(given.patches.iter().map(|patch| ("patches", patch.value)));
    if let Some((key, value)) = written.find(|&(_, value)| value < min) {
        return Err((key, format!("{value} is too small; the minimum is {min}, unless the field has a lower \"min\"")));
    } else if starts.is_some() && given.file.is_some() {
        return Err(("start", "give either \"start\" or \"file\"".to_owned()));
    }
    let max = max.min(MAX_AMOUNT);
    let Some(raster) = raster.filter(|raster| raster.range[0] < min || raster.range[1] > max) else { return Ok(()) };
    let at = raster.values.iter().position(|&value| value < min || value > max).unwrap_or_default();
    let (file, column, row) =
        (clipped(given.file().unwrap_or_default(), 200), at % raster.columns, at / raster.columns);
    let (side, limit) =
        if raster.values[at] < min { ("below the field's \"min\"", min) } else { ("above the field's \"max\"", max) };
    let [value, limit, low, high] = [raster.values[at], limit, raster.range[0], raster.range[1]].map(format_limit);
    Err((
        "file",
        format!(
            "{file} has {value} in column {column}, row {row} (counting from 0), which is {side} of {limit}; its values are from {low} to {high}"
        ),
    ))
}
