//! A field's values at one tick, with mip levels.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;

use super::draw_list::Rgb;
use crate::Point;

/// The maximum side of the coarsest level.
const COARSE_ENOUGH: usize = 64;
/// Fewer cells than this are not worth sharing between threads.
const CELLS_PER_TASK: usize = 1 << 16;

/// Square cells, row by row from the world's top left corner.
pub(super) struct MipLevel {
    /// A cell's side, in world units.
    pub cell: f64,
    pub columns: usize,
    /// In a relief, NaN where there is no data.
    pub values: Vec<f32>,
}

#[derive(Clone)]
pub(crate) struct FieldMap {
    pub name: String,
    pub colour: Rgb,
    /// The values at the two ends of its scale.
    pub bottom: f64,
    pub top: f64,
    pub(super) is_relief: bool,
    pub(super) is_tiled: bool,
    /// Diffusing fields are drawn on a square-root scale, so that low values show.
    pub(super) spreads: bool,
    /// Whether it covers the ground, as grass does.
    pub(super) is_cover: bool,
    /// Whether any species eats it.
    pub(super) is_grazed: bool,
    /// Finest first. Empty while the field is hidden.
    pub(super) levels: Arc<[MipLevel]>,
}

impl MipLevel {
    /// `values`, then their means over ever larger squares.
    pub fn pyramid(cell: f64, columns: usize, values: &[f64]) -> Vec<Self> {
        let values = values.par_iter().with_min_len(CELLS_PER_TASK).map(|&value| value as f32).collect();
        let coarser = |level: &Self| (level.columns.max(level.rows()) > COARSE_ENOUGH).then(|| level.halved());
        std::iter::successors(Some(Self { cell, columns, values }), coarser).collect()
    }

    pub fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// The lowest and highest values, or zeros if there are none.
    pub fn range(&self) -> [f64; 2] {
        let (empty, join) = ([f32::MAX, f32::MIN], |a: [f32; 2], b: [f32; 2]| [a[0].min(b[0]), a[1].max(b[1])]);
        let range = |values: &[f32]| values.iter().map(|&value| [value; 2]).fold(empty, join);
        let [low, high] = self.values.par_chunks(CELLS_PER_TASK).map(range).reduce(|| empty, join);
        if low > high { [0.0; 2] } else { [low, high].map(|end| end.clamp(f32::MIN, f32::MAX).into()) }
    }

    fn halved(&self) -> Self {
        let (columns, last_row) = (self.columns.div_ceil(2), self.rows() - 1);
        let mut values = vec![0.0; columns * self.rows().div_ceil(2)];
        values.par_chunks_mut(columns).with_min_len(CELLS_PER_TASK.div_ceil(columns)).enumerate().for_each(
            |(row, means)| {
                let pairs = self.row(2 * row).chunks(2).zip(self.row(last_row.min(2 * row + 1)).chunks(2));
                for (mean, (above, below)) in means.iter_mut().zip(pairs) {
                    let four = [above[0], above[above.len() - 1], below[0], below[below.len() - 1]];
                    *mean = (four[0] + four[1] + four[2] + four[3]) / 4.0;
                    if mean.is_nan() {
                        let known = four.into_iter().filter(|value| !value.is_nan());
                        *mean = known.clone().sum::<f32>() / known.count() as f32;
                    }
                }
            },
        );
        Self { cell: 2.0 * self.cell, columns, values }
    }
}

/// Catmull-Rom taps among `cells`, at a position measured in cells. The spline interpolates, so no colour leaks past a
/// wall's empty cells.
pub(super) fn taps(along: f64, cells: &Range<usize>) -> [(usize, f32); 4] {
    let place = along - 0.5 - cells.start as f64;
    let (t, u) = ((place - place.floor()) as f32, (1.0 - place + place.floor()) as f32);
    let near = |t: f32| 1.0 + t * t * (1.5 * t - 2.5);
    let weights = [-0.5 * t * u * u, near(t), near(u), -0.5 * u * t * t];
    std::array::from_fn(|tap| (((place.floor() + tap as f64 - 1.0) as usize).min(cells.len() - 1), weights[tap]))
}

impl FieldMap {
    pub fn is_shown(&self) -> bool {
        !self.levels.is_empty()
    }

    /// The opacity for a value that is `share` of the top.
    pub fn opacity(&self, share: f32) -> f32 {
        let share = share.clamp(0.0, 1.0);
        match (self.spreads, self.is_grazed) {
            (true, _) => 0.9 * share.sqrt(),
            // Fainter, since tufts are drawn over it.
            (false, true) => 0.75 * share,
            (false, false) => share,
        }
    }

    /// From 0 to 1.
    pub(super) fn share_at(&self, point: Point) -> f64 {
        self.value_at(point).map_or(0.0, |value| ((value - self.bottom) / (self.top - self.bottom)).min(1.0))
    }

    /// Roughly, over the whole world.
    pub(super) fn mean_share(&self) -> f32 {
        let mean = self.levels.last().map(|level| level.values.iter().sum::<f32>() / level.values.len() as f32);
        mean.map_or(0.0, |mean| (mean - self.bottom as f32) / (self.top - self.bottom) as f32)
    }

    pub fn value_at(&self, point: Point) -> Option<f64> {
        let level = self.levels.first()?;
        let index = |along: f64, count: usize| ((along / level.cell) as usize).min(count - 1);
        let value = level.row(index(point.y, level.rows()))[index(point.x, level.columns)];
        Some(if value.is_nan() { 0.0 } else { value.into() })
    }
}
