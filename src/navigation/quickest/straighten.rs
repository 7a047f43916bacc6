//! Path smoothing: replaces a lattice's many small steps by a few well-placed bends.

use super::PathQuery;
use crate::geometry::Point;

/// A straight leg may take this much longer than the steps that it replaces.
const TIME_SLACK: f64 = 1.002;
/// A first try skips this many points.
const FIRST_STRIDE: usize = 8;
/// Refining a bend tries this many step sizes, each half the last, with up to `MOVES` moves at each.
const SIZES: u32 = 5;
const MOVES: u32 = 3;

impl PathQuery<'_> {
    fn is_clear(&self, from: Point, to: Point) -> bool {
        self.walls.is_clear(from, to, self.radius)
    }
}

/// The bends between the ends of `path`. `detour` gives those that get round a blocked leg.
pub(crate) fn straightened(
    query: &PathQuery,
    path: &[(Point, f64)],
    detour: impl Fn(Point, Point) -> Option<Vec<Point>>,
) -> Option<Vec<Point>> {
    let (mut bends, mut at, last) = (Vec::new(), 0, path.len() - 1);
    while at < last {
        let (from, left) = path[at];
        let can_reach = |end: usize| {
            let (to, then) = path[end];
            query.costs.time(from, to) <= TIME_SLACK * (left - then) && query.is_clear(from, to)
        };
        let (mut reached, mut missed, mut stride) = (at + 1, last + 1, FIRST_STRIDE);
        // The stride doubles until a try fails, and then the gap is halved until it is small.
        while missed - reached > 1 + (reached - at) / 8 || (missed > last && reached < last) {
            let tried = if missed > last { (at + stride).min(last) } else { reached.midpoint(missed) };
            *(if can_reach(tried) { &mut reached } else { &mut missed }) = tried;
            stride *= 2;
        }
        if reached == at + 1 && !query.is_clear(from, path[reached].0) {
            bends.extend(detour(from, path[reached].0)?);
        }
        bends.extend((reached < last).then_some(path[reached].0));
        at = reached;
    }
    bends.dedup();
    Some(bends)
}

/// The best place near `bend` for a path with one bend: against a corner, or where a border refracts it.
pub(crate) fn refined(query: &PathQuery, mut bend: Point) -> Point {
    let PathQuery { from, to, costs, .. } = *query;
    let room = costs.ground.bounds().padded(-query.radius);
    let (mut best, mut step) = (costs.time_by(from, &[bend], to), from.distance(bend).min(to.distance(bend)) / 4.0);
    for _ in 0..SIZES {
        for _ in 0..MOVES {
            let (back, on) = ((from - bend).unit(), (to - bend).unit());
            let axes = [Point::new(1.0, 0.0), Point::new(0.0, 1.0), back, on];
            let ways = [(back + on).unit()].into_iter().chain(axes).chain(axes.map(|axis| -axis));
            let to_beat = best * (1.0 - 1e-6);
            // Timing the legs is expensive, so first test a lower bound that assumes the quickest ground.
            let may_do =
                |&at: &Point| (from.distance(at) + at.distance(to)) * costs.min_cost < to_beat && room.admits(at);
            let is_better =
                |&(at, time): &(Point, f64)| time < to_beat && query.is_clear(from, at) && query.is_clear(at, to);
            let places = ways.map(|way| bend + way * step).filter(may_do);
            let mut tries = places.map(|at| (at, costs.time_by(from, &[at], to)));
            let Some(better) = tries.find(is_better) else { break };
            (bend, best) = better;
        }
        step /= 2.0;
    }
    bend
}
