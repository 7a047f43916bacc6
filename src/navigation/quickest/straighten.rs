//! From a lattice's many small steps to a few bends, each where it saves most.

use super::Trip;
use crate::geometry::Point;

/// A straight leg may take this much longer than the steps that it replaces.
const LENIENCE: f64 = 1.002;
/// A first try skips this many points.
const FIRST_STRIDE: usize = 8;
/// A bend is moved by this many sizes of step, each half the last, and so many times by each.
const SIZES: u32 = 5;
const MOVES: u32 = 3;

impl Trip<'_> {
    fn is_clear(&self, from: Point, to: Point) -> bool {
        self.walls.is_clear(from, to, self.radius)
    }
}

/// The bends between the ends of `way`. `detour` gives those that get round a blocked leg.
pub(crate) fn straightened(
    trip: &Trip,
    way: &[(Point, f64)],
    detour: impl Fn(Point, Point) -> Option<Vec<Point>>,
) -> Option<Vec<Point>> {
    let (mut bends, mut at, last) = (Vec::new(), 0, way.len() - 1);
    while at < last {
        let (from, left) = way[at];
        let can_reach = |end: usize| {
            let (to, then) = way[end];
            trip.going.time(from, to) <= LENIENCE * (left - then) && trip.is_clear(from, to)
        };
        let (mut reached, mut missed, mut stride) = (at + 1, last + 1, FIRST_STRIDE);
        // The stride doubles until a try fails, and then the gap is halved until it is small.
        while missed - reached > 1 + (reached - at) / 8 || (missed > last && reached < last) {
            let tried = if missed > last { (at + stride).min(last) } else { reached.midpoint(missed) };
            *(if can_reach(tried) { &mut reached } else { &mut missed }) = tried;
            stride *= 2;
        }
        if reached == at + 1 && !trip.is_clear(from, way[reached].0) {
            bends.extend(detour(from, way[reached].0)?);
        }
        bends.extend((reached < last).then_some(way[reached].0));
        at = reached;
    }
    bends.dedup();
    Some(bends)
}

/// The best place near `bend` for the trip's one bend: snug against a corner, or where a border refracts it.
pub(crate) fn polished(trip: &Trip, mut bend: Point) -> Point {
    let Trip { from, to, going, .. } = *trip;
    let room = going.ground.bounds().padded(-trip.radius);
    let (mut best, mut step) = (going.time_by(from, &[bend], to), from.distance(bend).min(to.distance(bend)) / 4.0);
    for _ in 0..SIZES {
        for _ in 0..MOVES {
            let (back, on) = ((from - bend).unit(), (to - bend).unit());
            let axes = [Point::new(1.0, 0.0), Point::new(0.0, 1.0), back, on];
            let ways = [(back + on).unit()].into_iter().chain(axes).chain(axes.map(|axis| -axis));
            let to_beat = best * (1.0 - 1e-6);
            // Timing the legs costs most, so first suppose that they were all on the quickest ground.
            let may_do =
                |&at: &Point| (from.distance(at) + at.distance(to)) * going.min_slowness < to_beat && room.admits(at);
            let is_better =
                |&(at, time): &(Point, f64)| time < to_beat && trip.is_clear(from, at) && trip.is_clear(at, to);
            let places = ways.map(|way| bend + way * step).filter(may_do);
            let mut tries = places.map(|at| (at, going.time_by(from, &[at], to)));
            let Some(better) = tries.find(is_better) else { break };
            (bend, best) = better;
        }
        step /= 2.0;
    }
    bend
}
