//! The cells of a grid of bodies. They wrap round at the table's edges, so a tight crowd in a huge world gets small
//! cells without a huge table.

use std::ops::Range;

use wide::f64x2;

use super::cell_scale::rounded_within;
use super::lanes::splat2;
use super::{Point, Rect};

/// Positions are rounded to fixed-point steps. A cell's width and height in steps are these powers of two. Cells are
/// tall and narrow because a search pays for each row, while a row's cells are one slice.
const WIDTH_BITS: u32 = 7;
const HEIGHT_BITS: u32 = 9;
const STEPS_PER_SIDE: f64 = (1 << ((WIDTH_BITS + HEIGHT_BITS) / 2)) as f64;

/// Cells are never so small that the extent is more steps across than this.
const MAX_STEPS: f64 = (1u32 << 31) as f64;

/// A position in fixed-point steps. The conversion is monotonic.
pub(super) type Steps = [u32; 2];

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WrappedCells {
    /// The side of a square with a cell's area.
    pub side: f64,
    pub steps_per_unit: f64,
    origin: f64x2,
    last: f64x2,
    /// Both are powers of two.
    columns: u32,
    rows: u32,
}

impl WrappedCells {
    /// One or two cells per body, covering `extent` once.
    pub fn covering(extent: Rect, count: usize, widest: f64) -> Self {
        let (width, height) = (extent.width() + 2.0 * widest, extent.height() + 2.0 * widest);
        let side = (width * height / count as f64).sqrt().max(width.max(height) / count as f64).max(2.0 * widest);
        let cells = Self::default().with_side(extent, side);
        let ([x, y], count) = (cells.steps(extent.max), |last: u32| (last + 1).next_power_of_two());
        Self { columns: count(x >> WIDTH_BITS), rows: count(y >> HEIGHT_BITS), ..cells }
    }

    /// The same table, with cells of another size.
    pub fn with_side(self, extent: Rect, side: f64) -> Self {
        let steps_per_unit = (STEPS_PER_SIDE / side).min(MAX_STEPS / extent.width().max(extent.height()));
        let origin = extent.min.lanes();
        Self { side, steps_per_unit, origin, last: (extent.max.lanes() - origin) * steps_per_unit, ..self }
    }

    /// The number of cells, leaving out rows that the extent does not reach.
    pub fn count(&self) -> usize {
        let [_, last] = rounded_within(self.last, self.last);
        self.columns as usize * self.rows.min((last >> HEIGHT_BITS) + 1) as usize
    }

    /// The steps of the nearest point in the extent.
    #[inline(always)]
    pub fn steps(&self, point: Point) -> Steps {
        rounded_within(self.exact_steps(point), self.last)
    }

    #[inline(always)]
    pub fn exact_steps(&self, point: Point) -> f64x2 {
        (point.lanes() - self.origin) * splat2(self.steps_per_unit)
    }

    #[inline(always)]
    pub fn index(&self, [x, y]: Steps) -> usize {
        self.row(y >> HEIGHT_BITS) + (x >> WIDTH_BITS & (self.columns - 1)) as usize
    }

    #[inline(always)]
    fn row(&self, y: u32) -> usize {
        (y & (self.rows - 1)) as usize * self.columns as usize
    }

    #[inline(always)]
    pub fn span(&self, area: Rect) -> [Steps; 2] {
        [self.steps(area.min), self.steps(area.max)]
    }

    /// Visits ranges of cells that include each cell that a span touches, once.
    #[inline(always)]
    pub fn runs(&self, [[x0, y0], [x1, y1]]: [Steps; 2], mut visit: impl FnMut(Range<usize>)) {
        let (x0, x1, mut y, last_row) = (x0 >> WIDTH_BITS, x1 >> WIDTH_BITS, y0 >> HEIGHT_BITS, y1 >> HEIGHT_BITS);
        let last_row = last_row.min(y + self.rows - 1);
        let mut first = x0 & (self.columns - 1);
        let mut end = first + x1.saturating_sub(x0) + 1;
        // A span that wraps round takes the whole row. That is rare when rows are long, and cheap when they are short.
        if end > self.columns {
            (first, end) = (0, self.columns);
        }
        loop {
            visit(self.row(y) + first as usize..self.row(y) + end as usize);
            y += 1;
            if y > last_row {
                return;
            }
        }
    }
}
