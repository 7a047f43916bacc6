//! Square cells over a part of the world, each with its ground and its room for a body of one size.
//!
//! It errs towards open: a cell that a region covers in part may still be passed, by any side that has a free point.
//! So a door is never lost, however tight.

use std::ops::Range;

use super::Going;
use crate::geometry::{Point, Rect, RectGrid, TOLERANCE};
use crate::navigation::dijkstra::Node;

/// Shut cells all round, so that no link needs a check of bounds.
const RIM: usize = 2;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
#[repr(u8)]
pub(super) enum Room {
    /// Open, with only open cells of its own kind within two steps.
    Calm,
    Open,
    /// A region covers some of it.
    Tight,
    Shut,
}

pub(super) struct Lattice {
    corner: Point,
    pub spacing: f64,
    pub columns: usize,
    pub kinds: Vec<u8>,
    pub rooms: Vec<Room>,
    pub radius: f64,
    /// Where the body's centre may be.
    bounds: Rect,
}

impl Lattice {
    pub fn over(area: Rect, spacing: f64, going: &Going, walls: &RectGrid, radius: f64) -> Self {
        let first = |place: f64| ((place / spacing).floor() - RIM as f64) * spacing;
        let corner = Point::new(first(area.min.x), first(area.min.y));
        let [columns, rows] =
            [area.max.x - corner.x, area.max.y - corner.y].map(|side| (side / spacing) as usize + 1 + RIM);
        let (kinds, bounds) =
            (going.ground.sampled(corner, spacing, [columns, rows]), going.ground.bounds().padded(-radius));
        let mut lattice =
            Self { corner, spacing, columns, rooms: vec![Room::Shut; kinds.len()], kinds, radius, bounds };
        let inner = |[across, down]: [Range<usize>; 2]| {
            [across.start.max(RIM)..across.end.min(columns - RIM), down.start.max(RIM)..down.end.min(rows - RIM)]
        };
        lattice.mark(inner(lattice.touched(bounds.padded(TOLERANCE))), |_| Room::Tight);
        lattice.mark(inner(lattice.inside(bounds.padded(TOLERANCE))), |_| Room::Open);
        for wall in walls.overlapping(area.padded(radius + spacing)) {
            let region = wall.padded(radius - TOLERANCE);
            lattice.mark(lattice.touched(region), |room| if room == Room::Open { Room::Tight } else { room });
            lattice.mark(lattice.inside(region), |_| Room::Shut);
        }
        lattice.find_calm();
        lattice
    }

    fn spans(&self, area: Rect, first: fn(f64) -> f64, end: fn(f64) -> f64) -> [Range<usize>; 2] {
        let (min, max) = ((area.min - self.corner) / self.spacing, (area.max - self.corner) / self.spacing);
        [(min.x, max.x, self.columns), (min.y, max.y, self.rooms.len() / self.columns)]
            .map(|(from, to, count)| first(from) as usize..(end(to) as usize).min(count))
    }

    fn touched(&self, area: Rect) -> [Range<usize>; 2] {
        self.spans(area, f64::floor, f64::ceil)
    }

    fn inside(&self, area: Rect) -> [Range<usize>; 2] {
        self.spans(area, f64::ceil, f64::floor)
    }

    fn mark(&mut self, [across, down]: [Range<usize>; 2], change: impl Fn(Room) -> Room) {
        for row in down.filter(|_| !across.is_empty()) {
            self.rooms[row * self.columns..][across.clone()].iter_mut().for_each(|room| *room = change(*room));
        }
    }

    fn find_calm(&mut self) {
        const MIXED: u8 = u8::MAX;
        let open =
            self.kinds.iter().zip(&self.rooms).map(|(&kind, &room)| if room == Room::Open { kind } else { MIXED });
        let mut shared: Vec<u8> = open.collect();
        // Each pass leaves in a cell the kind that it shares with the one so far ahead.
        for ahead in [1, 1, 2, self.columns, self.columns, 2 * self.columns] {
            shared = shared.iter().zip(&shared[ahead..]).map(|(&a, &b)| if a == b { a } else { MIXED }).collect();
        }
        for (room, kind) in self.rooms[2 * self.columns + 2..].iter_mut().zip(shared) {
            *room = if kind == MIXED { *room } else { Room::Calm };
        }
    }

    #[inline]
    pub fn middle(&self, node: Node) -> Point {
        let (row, column) = (node / self.columns as Node, node % self.columns as Node);
        self.corner + Point::new(f64::from(column) + 0.5, f64::from(row) + 0.5) * self.spacing
    }

    /// For a point outside, the nearest that is not on the rim.
    pub fn node_at(&self, point: Point) -> Node {
        let at = (point - self.corner) / self.spacing;
        let along = |place: f64, count: usize| (place as usize).clamp(RIM, count - RIM - 1);
        (along(at.y, self.rooms.len() / self.columns) * self.columns + along(at.x, self.columns)) as Node
    }

    #[inline]
    pub fn is_open(&self, node: Node) -> bool {
        self.rooms[node as usize] <= Room::Open
    }

    /// The free point nearest the middle of the side that two cells share, if it has one.
    pub fn gate(&self, one: Node, other: Node, walls: &RectGrid) -> Option<Point> {
        let middle = (self.middle(one) + self.middle(other)) / 2.0;
        if self.is_open(one) || self.is_open(other) {
            return Some(middle);
        }
        let along = if one.abs_diff(other) == 1 { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) };
        let side = Rect::between(middle - along * (self.spacing / 2.0), middle + along * (self.spacing / 2.0));
        // From the middle, each way in turn, out of every region that is met.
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
