//! A navigation grid over part of the world: each cell's type of ground, and its clearance for a body of one size.
//!
//! It is optimistic, so that no door is lost: a partly covered cell can be crossed by any side that has a free point.

use std::ops::Range;

use super::GroundCosts;
use crate::geometry::{Point, Rect, RectGrid, TOLERANCE};
use crate::navigation::dijkstra::Node;

/// The width of a border of blocked cells, which saves a bounds check on each link.
const PAD: usize = 2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(u8)]
pub(super) enum Clearance {
    /// Open, with only open cells of its own kind within two steps.
    Uniform,
    Open,
    /// A region covers some of it.
    Partial,
    Blocked,
}

pub(super) struct Lattice {
    corner: Point,
    pub spacing: f64,
    pub columns: usize,
    pub kinds: Vec<u8>,
    pub cells: Vec<Clearance>,
    pub radius: f64,
    /// Where the body's centre may be.
    bounds: Rect,
}

impl Lattice {
    pub fn over(area: Rect, spacing: f64, costs: &GroundCosts, walls: &RectGrid, radius: f64) -> Self {
        let first = |place: f64| ((place / spacing).floor() - PAD as f64) * spacing;
        let corner = Point::new(first(area.min.x), first(area.min.y));
        let [columns, rows] =
            [area.max.x - corner.x, area.max.y - corner.y].map(|side| (side / spacing) as usize + 1 + PAD);
        let (kinds, bounds) =
            (costs.ground.sampled(corner, spacing, [columns, rows]), costs.ground.bounds().padded(-radius));
        let mut lattice =
            Self { corner, spacing, columns, cells: vec![Clearance::Blocked; kinds.len()], kinds, radius, bounds };
        let inner = |[across, down]: [Range<usize>; 2]| {
            [across.start.max(PAD)..across.end.min(columns - PAD), down.start.max(PAD)..down.end.min(rows - PAD)]
        };
        lattice.mark(inner(lattice.touched(bounds.padded(TOLERANCE))), |_| Clearance::Partial);
        lattice.mark(inner(lattice.inside(bounds.padded(TOLERANCE))), |_| Clearance::Open);
        for wall in walls.overlapping(area.padded(radius + spacing)) {
            let region = wall.padded(radius - TOLERANCE);
            lattice
                .mark(lattice.touched(region), |cell| if cell == Clearance::Open { Clearance::Partial } else { cell });
            lattice.mark(lattice.inside(region), |_| Clearance::Blocked);
        }
        lattice.mark_uniform();
        lattice
    }

    fn spans(&self, area: Rect, first: fn(f64) -> f64, end: fn(f64) -> f64) -> [Range<usize>; 2] {
        let (min, max) = ((area.min - self.corner) / self.spacing, (area.max - self.corner) / self.spacing);
        [(min.x, max.x, self.columns), (min.y, max.y, self.cells.len() / self.columns)]
            .map(|(from, to, count)| first(from) as usize..(end(to) as usize).min(count))
    }

    fn touched(&self, area: Rect) -> [Range<usize>; 2] {
        self.spans(area, f64::floor, f64::ceil)
    }

    fn inside(&self, area: Rect) -> [Range<usize>; 2] {
        self.spans(area, f64::ceil, f64::floor)
    }

    fn mark(&mut self, [across, down]: [Range<usize>; 2], change: impl Fn(Clearance) -> Clearance) {
        for row in down.filter(|_| !across.is_empty()) {
            self.cells[row * self.columns..][across.clone()].iter_mut().for_each(|cell| *cell = change(*cell));
        }
    }

    fn mark_uniform(&mut self) {
        const MIXED: u8 = u8::MAX;
        let open =
            self.kinds.iter().zip(&self.cells).map(|(&kind, &cell)| if cell == Clearance::Open { kind } else { MIXED });
        let mut shared: Vec<u8> = open.collect();
        // After each pass, a cell keeps its kind only if the cell `ahead` of it has the same.
        for ahead in [1, 1, 2, self.columns, self.columns, 2 * self.columns] {
            shared = shared.iter().zip(&shared[ahead..]).map(|(&a, &b)| if a == b { a } else { MIXED }).collect();
        }
        for (cell, kind) in self.cells[2 * self.columns + 2..].iter_mut().zip(shared) {
            *cell = if kind == MIXED { *cell } else { Clearance::Uniform };
        }
    }

    #[inline]
    pub fn middle(&self, node: Node) -> Point {
        let (row, column) = (node / self.columns as Node, node % self.columns as Node);
        self.corner + Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5) * self.spacing
    }

    /// For a point outside, the nearest that is not on the border.
    pub fn node_at(&self, point: Point) -> Node {
        let at = (point - self.corner) / self.spacing;
        let along = |place: f64, count: usize| (place as usize).clamp(PAD, count - PAD - 1);
        (along(at.y, self.cells.len() / self.columns) * self.columns + along(at.x, self.columns)) as Node
    }

    #[inline]
    pub fn is_open(&self, node: Node) -> bool {
        self.cells[node as usize] <= Clearance::Open
    }

    /// The free point nearest the middle of the side that two cells share, if it has one.
    pub fn portal(&self, one: Node, other: Node, walls: &RectGrid) -> Option<Point> {
        let middle = (self.middle(one) + self.middle(other)) / 2.0;
        if self.is_open(one) || self.is_open(other) {
            return Some(middle);
        }
        let along = if one.abs_diff(other) == 1 { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) };
        let side = Rect::between(middle - along * (self.spacing / 2.0), middle + along * (self.spacing / 2.0));
        // Moves from the middle in each direction, until it is outside every region.
        let ends = [1.0, -1.0].map(|sign| {
            let mut at = self.bounds.clamp(middle);
            while side.admits(at) && self.bounds.admits(at) {
                let mut onward: f64 = 0.0;
                walls.covering(at, self.radius, |region| {
                    onward = onward.max(sign * along.dot(if sign > 0.0 { region.max } else { region.min } - at));
                });
                if onward == 0.0 {
                    return Some(at);
                }
                at += along * (sign * onward);
            }
            None
        });
        ends.into_iter().flatten().min_by(|a, b| a.distance_squared(middle).total_cmp(&b.distance_squared(middle)))
    }
}
