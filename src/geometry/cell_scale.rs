//! From a point to the column and row of a grid's cell, in few instructions.

use super::{Point, Rect};

/// Adding this leaves a number's nearest whole one in the low bits, which is quicker than a cast that saturates.
const ROUNDER: f64 = (1u64 << 52) as f64;

/// A point further on is never in an earlier cell, which is all that a grid relies on. What lies beyond counts to
/// the outermost cells.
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
        let at = point - self.origin;
        let at = Point::new(at.x * self.cells_per_unit.x, at.y * self.cells_per_unit.y);
        let at = Rect { min: Point::ZERO, max: self.last }.clamp(at);
        [(at.x + ROUNDER).to_bits() as u32 as usize, (at.y + ROUNDER).to_bits() as u32 as usize]
    }

    /// The first and last cell that `area` touches.
    #[inline(always)]
    pub fn span(&self, area: Rect) -> ([usize; 2], [usize; 2]) {
        (self.cell_of(area.min), self.cell_of(area.max))
    }
}
