//! The ground's saved form, and its part in the digest. No field may be renamed.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::axis::GridAxis;
use super::grid::borders_in;
use super::{Ground, GroundType, MAX_CELLS, cells_over, type_named};
use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGround {
    cell: f64,
    finest: f64,
    /// Where it is cut, from 0 to the world's side.
    across: Vec<f64>,
    down: Vec<f64>,
    /// The names of the types, since a later release may number them otherwise.
    types: Vec<String>,
    /// Run-length encoded, row by row: an index into `types`, and a count of cells.
    runs: Vec<(u8, u32)>,
}

impl StoredGround {
    pub fn of(ground: &Ground, types: &[GroundType]) -> Self {
        Self {
            cell: ground.cell,
            finest: ground.finest,
            across: ground.across.cuts.clone(),
            down: ground.down.cuts.clone(),
            types: types.iter().map(|kind| kind.name.clone()).collect(),
            runs: ground.kinds.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u32)).collect(),
        }
    }

    /// `None` if it makes no sense in a world of this size.
    pub fn restored(self, size: Point, types: &[GroundType]) -> Option<Ground> {
        let Self { cell, finest, .. } = self;
        cells_over(size, cell).ok().filter(|_| finest > 0.0 && finest <= cell)?;
        let axis = |cuts: Vec<f64>, side: f64| {
            let is_sound = cuts.first() == Some(&0.0) && cuts.last() == Some(&side) && cuts.is_sorted_by(|a, b| a < b);
            is_sound.then(|| GridAxis::of(cuts, cell))
        };
        let (across, down) = (axis(self.across, size.x)?, axis(self.down, size.y)?);
        let count = across.strips().checked_mul(down.strips()).filter(|&count| count <= MAX_CELLS)?;
        let known: Vec<u8> = self.types.iter().map(|name| type_named(types, name).ok()).collect::<Option<_>>()?;
        let mut kinds = Vec::with_capacity(count);
        for (kind, length) in self.runs {
            let end = kinds.len().checked_add(length as usize).filter(|&end| end <= count)?;
            kinds.resize(end, *known.get(usize::from(kind))?);
        }
        (kinds.len() == count).then_some(Ground { cell, finest, across, down, borders: borders_in(&kinds), kinds })
    }
}

impl HashState for Ground {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add((self.cell, self.finest, &self.across.cuts[..], &self.down.cuts[..], xxh3_64(&self.kinds)));
    }
}
