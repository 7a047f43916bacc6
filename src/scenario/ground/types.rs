//! The types of ground, and each species' pace, cost or fertility on them.

use std::collections::BTreeMap;

use super::GroundSpec;
use crate::ground::{Cover, GroundType, MAX_TYPES, type_named};
use crate::scenario::{KeyPath, Problems, check_name, key_path, parse_colour};
use crate::words::{quoted, same_key};

/// In `marks` and `colours`, it means an obstacle.
pub(super) const WALL: &str = "wall";
/// In a species' table, it stands for every type that the table does not name.
const OTHER: &str = "other";

/// The built-in types, and then the scenario's own by name.
pub(crate) fn types(spec: Option<&GroundSpec>, problems: &mut Problems) -> Vec<GroundType> {
    let (mut types, mut described): (Vec<GroundType>, u64) = (GroundType::built_in().collect(), 0);
    for (name, given) in spec.iter().flat_map(|spec| &spec.types) {
        let mut refuse = |cause: String| problems.add(key_path!("ground", "types", name), cause);
        let at = types.iter().position(|kind| same_key(name, &kind.name)).unwrap_or(types.len());
        if at == MAX_TYPES {
            refuse(format!("there are more types than the limit of {MAX_TYPES}, with the built-in ones"));
            break;
        } else if described >> at & 1 == 1 {
            refuse(format!("this is {} again; keep one, or rename it", quoted(&types[at].name)));
        } else if [WALL, OTHER].iter().any(|word| same_key(name, word)) {
            refuse("this word has a meaning of its own; rename the type".to_owned());
        } else if let Err(cause) = check_name("a type's", name) {
            refuse(cause);
        }
        described |= 1 << at;
        if at == types.len() {
            let cover = Cover::suggested_by(name).unwrap_or(Cover::Dirt);
            types.push(GroundType { name: name.clone(), pace: 1.0, fertility: 1.0, colour: cover.colour(), cover });
        }
        let colour = given.colour.as_deref().and_then(|text| {
            parse_colour(text).map_err(|cause| problems.add(key_path!("ground", "types", name, "colour"), cause)).ok()
        });
        let kind = &mut types[at];
        (kind.pace, kind.fertility) = (given.pace.unwrap_or(kind.pace), given.fertility.unwrap_or(kind.fertility));
        kind.cover = given.look.unwrap_or(kind.cover);
        kind.colour = colour.unwrap_or(kind.cover.colour());
    }
    types
}

/// For each type: what a species' `own` table at `path` gives it, or else the `default`.
pub(crate) fn by_ground(
    types: &[GroundType],
    own: &BTreeMap<String, f64>,
    default: fn(&GroundType) -> f64,
    path: KeyPath,
    problems: &mut Problems,
) -> Vec<f64> {
    let other = own.iter().find(|(name, _)| same_key(name, OTHER)).map(|(_, &value)| value);
    let mut values: Vec<f64> = types.iter().map(|kind| other.unwrap_or(default(kind))).collect();
    for (name, &value) in own.iter().filter(|(name, _)| !same_key(name, OTHER)) {
        match type_named(types, name) {
            Ok(at) => values[usize::from(at)] = value,
            Err(cause) => problems.add(path.join(name), cause),
        }
    }
    values
}
