//! The ground that has been claimed in this tick.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::geometry::Rect;

/// A claim over more cells than this is looked at for every question.
const MOST_CELLS: i64 = 64;

#[derive(Clone, Copy)]
pub(super) struct Claim {
    pub area: Rect,
    /// A position among those who have been ruled on.
    pub owner: usize,
}

pub(super) struct Claims {
    pub all: Vec<Claim>,
    cells_per_unit: f64,
    by_cell: FxHashMap<[i32; 2], SmallVec<[u32; 4]>>,
    large: Vec<u32>,
}

impl Claims {
    pub fn new(cell: f64) -> Self {
        Self { all: Vec::new(), cells_per_unit: 1.0 / cell, by_cell: FxHashMap::default(), large: Vec::new() }
    }

    fn cells(&self, Rect { min, max }: Rect) -> Option<impl Iterator<Item = [i32; 2]> + use<>> {
        let [x0, y0, x1, y1] = [min.x, min.y, max.x, max.y].map(|place| (place * self.cells_per_unit) as i32);
        let count = (i64::from(x1) - i64::from(x0) + 1).saturating_mul(i64::from(y1) - i64::from(y0) + 1);
        (count <= MOST_CELLS).then(|| (y0..=y1).flat_map(move |y| (x0..=x1).map(move |x| [x, y])))
    }

    pub fn add(&mut self, claim: Claim) {
        let index = self.all.len() as u32;
        match self.cells(claim.area) {
            Some(cells) => cells.for_each(|cell| self.by_cell.entry(cell).or_default().push(index)),
            None => self.large.push(index),
        }
        self.all.push(claim);
    }

    /// Visits each that overlaps `area`, some more than once.
    pub fn over(&self, area: Rect, mut visit: impl FnMut(&Claim)) {
        let mut offer = |claim: &Claim| {
            if claim.area.overlaps(area) {
                visit(claim);
            }
        };
        let Some(cells) = self.cells(area) else { return self.all.iter().for_each(offer) };
        let listed = cells.filter_map(|cell| self.by_cell.get(&cell)).flatten().chain(&self.large);
        listed.for_each(|&index| offer(&self.all[index as usize]));
    }

    pub fn are_over(&self, area: Rect) -> bool {
        let mut found = false;
        self.over(area, |_| found = true);
        found
    }
}
