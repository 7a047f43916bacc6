//! Which cells are in walls, and which neighbours each of the others can reach.

use std::ops::Range;

use super::walls::{IN_WALL, LINKS, walls_met};
use crate::navigation::Terrain;

/// The values of a cell and its eight neighbours, row by row. One that the cell cannot reach is `None`.
pub(super) type Neighbourhood = [[Option<f64>; 3]; 3];

#[derive(Clone, Debug)]
pub(super) struct Openness {
    pub columns: usize,
    pub rows: usize,
    pub wraps: bool,
    /// For each cell: 0 in a wall, and otherwise the open cells among itself and its eight neighbours.
    pub counts: Vec<u8>,
    /// The open cells that a wall separates from an open neighbour, sorted, with the [`bit`] of each such neighbour.
    pub blocked: Vec<(usize, u16)>,
}

fn bit([across, down]: [isize; 2]) -> u16 {
    1 << (3 * down + across + 4)
}

impl Openness {
    /// Every cell is closed until [`Self::follow_walls`] is called.
    pub fn new([columns, rows]: [usize; 2], wraps: bool) -> Self {
        Self { columns, rows, wraps, counts: vec![0; columns * rows], blocked: Vec::new() }
    }

    #[inline]
    pub fn is_open(&self, cell: usize) -> bool {
        self.counts[cell] > 0
    }

    /// The cell at an offset from another, unless that is outside the world.
    #[inline]
    pub fn beside(&self, [x, y]: [usize; 2], [across, down]: [isize; 2]) -> Option<usize> {
        let (x, y) = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
        if x < self.columns && y < self.rows {
            return Some(y * self.columns + x);
        }
        let wrapped = |at: usize, count: usize| (at as isize).rem_euclid(count as isize) as usize;
        self.wraps.then(|| wrapped(y, self.rows) * self.columns + wrapped(x, self.columns))
    }

    #[inline]
    pub fn coordinates(&self, cell: usize) -> [usize; 2] {
        [cell % self.columns, cell / self.columns]
    }

    /// The bits of the open neighbours that a wall separates from `cell`.
    #[inline]
    pub fn blocked_from(&self, cell: usize) -> u16 {
        self.blocked.binary_search_by_key(&cell, |blocked| blocked.0).map_or(0, |at| self.blocked[at].1)
    }

    /// `blocked` is as [`Self::blocked_from`] gives it.
    #[inline]
    pub fn neighbourhood(&self, values: &[f64], cell: usize, blocked: u16) -> Neighbourhood {
        let (at, mut around) = (self.coordinates(cell), [[None; 3]; 3]);
        for (down, row) in (-1..).zip(&mut around) {
            for (across, value) in (-1..).zip(row) {
                let is_reached = |&other: &usize| self.is_open(other) && blocked & bit([across, down]) == 0;
                *value = self.beside(at, [across, down]).filter(is_reached).map(|other| values[other]);
            }
        }
        around
    }

    /// Brings a `band` of rows up to date.
    pub fn follow_walls(&mut self, terrain: &Terrain, cell: f64, band: Range<usize>) {
        if self.wraps {
            return self.counts.fill(9);
        }
        let (columns, wider) = (self.columns, band.start.saturating_sub(1)..(band.end + 1).min(self.rows));
        let met = walls_met(terrain, cell, [columns, self.rows], wider.clone());
        let (open, mut threes) = (|met: &u8| u8::from(met & IN_WALL == 0), vec![0; columns + 2]);
        for (y, counts) in
            band.clone().map(|y| y - wider.start).zip(self.counts[band.start * columns..].chunks_mut(columns))
        {
            threes.fill(0);
            for row in met[y.saturating_sub(1) * columns..(y + 2).min(wider.len()) * columns].chunks(columns) {
                threes[1..].iter_mut().zip(row).for_each(|(sum, met)| *sum += open(met));
            }
            for ((count, threes), own) in counts.iter_mut().zip(threes.windows(3)).zip(&met[y * columns..]) {
                *count = open(own) * (threes[0] + threes[1] + threes[2]);
            }
        }
        let cells = band.start * columns..band.end * columns;
        let blocked = self.blocked_among(&met, wider.start * columns).into_iter().filter(|it| cells.contains(&it.0));
        let [from, to] = [cells.start, cells.end].map(|cell| self.blocked.partition_point(|blocked| blocked.0 < cell));
        self.blocked.splice(from..to, blocked);
    }

    /// `met` is from [`walls_met`], and begins at the cell `first`.
    fn blocked_among(&self, met: &[u8], first: usize) -> Vec<(usize, u16)> {
        let is_open = |&cell: &usize| met.get(cell - first).is_some_and(|met| met & IN_WALL == 0);
        let mut blocked = Vec::new();
        for (cell, &met) in (first..).zip(met).filter(|&(_, &met)| met != 0 && met & IN_WALL == 0) {
            for (way @ [across, down], _) in LINKS.into_iter().filter(|&(_, bits)| met & bits == bits) {
                if let Some(other) = self.beside(self.coordinates(cell), way).filter(is_open) {
                    blocked.extend([(cell, bit(way)), (other, bit([-across, -down]))]);
                }
            }
        }
        blocked.sort_unstable();
        let merged = |same: &[(usize, u16)]| (same[0].0, same.iter().map(|blocked| blocked.1).sum());
        blocked.chunk_by(|a, b| a.0 == b.0).map(merged).collect()
    }
}
