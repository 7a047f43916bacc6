//! Checking a scenario's `fields`, and filling in their defaults.

use super::limits::MAX_PATCHES;
use super::model_spec::FieldSpec;
use super::spec::Spec;
use super::{Problems, check_name, key_path, parse_colour};
use crate::field::{FieldRules, MAX_CELLS, MAX_FIELDS, cells_across};
use crate::geometry::Point;
use crate::words::same_key;

/// The default colours, used in rotation.
const COLOURS: [&str; 6] = ["yellow", "blue", "pink", "purple", "orange", "teal"];
/// The maximum cells that the patches of all fields may paint, counting overlaps.
const MAX_PAINTED: f64 = 5e8;

/// Sorted by name. `size` is the world's, if that is known.
pub(super) fn fields(spec: &Spec, size: Option<Point>, problems: &mut Problems) -> Vec<FieldRules> {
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
        let [columns, rows] = size.map_or([0; 2], |size| cells_across(size, given.cell));
        if cells + columns * rows > MAX_CELLS {
            let cause = format!(
                "{columns} by {rows} cells would pass the limit of {MAX_CELLS} for all fields together; make \"cell\" larger"
            );
            problems.add(key_path!("fields", name, "cell"), cause);
        } else {
            cells += columns * rows;
            let counts = [columns as usize, rows as usize];
            work += given.patches.iter().map(|patch| patch.swath().work(given.cell, counts).max(1.0)).sum::<f64>();
        }
        if work > MAX_PAINTED || given.patches.len() > MAX_PATCHES {
            let cause = format!("the patches are past the limit of {MAX_PATCHES}, or of {MAX_PAINTED} cells painted");
            problems.add(key_path!("fields", name, "patches"), cause);
        }
        let colour = parse_colour(given.colour.as_deref().unwrap_or(default_colour_name));
        let colour = colour.map_err(|cause| problems.add(key_path!("fields", name, "colour"), cause));
        let (colour, most) = (colour.unwrap_or_default(), given.most.unwrap_or(f64::INFINITY));
        let FieldSpec { cell, start, diffuse, decay, growth, .. } = *given;
        fields.push(FieldRules { name: name.clone(), cell, start, diffuse, decay, growth, most, colour });
    }
    fields
}
