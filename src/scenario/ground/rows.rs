//! Reading and writing the ground as rows of characters.

use std::collections::HashMap;

use super::types::WALL;
use super::{GroundSpec, PatchSpec};
use crate::geometry::Point;
use crate::ground::{Cover, Ground, GroundType, MAX_CELLS, cells_over, type_named};
use crate::scenario::problem::{Problems, key_path};
use crate::sort::CollectTree;
use crate::words::{quoted, same_key};

/// The type index that means a wall.
pub(super) const WALL_CELL: u8 = u8::MAX;

/// In addition, `.` is the base type and `#` is a wall.
const DEFAULT_MARKS: [(char, Cover); 11] = [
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
/// The marks written for the scenario's own types, in order.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

pub(super) struct CellTypes {
    pub columns: usize,
    /// Row by row.
    pub kinds: Vec<u8>,
}

pub(super) fn type_or_wall(types: &[GroundType], name: &str) -> Result<u8, String> {
    if same_key(name, WALL) { Ok(WALL_CELL) } else { type_named(types, name) }
}

pub(super) fn from_rows(
    spec: &GroundSpec,
    rows: &[String],
    types: &[GroundType],
    base: u8,
    problems: &mut Problems,
) -> Option<CellTypes> {
    let default = DEFAULT_MARKS.map(|(mark, cover)| (mark, cover as u8));
    let mut marks: HashMap<char, u8> = default.into_iter().chain([('.', base), ('#', WALL_CELL)]).collect();
    for (mark, name) in &spec.marks {
        let letter = mark.parse::<char>().map_err(|_| "a mark is one character".to_owned());
        let meaning = letter.and_then(|letter| Ok((letter, type_or_wall(types, name)?)));
        let (letter, kind) = meaning.map_err(|cause| problems.add(key_path!("ground", "marks", mark), cause)).ok()?;
        marks.insert(letter, kind);
    }
    let in_either_case = |mark: char| {
        marks.get(&mark).or_else(|| mark.to_lowercase().chain(mark.to_uppercase()).find_map(|mark| marks.get(&mark)))
    };
    let mut grid = CellTypes { columns: 0, kinds: Vec::new() };
    for (index, row) in rows.iter().enumerate() {
        let row = if marks.contains_key(&' ') { row } else { row.trim_end() };
        let kinds: Result<Vec<u8>, char> = row.chars().map(|mark| in_either_case(mark).copied().ok_or(mark)).collect();
        let cause = match kinds {
            Err(mark) => format!("the mark {} has no meaning; give it one in \"marks\"", quoted(&mark.to_string())),
            Ok(kinds) if kinds.is_empty() => continue,
            Ok(kinds) if grid.columns > 0 && kinds.len() != grid.columns => {
                format!("this row has {} cells, but the first has {}", kinds.len(), grid.columns)
            }
            Ok(kinds) if grid.kinds.len() + kinds.len() > MAX_CELLS => {
                format!("the rows have more cells than the limit of {MAX_CELLS}")
            }
            Ok(kinds) => {
                grid.columns = kinds.len();
                grid.kinds.extend(kinds);
                continue;
            }
        };
        problems.add(key_path!("ground", "rows", index), cause);
        return None;
    }
    if grid.kinds.is_empty() {
        problems.add(key_path!("ground", "rows"), "the rows are empty");
    }
    Some(grid).filter(|grid| grid.columns > 0)
}

impl GroundSpec {
    /// A spec with the same types, whose rows and areas describe `ground`.
    pub fn with_cells_of(self, ground: &Ground, types: &[GroundType]) -> Self {
        let marks: Vec<char> = DEFAULT_MARKS.map(|(mark, _)| mark).into_iter().chain(LETTERS.chars()).collect();
        let (size, cell) = (ground.bounds().max, ground.cell());
        let [columns, rows] = cells_over(size, cell).unwrap_or([1; 2]);
        let kinds = ground.sampled(Point::ZERO, cell, [columns, rows]);
        let whole = Ground::new(size, cell, |column, row| kinds[row * columns + column]);
        let areas = (0..).zip(types).flat_map(|(kind, of): (u8, _)| {
            ground.rects_unlike(&whole, kind).into_iter().map(|area| PatchSpec {
                kind: of.name.clone(),
                x: area.min.x,
                y: area.min.y,
                width: area.width().max(0.001),
                height: area.height().max(0.001),
                round: false,
                ragged: None,
                over: None,
            })
        });
        let row = |row: &[u8]| row.iter().map(|&kind| marks[usize::from(kind)]).collect();
        let own = marks.iter().zip(types).skip(DEFAULT_MARKS.len());
        Self {
            cell: Some(cell),
            rows: Some(kinds.chunks(columns).map(row).collect()),
            marks: own.map(|(mark, kind)| (mark.to_string(), kind.name.clone())).collect_tree(),
            areas: areas.collect(),
            base: self.base,
            types: self.types,
            ..Self::default()
        }
    }
}
