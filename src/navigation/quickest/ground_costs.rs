//! The cost of crossing each type of ground, for one kind of walker. A species' cost map is a terrain with these costs.

use std::sync::Arc;

use crate::geometry::{Point, Rect};
use crate::ground::Ground;

pub(crate) struct GroundCosts {
    pub ground: Arc<Ground>,
    /// By kind of ground.
    paces: [f64; 256],
    /// Time per unit of length. Impassable ground costs the same as the slowest passable, since it is also an obstacle.
    pub(super) unit_cost: [f64; 256],
    /// The lowest unit cost of any ground present.
    pub min_cost: f64,
    pub is_uneven: bool,
    pub has_barred: bool,
}

impl GroundCosts {
    pub fn new(ground: Arc<Ground>, by_kind: &[f64]) -> Self {
        let (paces, mut is_there) =
            (std::array::from_fn(|kind| by_kind.get(kind).copied().unwrap_or(1.0)), [false; 256]);
        ground.kinds().iter().for_each(|&kind| is_there[usize::from(kind)] = true);
        let mut present = (0..256).filter(|&kind| is_there[kind]).map(|kind| paces[kind]);
        let open = present.clone().filter(|&pace| pace > 0.0);
        let [slowest, fastest] = [f64::min, f64::max].map(|pick| open.clone().reduce(pick).unwrap_or(1.0));
        Self {
            unit_cost: paces.map(|pace| 1.0 / if pace > 0.0 { pace } else { slowest }),
            min_cost: 1.0 / fastest,
            is_uneven: slowest < fastest,
            has_barred: present.any(|pace| pace == 0.0),
            paces,
            ground,
        }
    }

    #[inline]
    pub fn pace_at(&self, point: Point) -> f64 {
        self.paces[usize::from(self.ground.kind_at(point))]
    }

    pub fn barred(&self) -> Vec<Rect> {
        if self.has_barred { self.ground.rects_of(|kind| self.paces[usize::from(kind)] == 0.0) } else { Vec::new() }
    }

    /// The time along a straight line, ignoring obstacles.
    #[inline]
    pub fn time(&self, from: Point, to: Point) -> f64 {
        self.ground.weighted_length(from, to, &self.unit_cost)
    }

    pub fn time_by(&self, from: Point, bends: &[Point], to: Point) -> f64 {
        let ends = [from].into_iter().chain(bends.iter().copied()).zip(bends.iter().copied().chain([to]));
        ends.map(|(start, end)| self.time(start, end)).sum()
    }

    /// A box that contains every path between two points that takes at most `time`.
    pub fn reach_of(&self, from: Point, to: Point, time: f64) -> Rect {
        let (length, apart) = (time / self.min_cost, to - from);
        let half = |across: f64| (length * length - across * across).max(0.0).sqrt() / 2.0;
        let (middle, half) = ((from + to) / 2.0, Point::new(half(apart.y), half(apart.x)));
        Rect { min: middle - half, max: middle + half }.clipped_to(self.ground.bounds())
    }

    pub fn has_quicker_in(&self, area: Rect, unit_cost: f64) -> bool {
        self.ground.has_in(area, |kind| self.unit_cost[usize::from(kind)] < unit_cost)
    }
}
