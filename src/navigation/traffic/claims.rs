//! The ground that has been claimed in this tick.

use rustc_hash::FxHashMap;

use crate::geometry::Rect;

/// A claim over more cells than this is looked at for every question.
const MAX_CELLS: i64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub area: Rect,
    /// A position among those who have been ruled on.
    pub owner: usize,
}

pub(super) struct Claims {
    pub all: Vec<Claim>,
    cells_per_unit: f64,
    by_cell: FxHashMap<[i32; 2], Vec<Claim>>,
    large: Vec<Claim>,
}

impl Claims {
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

    pub fn add(&mut self, claim: Claim) {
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
    pub fn over(&self, area: Rect, mut visit: impl FnMut(&Claim)) {
        self.any_over(area, |claim| {
            visit(claim);
            false
        });
    }

    pub fn are_over(&self, area: Rect) -> bool {
        self.any_over(area, |_| true)
    }

    #[inline]
    fn any_over(&self, area: Rect, mut will_do: impl FnMut(&Claim) -> bool) -> bool {
        let mut will_do = |claim: &Claim| claim.area.overlaps(area) && will_do(claim);
        let Some([x0, y0, x1, y1]) = self.cells(area) else { return self.all.iter().any(will_do) };
        for y in y0..=y1 {
            for x in x0..=x1 {
                if self.by_cell.get(&[x, y]).is_some_and(|listed| listed.iter().any(&mut will_do)) {
                    return true;
                }
            }
        }
        self.large.iter().any(will_do)
    }
}
