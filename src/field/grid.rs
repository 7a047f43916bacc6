use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::openness::Openness;
use super::slope::slope;
use super::spread::spread;
use super::{FieldRules, cells_across};
use crate::geometry::{Point, Rect, Swath, Topology};
use crate::hash::{HashState, StateHasher};
use crate::navigation::Terrain;
use crate::words::{find_sorted, quoted};

/// A number for each cell of the world, such as scent or grass. Clones share their cells until one of them changes.
#[derive(Clone, Debug)]
pub struct Field {
    rules: FieldRules,
    bounds: Rect,
    topology: Topology,
    columns: usize,
    rows: usize,
    /// Row by row. None is below the minimum, except that those in walls or with no data are 0.
    values: Arc<Vec<f64>>,
    /// The cached sum of the values.
    sum: OnceLock<f64>,
    openness: Arc<Openness>,
    /// A field with no diffusion, decay or growth skips its step, unless this is set.
    may_exceed_max: bool,
}

/// The index of the field with this name, or an error message.
#[inline]
pub(crate) fn field_named(fields: &[Field], name: &str) -> Result<usize, String> {
    find_sorted("field", name, fields, |field| &field.rules.name)
}

impl Field {
    pub(crate) fn new(rules: FieldRules, terrain: &Terrain) -> Self {
        let (bounds, topology) = (terrain.bounds(), *terrain.topology());
        let [columns, rows] = cells_across(bounds.max, rules.cell).map(|count| count as usize);
        let even = || vec![rules.start.clamp(rules.min, rules.max); columns * rows];
        let values = Arc::new(rules.raster.as_ref().map_or_else(even, |raster| raster.filled()));
        let (sum, openness) = (OnceLock::new(), Arc::new(Openness::new([columns, rows], topology.wraps())));
        let mut field =
            Self { may_exceed_max: rules.max < 0.0, rules, bounds, topology, columns, rows, values, sum, openness };
        field.follow_walls_in_rows(terrain, 0..rows);
        field
    }

    pub(crate) fn rules(&self) -> &FieldRules {
        &self.rules
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.rules.name
    }

    /// The side of a cell, in units.
    pub fn cell_size(&self) -> f64 {
        self.rules.cell
    }

    /// The number of cells in a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell, row by row from the top left. Those in walls hold 0.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub(crate) fn shared_values(&self) -> &Arc<Vec<f64>> {
        &self.values
    }

    /// The cell that holds a point, which must be in the world unless that wraps.
    #[inline]
    pub(crate) fn cell_at(&self, point: Point) -> usize {
        let [x, y] = self.coordinates(self.topology.wrap(point));
        y * self.columns + x
    }

    #[inline]
    fn coordinates(&self, point: Point) -> [usize; 2] {
        let along = |at: f64, count: usize| ((at / self.rules.cell) as usize).min(count - 1);
        [along(point.x, self.columns), along(point.y, self.rows)]
    }

    #[inline]
    pub(crate) fn value_under(&self, point: Point) -> f64 {
        self.values[self.cell_at(point)]
    }

    /// `None` outside the world.
    #[inline]
    pub(crate) fn value_at(&self, point: Point) -> Option<f64> {
        self.bounds.admits(self.topology.wrap(point)).then(|| self.value_under(point))
    }

    /// A point in each cell that is in no wall, row by row: its centre, unless that is past the world's edge.
    pub(crate) fn centres(&self) -> impl Iterator<Item = Point> {
        (0..self.values.len()).filter(|&cell| self.openness.is_open(cell)).map(|cell| self.centre(cell))
    }

    fn centre(&self, cell: usize) -> Point {
        let point =
            |inset: f64| Point::from(self.openness.coordinates(cell).map(|at| at as f64 + inset)) * self.rules.cell;
        let centre = self.bounds.clamp(point(0.5));
        // On a torus, a point on the far edge is in the first cell.
        if self.topology.wrap(centre) == centre { centre } else { (point(0.0) + self.bounds.clamp(point(1.0))) / 2.0 }
    }

    /// The gradient per unit. Where a wall covers the centre of the cell at `point`, it is the mean gradient of the
    /// neighbouring cells on this side of the wall.
    pub(crate) fn gradient(&self, point: Point, terrain: &Terrain) -> Point {
        let (openness, own) = (&*self.openness, self.cell_at(point));
        // A centre past the world's edge is clamped to it, so the last gap may be less than a cell.
        let gaps = |at: f64, side: f64| {
            [at, at + 1.0].map(|next| if openness.wraps { 1.0 } else { (side / self.rules.cell - next + 0.5).min(1.0) })
        };
        let of = |cell| {
            let ([x, y], size) = (openness.coordinates(cell), self.bounds.max);
            let around = openness.neighbourhood(&self.values, cell, openness.blocked_from(cell));
            slope(&around, [gaps(x as f64, size.x), gaps(y as f64, size.y)]) / self.rules.cell
        };
        if openness.is_open(own) {
            return of(own);
        }
        let ways = (-1..=1).flat_map(|down| (-1..=1).map(move |across| [across, down]));
        let cells = ways.filter_map(|way| openness.beside(self.coordinates(point), way));
        let in_view = cells.filter(|&cell| openness.is_open(cell) && terrain.in_view(point, self.centre(cell)));
        let (sum, count) = in_view.fold((Point::ZERO, 0.0_f64), |(sum, count), cell| (sum + of(cell), count + 1.0));
        sum / count.max(1.0)
    }

    pub(crate) fn sum(&self) -> f64 {
        *self.sum.get_or_init(|| self.values.chunks(self.columns).map(|row| row.iter().sum::<f64>()).sum())
    }

    /// What can be taken from a cell.
    #[inline]
    pub(crate) fn available(&self, cell: usize) -> f64 {
        if self.openness.is_open(cell) { (self.values[cell] - self.rules.min).max(0.0) } else { 0.0 }
    }

    /// The values for drawing, with NaN for a 0 that only stands for no data. A wall shows the file's values under it.
    pub(crate) fn values_with_gaps(&self) -> Vec<f64> {
        let shown = |(cell, &value): (usize, &f64)| match (self.rules.raster.as_ref().map(|it| it.values[cell]), value)
        {
            (given, _) if !self.openness.is_open(cell) => given.unwrap_or(f64::NAN),
            (Some(given), 0.0) if given.is_nan() => given,
            _ => value,
        };
        self.values.iter().enumerate().map(shown).collect()
    }

    /// Makes a cell hold `value`, unless it is in a wall.
    pub(crate) fn set_cell(&mut self, cell: usize, value: f64) {
        if self.openness.is_open(cell) {
            self.sum.take();
            Arc::make_mut(&mut self.values)[cell] = value;
            self.may_exceed_max |= value > self.rules.max;
        }
    }

    /// As [`Self::set_cell`] for every cell. After an error nothing has changed.
    pub(crate) fn set_all(&mut self, values: &[f64], max: f64) -> Result<(), String> {
        let (name, min, cells) = (quoted(self.name()), self.rules.min, self.values.len());
        let is_wrong = |&cell: &usize| self.openness.is_open(cell) && !(min..=max).contains(&values[cell]);
        if values.len() != cells {
            return Err(format!("the field {name} has {cells} cells, but there are {} values", values.len()));
        } else if let Some(cell) = (0..cells).find(is_wrong) {
            let (value, row, column) = (values[cell], cell / self.columns, cell % self.columns);
            return Err(format!(
                "row {row}, column {column} of {name} was given {value}; it must be from {min} to {max:e}"
            ));
        }
        // Adding zero turns -0 into 0.
        let kept = |(cell, value): (usize, &f64)| if self.openness.is_open(cell) { value + 0.0 } else { 0.0 };
        self.replace(values.iter().enumerate().map(kept).collect());
        Ok(())
    }

    /// A cell never falls below the minimum, and one in a wall stays at 0.
    #[inline]
    pub(crate) fn add(&mut self, amounts: impl IntoIterator<Item = (usize, f64)>) {
        self.sum.take();
        let values = Arc::make_mut(&mut self.values);
        for (cell, amount) in amounts.into_iter().filter(|&(cell, _)| self.openness.is_open(cell)) {
            values[cell] = (values[cell] + amount).max(self.rules.min);
            self.may_exceed_max |= values[cell] > self.rules.max;
        }
    }

    /// Makes the cells under `swath` hold `value`, within the field's limits. Those in walls stay at 0.
    pub(crate) fn paint(&mut self, swath: &Swath, value: f64) {
        self.sum.take();
        let (values, value) = (Arc::make_mut(&mut self.values), value.clamp(self.rules.min, self.rules.max));
        for (row, run) in swath.runs(self.rules.cell, [self.columns, self.rows]) {
            let cells = run.map(|column| row * self.columns + column);
            cells.filter(|&cell| self.openness.is_open(cell)).for_each(|cell| values[cell] = value);
        }
    }

    /// Replaces every value. Those in walls must be 0.
    pub(crate) fn replace(&mut self, values: Vec<f64>) {
        self.sum.take();
        self.may_exceed_max = values.iter().any(|&value| value > self.rules.max);
        self.values = Arc::new(values);
    }

    pub(super) fn openness(&self) -> &Openness {
        &self.openness
    }

    /// One tick's spreading, fading and growth.
    pub(crate) fn step(&mut self) {
        let FieldRules { diffuse, decay, growth, max, .. } = self.rules;
        if [diffuse, decay, growth] != [0.0; 3] {
            self.sum.take();
            let values: &mut Vec<f64> = Arc::make_mut(&mut self.values);
            spread(values, &self.openness, &self.rules);
        } else if self.may_exceed_max {
            self.sum.take();
            let cells = Arc::make_mut(&mut self.values).iter_mut().zip(&self.openness.counts);
            cells.filter(|&(_, &open)| open > 0).for_each(|(value, _)| *value = value.min(max));
        }
        self.may_exceed_max = false;
    }

    /// Call when the walls in `area` have changed. What a new wall covers is lost.
    pub(crate) fn follow_walls(&mut self, terrain: &Terrain, area: Rect) {
        let [top, bottom] = [area.min, area.max].map(|corner| self.coordinates(corner)[1]);
        // A row for the neighbours, and one for rounding.
        self.follow_walls_in_rows(terrain, top.saturating_sub(2)..(bottom + 3).min(self.rows));
    }

    fn follow_walls_in_rows(&mut self, terrain: &Terrain, band: Range<usize>) {
        let cells = band.start * self.columns..band.end * self.columns;
        Arc::make_mut(&mut self.openness).follow_walls(terrain, self.rules.cell, band);
        self.sum.take();
        let cells = Arc::make_mut(&mut self.values)[cells.clone()].iter_mut().zip(&self.openness.counts[cells]);
        cells.filter(|&(_, &open)| open == 0).for_each(|(value, _)| *value = 0.0);
    }

    /// `rules` must have the same cells.
    pub(crate) fn follow_rules(&mut self, rules: &FieldRules) {
        self.may_exceed_max |= rules.max < self.rules.max;
        self.rules.clone_from(rules);
    }

    /// The field with a save's values. `None` if they are invalid.
    pub(crate) fn restored(&self, terrain: &Terrain, values: Arc<Vec<f64>>) -> Option<Self> {
        if values.len() != self.values.len()
            || !values.iter().all(|value| (self.rules.min.min(0.0)..1e100).contains(value))
        {
            return None;
        }
        let may_exceed_max = values.iter().any(|&value| value > self.rules.max);
        let mut field = Self { values, may_exceed_max, ..self.clone() };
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
