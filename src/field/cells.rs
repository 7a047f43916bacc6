//! A field as a cellular automaton: cells by column and row, and rules that set all of them at once.

use super::Field;

/// A cell as it stood before an [update](crate::WorldAccess::update).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cell {
    /// What it holds.
    pub value: f64,
    /// The sum of its eight neighbours.
    pub around: f64,
    /// From 0, at the left.
    pub column: usize,
    /// From 0, at the top.
    pub row: usize,
}

impl Field {
    /// The value of the cell in this column and row, which count from 0. Outside a world that does not wrap it is 0.
    #[inline]
    pub fn cell(&self, column: isize, row: isize) -> f64 {
        self.openness().beside([0, 0], [column, row]).map_or(0.0, |cell| self.values()[cell])
    }

    /// What `rule` makes of each cell, row by row. It is not asked about those in walls, which stay at 0.
    pub(crate) fn mapped<Failure>(
        &self,
        mut rule: impl FnMut(Cell) -> Result<f64, Failure>,
    ) -> Result<Vec<f64>, Failure> {
        let (openness, columns) = (self.openness(), self.columns());
        let (nothing, mut mapped) = (vec![0.0; columns], Vec::with_capacity(self.values().len()));
        for (row, own) in self.values().chunks(columns).enumerate() {
            let [above, below] = [-1, 1].map(|down| {
                openness.beside([0, row], [0, down]).map_or(&nothing[..], |start| &self.values()[start..][..columns])
            });
            for (column, &value) in own.iter().enumerate() {
                let three = |across| {
                    openness.beside([column, 0], [across, 0]).map_or(0.0, |at| (above[at] + below[at]) + own[at])
                };
                let around = (three(-1) + three(1)) + (above[column] + below[column]);
                let is_open = openness.is_open(row * columns + column);
                mapped.push(if is_open { rule(Cell { value, around, column, row })? } else { 0.0 });
            }
        }
        Ok(mapped)
    }
}
