//! Which type of ground is where: a byte for each cell.

use super::axis::{GridAxis, cells_along};
use crate::geometry::{Point, Rect, merged_cells};

pub(crate) const MAX_CELLS: usize = 4096 * 4096;
/// The maximum number of changes of type along the rows. Each may add an obstacle for a species that cannot cross it.
const MAX_BORDERS: usize = 2_000_000;

/// A grid of square cells, cut further along the edges of any areas, so that those are exact.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ground {
    pub(super) cell: f64,
    /// The side of the smallest thing that has been put on it, which is at most a cell.
    pub(super) finest: f64,
    pub(super) across: GridAxis,
    pub(super) down: GridAxis,
    /// Indices into the types, row by row.
    pub(super) kinds: Vec<u8>,
    /// How many cells differ from the one before.
    pub(super) borders: usize,
}

pub(super) fn borders_in(kinds: &[u8]) -> usize {
    kinds.iter().zip(kinds.iter().skip(1)).filter(|(one, next)| one != next).count()
}

/// The columns and rows of cells that cover a world, or why there are too many.
pub(crate) fn cells_over(size: Point, cell: f64) -> Result<[usize; 2], String> {
    let [columns, rows] = [size.x, size.y].map(|side| cells_along(side, cell));
    match columns.saturating_mul(rows) {
        ..=MAX_CELLS => Ok([columns, rows]),
        _ => Err(format!("{columns} by {rows} cells are more than the limit of {MAX_CELLS}; make \"cell\" larger")),
    }
}

impl Ground {
    /// `kind` is given each cell's column and row. The size must have passed [`cells_over`].
    pub fn new(size: Point, cell: f64, kind: impl Fn(usize, usize) -> u8) -> Self {
        let [across, down] = [size.x, size.y].map(|side| GridAxis::regular(side, cell));
        let mut kinds = Vec::with_capacity(across.strips() * down.strips());
        (0..down.strips()).for_each(|row| kinds.extend((0..across.strips()).map(|column| kind(column, row))));
        Self { cell, finest: cell, across, down, borders: borders_in(&kinds), kinds }
    }

    /// The default cell size: 8 units, unless that makes very few or very many.
    pub fn usual_cell(size: Point) -> f64 {
        let mut cell = 8.0;
        while size.max_norm() / cell > 1024.0 {
            cell *= 2.0;
        }
        while size.max_norm() / cell < 64.0 {
            cell /= 2.0;
        }
        cell
    }

    pub fn cell(&self) -> f64 {
        self.cell
    }

    pub fn finest(&self) -> f64 {
        self.finest
    }

    /// Whether areas have cut any of its cells, which may leave slivers between them.
    pub fn is_cut(&self) -> bool {
        cells_over(self.bounds().max, self.cell).is_ok_and(|[columns, rows]| columns * rows < self.kinds.len())
    }

    /// Refuses ground whose type changes too often.
    pub fn check_borders(&self) -> Result<(), String> {
        if self.borders > MAX_BORDERS {
            return Err(format!(
                "the ground is too speckled: its type changes more than the limit of {MAX_BORDERS} times along its rows"
            ));
        }
        Ok(())
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Point::ZERO, max: self.corner(self.across.strips(), self.down.strips()) }
    }

    /// One for each cell, or each part of one that an area cuts.
    pub fn kinds(&self) -> &[u8] {
        &self.kinds
    }

    pub(super) fn corner(&self, column: usize, row: usize) -> Point {
        Point::new(self.across.cuts[column], self.down.cuts[row])
    }

    /// Outside the world, that of the nearest cell.
    #[inline]
    pub fn kind_at(&self, point: Point) -> u8 {
        self.kinds[self.down.strip_at(point.y) * self.across.strips() + self.across.strip_at(point.x)]
    }

    /// The kinds at the middles of a grid of squares of `side`, row by row.
    pub fn sampled(&self, corner: Point, side: f64, [columns, rows]: [usize; 2]) -> Vec<u8> {
        let middle = |start: f64, at: usize| start + (at as f64 + 0.5) * side;
        let strips: Vec<usize> = (0..columns).map(|at| self.across.strip_at(middle(corner.x, at))).collect();
        let mut kinds = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            let row = &self.kinds[self.down.strip_at(middle(corner.y, row)) * self.across.strips()..];
            kinds.extend(strips.iter().map(|&strip| row[strip]));
        }
        kinds
    }

    /// Whether any ground that touches `area` passes the test.
    #[inline]
    pub fn has_in(&self, area: Rect, test: impl Fn(u8) -> bool) -> bool {
        self.kinds_in(area).any(test)
    }

    /// The kind of each cell that `area` touches.
    #[inline]
    pub fn kinds_in(&self, area: Rect) -> impl Iterator<Item = u8> {
        let (columns, width) = (self.across.touched(area.min.x, area.max.x), self.across.strips());
        self.down
            .touched(area.min.y, area.max.y)
            .flat_map(move |row| &self.kinds[row * width..][columns.clone()])
            .copied()
    }

    /// The ground that passes the test, as few rectangles.
    pub fn rects_of(&self, test: impl Fn(u8) -> bool) -> Vec<Rect> {
        let corner = |column, row| self.corner(column, row);
        merged_cells(&self.kinds, self.across.strips(), |&kind| test(kind), corner, usize::MAX).unwrap_or_default()
    }

    /// The ground of one kind where `other` has another.
    pub fn rects_unlike(&self, other: &Self, kind: u8) -> Vec<Rect> {
        let width = self.across.strips();
        let middle = |at: usize| Point::new(self.across.middle(at % width), self.down.middle(at / width));
        let differs =
            self.kinds.iter().enumerate().map(|(at, &held)| held == kind && other.kind_at(middle(at)) != kind);
        let corner = |column, row| self.corner(column, row);
        merged_cells(&Vec::from_iter(differs), width, |&differs| differs, corner, usize::MAX).unwrap_or_default()
    }

    /// The line's length, with each stretch of it multiplied by its kind's weight.
    pub fn weighted_length(&self, from: Point, to: Point, weights: &[f64; 256]) -> f64 {
        let (mut across, mut down) =
            (Crossings::new(&self.across, from.x, to.x), Crossings::new(&self.down, from.y, to.y));
        let width = self.across.strips();
        let mut kind = self.kinds[down.strip * width + across.strip];
        // The share of the line at which this kind began, and the sum before it.
        let (mut began, mut sum) = (0.0, 0.0);
        while across.next.min(down.next) < 1.0 {
            let share = if across.next < down.next { across.pass() } else { down.pass() };
            let entered = self.kinds[down.strip * width + across.strip];
            if entered != kind {
                if share > began {
                    sum += (share - began) * weights[usize::from(kind)];
                }
                (began, kind) = (share, entered);
            }
        }
        if from == to { 0.0 } else { (sum + (1.0 - began) * weights[usize::from(kind)]) * from.distance(to) }
    }
}

/// Steps a line through the strips of one axis.
struct Crossings<'a> {
    cuts: &'a [f64],
    from: f64,
    per_unit: f64,
    strip: usize,
    last: usize,
    /// The share of the line at which it leaves this strip.
    next: f64,
}

impl<'a> Crossings<'a> {
    #[inline]
    fn new(axis: &'a GridAxis, from: f64, to: f64) -> Self {
        let (strip, last) = (axis.strip_at(from), axis.strip_at(to));
        let mut crossings = Self { cuts: &axis.cuts, from, per_unit: 1.0 / (to - from), strip, last, next: 0.0 };
        crossings.look_ahead();
        crossings
    }

    #[inline]
    fn look_ahead(&mut self) {
        let cut = self.cuts[self.strip + usize::from(self.strip < self.last)];
        self.next = if self.strip == self.last { f64::INFINITY } else { (cut - self.from) * self.per_unit };
    }

    #[inline]
    fn pass(&mut self) -> f64 {
        let share = self.next;
        self.strip = if self.strip < self.last { self.strip + 1 } else { self.strip - 1 };
        self.look_ahead();
        share
    }
}
