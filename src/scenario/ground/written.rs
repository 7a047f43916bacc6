//! The ground as it now lies, written back as rows and areas.

use super::drawn::USUAL_MARKS;
use super::{GroundSpec, PatchSpec};
use crate::geometry::Point;
use crate::ground::{Ground, GroundType, cells_over};

/// For the scenario's own types, in turn.
const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

impl GroundSpec {
    /// With the same types as this.
    pub fn redrawn_as(self, ground: &Ground, types: &[GroundType]) -> Self {
        let marks: Vec<char> = USUAL_MARKS.map(|(mark, _)| mark).into_iter().chain(LETTERS.chars()).collect();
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
        let own = marks.iter().zip(types).skip(USUAL_MARKS.len());
        Self {
            cell: Some(cell),
            rows: Some(
                kinds.chunks(columns).map(|row| row.iter().map(|&kind| marks[usize::from(kind)]).collect()).collect(),
            ),
            marks: own.map(|(mark, kind)| (mark.to_string(), kind.name.clone())).collect(),
            areas: areas.collect(),
            base: self.base,
            types: self.types,
            ..Self::default()
        }
    }
}
