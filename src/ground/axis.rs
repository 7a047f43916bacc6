//! One axis of the ground's grid, which is cut into strips at every cell and at the edges of areas.

use std::ops::Range;

/// Cuts closer than this are merged.
const THINNEST: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct GridAxis {
    /// Rising from 0 to the world's side. A strip holds its first edge and not its last.
    pub cuts: Vec<f64>,
    /// For each whole cell, the strip at its start.
    firsts: Vec<u32>,
    cells_per_unit: f64,
}

pub(super) fn cells_along(side: f64, cell: f64) -> usize {
    (((side - THINNEST) / cell).ceil() as usize).max(1)
}

impl GridAxis {
    pub fn regular(side: f64, cell: f64) -> Self {
        Self::of((0..cells_along(side, cell)).map(|at| at as f64 * cell).chain([side]).collect(), cell)
    }

    pub fn of(cuts: Vec<f64>, cell: f64) -> Self {
        let first = |at: usize| cuts[1..cuts.len() - 1].partition_point(|&cut| cut <= at as f64 * cell) as u32;
        let firsts = (0..cells_along(cuts[cuts.len() - 1], cell)).map(first).collect();
        Self { cuts, firsts, cells_per_unit: 1.0 / cell }
    }

    pub fn cut_at(&self, edges: impl Iterator<Item = f64>, cell: f64) -> Self {
        let is_new = |&edge: &f64| {
            let strip = self.strip_at(edge);
            self.cuts[strip] + THINNEST < edge && edge < self.cuts[strip + 1] - THINNEST
        };
        let mut cuts: Vec<f64> = self.cuts.iter().copied().chain(edges.filter(is_new)).collect();
        cuts.sort_unstable_by(f64::total_cmp);
        cuts.dedup_by(|later, earlier| *later - *earlier < THINNEST / 2.0);
        Self::of(cuts, cell)
    }

    #[inline]
    pub fn strips(&self) -> usize {
        self.cuts.len() - 1
    }

    /// Clamps to the first or last strip.
    #[inline]
    pub fn strip_at(&self, place: f64) -> usize {
        let cell = ((place * self.cells_per_unit) as u32 as usize).min(self.firsts.len() - 1);
        let mut strip = self.firsts[cell] as usize;
        while place >= self.cuts[strip + 1] && strip + 1 < self.strips() {
            strip += 1;
        }
        strip - usize::from(strip > 0 && place < self.cuts[strip])
    }

    pub fn middle(&self, strip: usize) -> f64 {
        (self.cuts[strip] + self.cuts[strip + 1]) / 2.0
    }

    #[inline]
    pub fn touched(&self, from: f64, to: f64) -> Range<usize> {
        self.strip_at(from)..self.strip_at(to) + 1
    }

    /// The strips whose middles lie between two places.
    pub fn between(&self, from: f64, to: f64) -> Range<usize> {
        let [first, end] = [from, to].map(|place| {
            let strip = self.strip_at(place);
            strip + usize::from(self.middle(strip) < place)
        });
        first..end.max(first)
    }
}
