//! From a scenario's `fields` to their rules.

use super::limits::MAX_PATCHES;
use super::looks::parse_colour;
use super::names::check_name;
use super::problem::{Problems, key_path};
use super::spec::Spec;
use crate::field::{FieldRules, MAX_CELLS, MAX_FIELDS, cells_across};
use crate::geometry::Point;
use crate::words::same_key;

/// For fields that name none, in turn.
const COLOURS: [&str; 6] = ["yellow", "blue", "pink", "purple", "orange", "teal"];
/// In all fields together, counting each overlap of the brush with itself.
const MAX_PAINTED: f64 = 5e8;

/// Sorted by name. `size` is the world's, if that is known.
pub(super) fn fields(spec: &Spec, size: Option<Point>, problems: &mut Problems) -> Vec<FieldRules> {
    if spec.fields.len() > MAX_FIELDS {
        problems
            .add(key_path!("fields"), format!("{} fields are more than the limit of {MAX_FIELDS}", spec.fields.len()));
        return Vec::new();
    }
    let (mut fields, mut cells, mut work) = (Vec::new(), 0, 0.0);
    for ((name, given), usual_colour) in spec.fields.iter().zip(COLOURS.into_iter().cycle()) {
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
        let colour = parse_colour(given.colour.as_deref().unwrap_or(usual_colour));
        fields.push(FieldRules {
            name: name.clone(),
            cell: given.cell,
            start: given.start,
            diffuse: given.diffuse,
            decay: given.decay,
            growth: given.growth,
            most: given.most.unwrap_or(f64::INFINITY),
            colour: colour
                .map_err(|cause| problems.add(key_path!("fields", name, "colour"), cause))
                .unwrap_or_default(),
        });
    }
    fields
}
