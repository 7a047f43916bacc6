//! The cost of crossing each type of ground, for one kind of walker. A species' cost map is a terrain with these costs.

use std::array::from_fn;
use std::sync::Arc;

use crate::geometry::{Point, Rect};
use crate::ground::Ground;

pub(crate) struct GroundCosts {
    pub ground: Arc<Ground>,
    /// By kind of ground.
    paces: [f64; 256],
    /// By kind of ground: the cost factor, which multiplies the time spent on it.
    factors: [f64; 256],
    /// Time per unit of length. Impassable ground counts as the worst that is passable, since it is also an obstacle.
    unit_time: [f64; 256],
    /// The same, times the factor.
    pub(super) unit_cost: [f64; 256],
    /// The lowest unit cost of any ground present.
    pub min_cost: f64,
    pub is_uneven: bool,
    pub has_barred: bool,
}

impl GroundCosts {
    pub fn new(ground: Arc<Ground>, paces: &[f64], factors: &[f64]) -> Self {
        let [paces, factors]: [[f64; 256]; 2] =
            [paces, factors].map(|given| from_fn(|kind| given.get(kind).copied().unwrap_or(1.0)));
        let mut is_there = [false; 256];
        ground.kinds().iter().for_each(|&kind| is_there[usize::from(kind)] = true);
        let mut present = (0..256).filter(|&kind| is_there[kind]);
        let open = present.clone().filter(|&kind| paces[kind] > 0.0);
        let per_unit = |factors: &[f64; 256]| {
            let of = |kind: usize| factors[kind] / paces[kind];
            let [min, max] = [f64::min, f64::max].map(|pick| open.clone().map(of).reduce(pick).unwrap_or(1.0));
            (from_fn(|kind| if paces[kind] > 0.0 { of(kind) } else { max }), min, max)
        };
        let ((unit_time, ..), (unit_cost, min_cost, max_cost)) = (per_unit(&[1.0; 256]), per_unit(&factors));
        Self {
            unit_time,
            unit_cost,
            min_cost,
            is_uneven: min_cost < max_cost,
            has_barred: present.any(|kind| paces[kind] == 0.0),
            paces,
            factors,
            ground,
        }
    }

    #[inline]
    pub fn pace_at(&self, point: Point) -> f64 {
        self.paces[usize::from(self.ground.kind_at(point))]
    }

    #[inline]
    pub fn factor_at(&self, point: Point) -> f64 {
        self.factors[usize::from(self.ground.kind_at(point))]
    }

    #[inline]
    pub fn unit_cost_at(&self, point: Point) -> f64 {
        self.unit_cost[usize::from(self.ground.kind_at(point))]
    }

    pub fn barred(&self) -> Vec<Rect> {
        if self.has_barred { self.ground.rects_of(|kind| self.paces[usize::from(kind)] == 0.0) } else { Vec::new() }
    }

    /// The time that a straight line really takes, without the cost factors.
    pub fn duration(&self, from: Point, to: Point) -> f64 {
        self.ground.weighted_length(from, to, &self.unit_time)
    }

    /// What walkers minimise: the time along a straight line times the ground's factor, ignoring obstacles.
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

    /// The lowest and the highest unit cost in `area`, with impassable ground as infinite.
    pub fn range_in(&self, area: Rect) -> [f64; 2] {
        let costs =
            self.ground.kinds_in(area).map(|kind| self.factors[usize::from(kind)] / self.paces[usize::from(kind)]);
        costs.fold([f64::INFINITY, 0.0], |[min, max], cost| [min.min(cost), max.max(cost)])
    }

    pub fn has_quicker_in(&self, area: Rect, unit_cost: f64) -> bool {
        self.ground.has_in(area, |kind| self.unit_cost[usize::from(kind)] < unit_cost)
    }
}
