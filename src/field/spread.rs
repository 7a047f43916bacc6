//! One tick of a field. It works in place, a band of rows at a time, in loops that compile to vector instructions.

use rayon::prelude::*;

use super::FieldRules;
use super::openness::{Neighbourhood, Openness};

/// Cells per parallel task.
const BAND: usize = 1 << 16;
/// Values nearer to 0 become 0, long before they could be slow subnormals.
const MIN_VALUE: f64 = 1e-30;

#[derive(Clone, Copy)]
struct Rates {
    /// The share that goes to each neighbour.
    share: f64,
    kept: f64,
    growth: f64,
    min: f64,
    max: f64,
}

impl Rates {
    #[inline(always)]
    fn fade_and_grow(self, value: f64, open: f64) -> f64 {
        let grown = value * self.kept + self.growth;
        let capped = if grown < self.max { grown } else { self.max };
        let capped = if capped > self.min { capped } else { self.min };
        if (capped.abs() >= MIN_VALUE) & (open > 0.0) { capped } else { 0.0 }
    }

    /// A cell's next value. It adds in the order that [`spread_band`] does.
    fn next(self, around: Neighbourhood) -> f64 {
        let value = |x: usize, y: usize| around[y][x].unwrap_or(0.0);
        let three = |x| (value(x, 0) + value(x, 2)) + value(x, 1);
        let (nine, open) = ((three(0) + three(2)) + three(1), around.as_flattened().iter().flatten().count() as f64);
        self.fade_and_grow(value(1, 1) + self.share * (nine - open * value(1, 1)), open)
    }
}

/// Each cell is summed in a fixed order from old values, so no result depends on the bands or the threads.
pub(super) fn spread(values: &mut [f64], openness: &Openness, rules: &FieldRules) {
    let (columns, counts) = (openness.columns, &openness.counts);
    let rates = Rates {
        share: rules.diffuse / 8.0,
        kept: 1.0 - rules.decay,
        growth: rules.growth,
        min: rules.min,
        max: rules.max,
    };
    let band = columns * (BAND / columns).max(16);
    if rates.share == 0.0 {
        return values.par_chunks_mut(band).zip(counts.par_chunks(band)).for_each(|(values, openness)| {
            values
                .iter_mut()
                .zip(openness)
                .for_each(|(value, &open)| *value = rates.fade_and_grow(*value, open.into()));
        });
    }
    // The bands know only which cells are open, so the few with a wall between open neighbours are computed separately.
    let next = |&(cell, blocked): &(usize, u16)| rates.next(openness.neighbourhood(values, cell, blocked));
    let blocked: Vec<f64> = openness.blocked.par_iter().with_min_len(BAND / 16).map(next).collect();
    // The rows on either side of each band, before their own bands change them.
    let row_from = |start: Option<usize>| {
        start.and_then(|start| values.get(start..start + columns)).map_or_else(|| vec![0.0; columns], <[f64]>::to_vec)
    };
    let starts = (0..values.len()).step_by(band);
    let (first_row, last_row) = (openness.wraps.then_some(0), openness.wraps.then(|| values.len() - columns));
    let beside = |start: usize| {
        [start.checked_sub(columns).or(last_row), Some(start + band).filter(|&end| end < values.len()).or(first_row)]
    };
    let borders: Vec<_> = starts.map(|start| beside(start).map(row_from)).collect();
    let bands = values.par_chunks_mut(band).zip(counts.par_chunks(band)).zip(borders);
    bands.for_each(|((values, counts), [above, below])| {
        spread_band(values, counts, above, &below, openness.wraps, rates)
    });
    openness.blocked.iter().zip(blocked).for_each(|(&(cell, _), value)| values[cell] = value);
}

/// `above` always holds the previous row's old values.
fn spread_band(
    mut values: &mut [f64],
    openness: &[u8],
    mut above: Vec<f64>,
    last_below: &[f64],
    wraps: bool,
    rates: Rates,
) {
    let columns = above.len();
    // Each column's sum over three rows, and one more past each of the world's sides.
    let mut threes = vec![0.0; columns + 2];
    for openness in openness.chunks_exact(columns) {
        let (row, rest) = values.split_at_mut(columns);
        let below = rest.get(..columns).unwrap_or(last_below);
        for (((sum, above), &own), below) in threes[1..].iter_mut().zip(&mut above).zip(&*row).zip(below) {
            *sum = (std::mem::replace(above, own) + below) + own;
        }
        if wraps {
            (threes[0], threes[columns + 1]) = (threes[columns], threes[1]);
        }
        let nines = threes.iter().zip(&threes[2..]).zip(&threes[1..]).map(|((left, right), own)| (left + right) + own);
        for ((value, nine), &open) in row.iter_mut().zip(nines).zip(openness) {
            let open = f64::from(open);
            *value = rates.fade_and_grow(*value + rates.share * (nine - open * *value), open);
        }
        values = rest;
    }
}
