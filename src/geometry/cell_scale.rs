//! From a point to the column and row of a grid's cell, in few instructions.

use wide::f64x2;

use super::lanes::splat2;
use super::{Point, Rect};

/// Rounds to the nearest integers, modulo 2³². Adding 1.5 × 2⁵² leaves them in the low bits of the mantissa, which is
/// quicker than a saturating cast.
#[inline(always)]
pub(super) fn rounded(numbers: f64x2) -> [u32; 2] {
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let [x, y] = (numbers + splat2(ROUNDER)).to_array();
    [x.to_bits() as u32, y.to_bits() as u32]
}

/// The nearest whole numbers from 0 to `last`.
#[inline(always)]
pub(super) fn rounded_within(numbers: f64x2, last: f64x2) -> [u32; 2] {
    rounded(numbers.fast_max(f64x2::ZERO).fast_min(last))
}

/// The mapping is monotonic, which is all that a grid relies on. Points outside belong to the outermost cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellScale {
    /// The middle of the first cell.
    origin: Point,
    cells_per_unit: Point,
    last: Point,
}

impl CellScale {
    /// For cells of this `size` over `extent`.
    pub fn new(extent: Rect, size: Point) -> Self {
        let cells_per_unit = Point::new(1.0 / size.x, 1.0 / size.y);
        let last = |side: f64, size: f64| (side / size).floor().min(1e9);
        let last = Point::new(last(extent.width(), size.x), last(extent.height(), size.y));
        Self { origin: extent.min + size / 2.0, cells_per_unit, last }
    }

    /// How many columns and rows there are.
    pub fn counts(&self) -> [usize; 2] {
        [self.last.x, self.last.y].map(|last| last as usize + 1)
    }

    #[inline(always)]
    pub fn cell_of(&self, point: Point) -> [usize; 2] {
        let at = (point.lanes() - self.origin.lanes()) * self.cells_per_unit.lanes();
        let [column, row] = rounded_within(at, self.last.lanes());
        [column as usize, row as usize]
    }

    /// The first and last cell that `area` touches.
    #[inline(always)]
    pub fn span(&self, area: Rect) -> ([usize; 2], [usize; 2]) {
        (self.cell_of(area.min), self.cell_of(area.max))
    }
}
