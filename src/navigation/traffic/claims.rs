//! The areas claimed in this tick, in a spatial hash.

use rustc_hash::FxHashMap;

use crate::geometry::Rect;

/// A claim that covers more cells than this is tested by every query.
const MAX_CELLS: i64 = 64;

#[derive(Clone, Copy)]
pub(super) struct AreaClaim {
    pub area: Rect,
    /// An index into the claimants.
    pub owner: usize,
}

pub(super) struct ClaimGrid {
    pub all: Vec<AreaClaim>,
    cells_per_unit: f64,
    by_cell: FxHashMap<[i32; 2], Vec<AreaClaim>>,
    large: Vec<AreaClaim>,
}

impl ClaimGrid {
    pub fn new(cell: f64) -> Self {
        Self { all: Vec::new(), cells_per_unit: 1.0 / cell, by_cell: FxHashMap::default(), large: Vec::new() }
    }

    /// The first and last column and row, unless there are too many cells.
    #[inline]
    fn cells(&self, Rect { min, max }: Rect) -> Option<[i32; 4]> {
        let [x0, y0, x1, y1] = [min.x, min.y, max.x, max.y].map(|place| (place * self.cells_per_unit) as i32);
        let count = (i64::from(x1) - i64::from(x0) + 1).saturating_mul(i64::from(y1) - i64::from(y0) + 1);
        (count <= MAX_CELLS).then_some([x0, y0, x1, y1])
    }

    pub fn add(&mut self, claim: AreaClaim) {
        match self.cells(claim.area) {
            Some([x0, y0, x1, y1]) => {
                for y in y0..=y1 {
                    (x0..=x1).for_each(|x| self.by_cell.entry([x, y]).or_default().push(claim));
                }
            }
            None => self.large.push(claim),
        }
        self.all.push(claim);
    }

    /// Visits each that overlaps `area`, some more than once.
    #[inline]
    pub fn over(&self, area: Rect, mut visit: impl FnMut(&AreaClaim)) {
        self.any_over(area, |claim| {
            visit(claim);
            false
        });
    }

    pub fn overlaps(&self, area: Rect) -> bool {
        self.any_over(area, |_| true)
    }

    #[inline]
    fn any_over(&self, area: Rect, mut test: impl FnMut(&AreaClaim) -> bool) -> bool {
        let mut test = |claim: &AreaClaim| claim.area.overlaps(area) && test(claim);
        let Some([x0, y0, x1, y1]) = self.cells(area) else { return self.all.iter().any(test) };
        for y in y0..=y1 {
            for x in x0..=x1 {
                if self.by_cell.get(&[x, y]).is_some_and(|listed| listed.iter().any(&mut test)) {
                    return true;
                }
            }
        }
        self.large.iter().any(test)
    }
}
