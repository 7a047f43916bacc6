use std::sync::Arc;

use super::Raster;
use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};

pub(crate) const MAX_FIELDS: usize = 64;
/// In all of a world's fields together.
pub(crate) const MAX_CELLS: u64 = 1 << 24;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FieldRules {
    pub name: String,
    /// The side of a cell.
    pub cell: f64,
    pub start: f64,
    /// In place of `start`. It has a value for each cell.
    pub raster: Option<Arc<Raster>>,
    pub diffuse: f64,
    pub decay: f64,
    pub growth: f64,
    pub min: f64,
    /// Infinite if there is no limit.
    pub max: f64,
    pub colour: [u8; 3],
    /// Whether it is drawn as a landscape.
    pub is_relief: bool,
    /// Whether its cells are drawn as squares.
    pub is_tiled: bool,
}

/// The columns and rows that cover a world. The last of each may reach past its edge.
pub(crate) fn cells_across(size: Point, cell: f64) -> [u64; 2] {
    // Rounding must not add a cell: 2.1 / 0.3 is just over 7.
    [size.x, size.y].map(|side| ((side / cell - 1e-6).ceil() as u64).max(1))
}

impl HashState for FieldRules {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self {
            ref name,
            cell,
            diffuse,
            decay,
            growth,
            min,
            max,
            start: _,
            raster: _,
            colour: _,
            is_relief: _,
            is_tiled: _,
        } = *self;
        hasher.add((name.as_str(), cell));
        hasher.add((diffuse, decay, growth, max));
        if min != 0.0 {
            hasher.add(("min", min));
        }
    }
}
