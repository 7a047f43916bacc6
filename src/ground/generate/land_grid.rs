//! The working grid of the land generator.

use crate::geometry::{Point, Rect};
use crate::ground::Cover;

/// A percentile is estimated from about this many cells.
const SAMPLE_SIZE: usize = 20_000;

pub(super) struct LandGrid {
    pub size: Point,
    pub cell: f64,
    pub columns: usize,
    /// Row by row. `None` is open land.
    pub covers: Vec<Option<Cover>>,
}

pub(super) fn is_wet(cover: Option<Cover>) -> bool {
    cover.is_some_and(Cover::is_wet)
}

impl LandGrid {
    pub fn middle(&self, at: usize) -> Point {
        Point::new((at % self.columns) as f64 + 0.5, (at / self.columns) as f64 + 0.5) * self.cell
    }

    /// Clamps to the nearest cell.
    pub fn cell_at(&self, point: Point) -> usize {
        let along = |place: f64, count: usize| ((place / self.cell) as usize).min(count - 1);
        along(point.y, self.covers.len() / self.columns) * self.columns + along(point.x, self.columns)
    }

    pub fn values(&self, value: impl Fn(Point) -> f32) -> Vec<f32> {
        (0..self.covers.len()).map(|at| value(self.middle(at))).collect()
    }

    /// Covers roughly the `count` open cells with the lowest values.
    pub fn cover_lowest(&mut self, count: f64, cover: Cover, value: impl Fn(usize) -> f32) {
        let open = || (0..self.covers.len()).filter(|&at| self.covers[at].is_none());
        let total = open().count();
        let mut sample: Vec<f32> = open().step_by((total / SAMPLE_SIZE) | 1).map(&value).collect();
        sample.sort_unstable_by(f32::total_cmp);
        let limit = sample.get((count / total as f64 * sample.len() as f64) as usize).map_or(f32::INFINITY, |&it| it);
        for (at, held) in self.covers.iter_mut().enumerate() {
            *held = held.or((value(at) < limit).then_some(cover));
        }
    }

    pub fn change_disc(&mut self, centre: Point, radius: f64, change: impl Fn(Option<Cover>) -> Option<Cover>) {
        let Rect { min, max } = Rect::around(centre, radius);
        let (first, last) = (self.cell_at(min), self.cell_at(max));
        for start in (first..=last).step_by(self.columns) {
            for at in start..=start + last % self.columns - first % self.columns {
                if self.middle(at).is_within(radius, centre) {
                    self.covers[at] = change(self.covers[at]);
                }
            }
        }
    }

    /// Each cell's distance from the nearest that passes the test, in units, by one sweep down and one back.
    pub fn distances(&self, test: impl Fn(Option<Cover>) -> bool) -> Vec<f32> {
        let mut distances: Vec<f32> = self.covers.iter().map(|&it| if test(it) { 0.0 } else { f32::MAX }).collect();
        let (width, side) = (self.columns, self.cell as f32);
        for _ in 0..2 {
            for at in 0..distances.len() {
                let (has_left, has_right, has_above) = (at % width > 0, at % width + 1 < width, at >= width);
                let links = [
                    (has_left, 1, 1.0),
                    (has_above, width, 1.0),
                    (has_above && has_left, width + 1, std::f32::consts::SQRT_2),
                    (has_above && has_right, width - 1, std::f32::consts::SQRT_2),
                ];
                for (_, back, length) in links.into_iter().filter(|link| link.0) {
                    distances[at] = distances[at].min(distances[at - back] + length * side);
                }
            }
            distances.reverse();
        }
        distances
    }
}
