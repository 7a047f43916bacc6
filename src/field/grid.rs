//! One field's cells.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::openness::openness;
use super::spread::spread;
use super::{FieldRules, cells_across};
use crate::geometry::{Point, Rect, Swath};
use crate::hash::{HashState, StateHasher};
use crate::navigation::Terrain;
use crate::words::find_sorted;

/// A slope that is less than this share of the values round it is only rounding.
const LEVEL: f64 = 1e-12;

/// Clones share their cells until one of them changes.
#[derive(Clone, Debug)]
pub(crate) struct Field {
    rules: FieldRules,
    bounds: Rect,
    columns: usize,
    rows: usize,
    /// Row by row. None is negative, and those in walls are 0.
    values: Arc<Vec<f64>>,
    /// Of the values, until they change.
    sum: OnceLock<f64>,
    /// See [`openness`].
    openness: Arc<Vec<u8>>,
    /// A field that does nothing by itself is left alone, unless this is set.
    may_pass_most: bool,
}

/// The position of the field with this name, or what to say.
#[inline]
pub(crate) fn field_named(fields: &[Field], name: &str) -> Result<usize, String> {
    find_sorted("field", name, fields, |field| &field.rules.name)
}

impl Field {
    pub fn new(rules: FieldRules, terrain: &Terrain) -> Self {
        let bounds = terrain.bounds();
        let [columns, rows] = cells_across(bounds.max, rules.cell).map(|count| count as usize);
        let values = Arc::new(vec![rules.start.min(rules.most); columns * rows]);
        let (sum, openness) = (OnceLock::new(), Arc::new(vec![0; columns * rows]));
        let mut field = Self { rules, bounds, columns, rows, values, sum, openness, may_pass_most: false };
        field.follow_walls_in_rows(terrain, 0..rows);
        field
    }

    pub fn rules(&self) -> &FieldRules {
        &self.rules
    }

    /// Row by row.
    pub fn values(&self) -> &Arc<Vec<f64>> {
        &self.values
    }

    /// The cell that holds a point of the world.
    #[inline]
    pub fn cell_at(&self, point: Point) -> usize {
        let [x, y] = self.coordinates(point);
        y * self.columns + x
    }

    #[inline]
    fn coordinates(&self, point: Point) -> [usize; 2] {
        let along = |at: f64, count: usize| ((at / self.rules.cell) as usize).min(count - 1);
        [along(point.x, self.columns), along(point.y, self.rows)]
    }

    #[inline]
    pub fn value_under(&self, point: Point) -> f64 {
        self.values[self.cell_at(point)]
    }

    /// `None` outside the world.
    #[inline]
    pub fn value_at(&self, point: Point) -> Option<f64> {
        self.bounds.admits(point).then(|| self.value_under(point))
    }

    /// A point in each cell that is in no wall, row by row: its centre, unless that is past the world's edge.
    pub fn centres(&self) -> impl Iterator<Item = Point> {
        let centre = |cell: usize| {
            Point::new((cell % self.columns) as f64 + 0.5, (cell / self.columns) as f64 + 0.5) * self.rules.cell
        };
        let open = (0..self.values.len()).filter(|&cell| self.openness[cell] > 0);
        open.map(move |cell| self.bounds.clamp(centre(cell)))
    }

    /// The rise for each unit along x and y, by Sobel's weights. Walls and edges count as level with the
    /// cell itself, so they neither draw nor repel.
    pub fn gradient(&self, point: Point) -> Point {
        let ([x, y], own) = (self.coordinates(point), self.value_under(point));
        let at = |across: isize, down: isize| {
            let (x, y) = (x.wrapping_add_signed(across), y.wrapping_add_signed(down));
            let cell = (x < self.columns && y < self.rows).then(|| y * self.columns + x);
            cell.filter(|&cell| self.openness[cell] > 0).map_or(own, |cell| self.values[cell])
        };
        let [top_left, top_right, bottom_left, bottom_right] = [at(-1, -1), at(1, -1), at(-1, 1), at(1, 1)];
        let rise = |higher: f64, lower: f64| match higher - lower {
            rise if rise.abs() > LEVEL * higher => rise / (8.0 * self.rules.cell),
            _ => 0.0,
        };
        Point::new(
            rise(top_right + bottom_right + 2.0 * at(1, 0), top_left + bottom_left + 2.0 * at(-1, 0)),
            rise(bottom_left + bottom_right + 2.0 * at(0, 1), top_left + top_right + 2.0 * at(0, -1)),
        )
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f64]> {
        self.values.chunks(self.columns)
    }

    pub fn sum(&self) -> f64 {
        *self.sum.get_or_init(|| self.rows().map(|row| row.iter().sum::<f64>()).sum())
    }

    /// A cell never falls below 0, and one in a wall stays there.
    #[inline]
    pub fn add(&mut self, amounts: impl IntoIterator<Item = (usize, f64)>) {
        self.sum.take();
        let values = Arc::make_mut(&mut self.values);
        for (cell, amount) in amounts.into_iter().filter(|&(cell, _)| self.openness[cell] > 0) {
            values[cell] = (values[cell] + amount).max(0.0);
            self.may_pass_most |= values[cell] > self.rules.most;
        }
    }

    /// Makes the cells under `swath` hold `value`, or the most that they can. Those in walls stay at 0.
    pub fn paint(&mut self, swath: &Swath, value: f64) {
        self.sum.take();
        let (values, value) = (Arc::make_mut(&mut self.values), value.min(self.rules.most));
        for (row, run) in swath.runs(self.rules.cell, [self.columns, self.rows]) {
            let cells = run.map(|column| row * self.columns + column);
            cells.filter(|&cell| self.openness[cell] > 0).for_each(|cell| values[cell] = value);
        }
    }

    /// One tick's spreading, fading and growth.
    pub fn step(&mut self) {
        let FieldRules { diffuse, decay, growth, most, .. } = self.rules;
        if [diffuse, decay, growth] != [0.0; 3] {
            self.sum.take();
            let values: &mut Vec<f64> = Arc::make_mut(&mut self.values);
            spread(values, &self.openness, self.columns, &self.rules);
        } else if self.may_pass_most {
            self.sum.take();
            Arc::make_mut(&mut self.values).iter_mut().for_each(|value| *value = value.min(most));
        }
        self.may_pass_most = false;
    }

    /// Call when the walls in `area` have changed. What a new wall covers is lost.
    pub fn follow_walls(&mut self, terrain: &Terrain, area: Rect) {
        let [top, bottom] = [area.min, area.max].map(|corner| self.coordinates(corner)[1]);
        // A row for the neighbours, and one for rounding.
        self.follow_walls_in_rows(terrain, top.saturating_sub(2)..(bottom + 3).min(self.rows));
    }

    fn follow_walls_in_rows(&mut self, terrain: &Terrain, band: Range<usize>) {
        let cells = band.start * self.columns..band.end * self.columns;
        let openness = openness(terrain, self.rules.cell, [self.columns, self.rows], band);
        Arc::make_mut(&mut self.openness)[cells.clone()].copy_from_slice(&openness);
        self.sum.take();
        let cells = Arc::make_mut(&mut self.values)[cells].iter_mut().zip(&openness);
        cells.filter(|&(_, &open)| open == 0).for_each(|(value, _)| *value = 0.0);
    }

    /// `rules` must have the same cells.
    pub fn follow_rules(&mut self, rules: &FieldRules) {
        self.may_pass_most |= rules.most < self.rules.most;
        self.rules.clone_from(rules);
    }

    /// The field with a save's values, unless they make no sense.
    pub fn restored(&self, terrain: &Terrain, values: Arc<Vec<f64>>) -> Option<Self> {
        if values.len() != self.values.len() || !values.iter().all(|value| (0.0..1e100).contains(value)) {
            return None;
        }
        let may_pass_most = values.iter().any(|&value| value > self.rules.most);
        let mut field = Self { values, may_pass_most, ..self.clone() };
        field.follow_walls_in_rows(terrain, 0..self.rows);
        Some(field)
    }
}

impl HashState for Field {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let mut of_cells = StateHasher::default();
        for cells in self.values.chunks(4096) {
            of_cells.add(cells);
            hasher.add(of_cells.finish());
        }
    }
}
