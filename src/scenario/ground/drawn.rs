//! Cells that a user drew, and the rows of marks that are one way to draw them.

use std::collections::HashMap;

use super::GroundSpec;
use super::types::WALL;
use crate::ground::{Cover, GroundType, MAX_CELLS, type_named};
use crate::scenario::problem::{Problems, key_path};
use crate::words::{quoted, same_key};

/// Stands among the kinds for a wall.
pub(super) const WALLED: u8 = u8::MAX;

/// Beside these, `.` is the base and `#` a wall.
pub(super) const USUAL_MARKS: [(char, Cover); 11] = [
    (',', Cover::Grass),
    ('~', Cover::Water),
    ('-', Cover::Shallows),
    (':', Cover::Sand),
    ('%', Cover::Mud),
    ('&', Cover::Forest),
    ('*', Cover::Snow),
    ('^', Cover::Rock),
    (';', Cover::Savanna),
    ('=', Cover::Dirt),
    ('!', Cover::Ash),
];

pub(super) struct Drawn {
    pub columns: usize,
    /// Row by row.
    pub kinds: Vec<u8>,
}

pub(super) fn type_or_wall(types: &[GroundType], name: &str) -> Result<u8, String> {
    if same_key(name, WALL) { Ok(WALLED) } else { type_named(types, name) }
}

pub(super) fn from_rows(
    spec: &GroundSpec,
    rows: &[String],
    types: &[GroundType],
    base: u8,
    problems: &mut Problems,
) -> Option<Drawn> {
    let usual = USUAL_MARKS.map(|(mark, cover)| (mark, cover as u8));
    let mut marks: HashMap<char, u8> = usual.into_iter().chain([('.', base), ('#', WALLED)]).collect();
    for (mark, name) in &spec.marks {
        let letter = mark.parse::<char>().map_err(|_| "a mark is one character".to_owned());
        let meaning = letter.and_then(|letter| Ok((letter, type_or_wall(types, name)?)));
        let (letter, kind) = meaning.map_err(|cause| problems.add(key_path!("ground", "marks", mark), cause)).ok()?;
        marks.insert(letter, kind);
    }
    let in_either_case = |mark: char| {
        marks.get(&mark).or_else(|| mark.to_lowercase().chain(mark.to_uppercase()).find_map(|mark| marks.get(&mark)))
    };
    let mut drawn = Drawn { columns: 0, kinds: Vec::new() };
    for (index, row) in rows.iter().enumerate() {
        let row = if marks.contains_key(&' ') { row } else { row.trim_end() };
        let kinds: Result<Vec<u8>, char> = row.chars().map(|mark| in_either_case(mark).copied().ok_or(mark)).collect();
        let cause = match kinds {
            Err(mark) => format!("the mark {} has no meaning; give it one in \"marks\"", quoted(&mark.to_string())),
            Ok(kinds) if kinds.is_empty() => continue,
            Ok(kinds) if drawn.columns > 0 && kinds.len() != drawn.columns => {
                format!("this row has {} cells, but the first has {}", kinds.len(), drawn.columns)
            }
            Ok(kinds) if drawn.kinds.len() + kinds.len() > MAX_CELLS => {
                format!("the rows have more cells than the limit of {MAX_CELLS}")
            }
            Ok(kinds) => {
                drawn.columns = kinds.len();
                drawn.kinds.extend(kinds);
                continue;
            }
        };
        problems.add(key_path!("ground", "rows", index), cause);
        return None;
    }
    if drawn.kinds.is_empty() {
        problems.add(key_path!("ground", "rows"), "the rows are empty");
    }
    Some(drawn).filter(|drawn| drawn.columns > 0)
}
