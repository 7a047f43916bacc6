//! Finds the nearest passing place: a point where a walker is out of another's way.
//!
//! The search walks along the axes, and stops at every radius and at the edge of every region that it passes. So it
//! finds any nook that the body fits, on no grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::CrowdAgent;
use super::claims::ClaimGrid;
use super::polyline::Polyline;
use super::solver::Claimant;
use crate::geometry::{Point, Rect, Square, TOLERANCE};
use crate::navigation::Stance;
use crate::random::StreamKey;

const MAX_POINTS: usize = 700;
/// The limit for a swap is higher, since it must find a fork: backing away only part of the way gains nothing.
const MAX_SWAP_POINTS: usize = 5000;
/// Extra cost per unit of length: through another walker, who must then move too; through a claim; and the maximum that
/// is added at random.
const PUSHING: f64 = 3.0;
const CROSSING: f64 = 0.3;
const JITTER: f64 = 0.6;
/// Within this many radii of its goal, a walker prefers shifting its neighbours to leaving: pushing costs less, and
/// each unit further from the goal costs `STRAYING` more. That is below 1, so that no step has a negative cost.
const NEAR_GOAL: f64 = 12.0;
const PUSHING_NEAR_GOAL: f64 = 0.25;
const STRAYING: f64 = 0.8;
/// The gap to leave beside a lane if possible, in radii.
const MARGIN: f64 = 0.15;
const AXES: [Point; 4] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0), Point::new(-1.0, 0.0), Point::new(0.0, -1.0)];

pub(super) struct PlaceSearch<'s, 'a> {
    pub agent: &'s CrowdAgent<'a>,
    pub claims: &'s ClaimGrid,
    /// The claimant whose whole path a passing place must be clear of.
    pub leader: &'s Claimant,
    /// Those who wait for it, and so cannot be asked to move.
    pub behind: &'s [Square],
    pub own_goal: Option<Point>,
    /// It changes every tick, so that a move that leads nowhere is not repeated for ever.
    pub tie_break: StreamKey,
}

pub(super) struct PathAside {
    /// In reverse order, so the passing place is first.
    pub points: Vec<Point>,
    pub is_swap: bool,
}

/// A point, and the index of the point that it was reached from.
type Visited = (Point, usize);

impl PlaceSearch<'_, '_> {
    fn body_at(&self, centre: Point, margin: f64) -> Square {
        Square { centre, radius: self.agent.walker.radius + margin }
    }

    fn is_passing_place(&self, point: Point, margin: f64) -> bool {
        !self.is_claimed(point, margin) && self.is_off_path(point, margin)
    }

    fn is_claimed(&self, point: Point, margin: f64) -> bool {
        self.claims.overlaps(self.body_at(point, margin).rect())
    }

    fn is_off_path(&self, point: Point, margin: f64) -> bool {
        !self.leader.path.meets(self.body_at(point, margin), self.leader.square.radius)
    }

    pub fn is_still_valid(&self, points: &[Point]) -> bool {
        let walker = &self.agent.walker;
        let path = Polyline::of([walker.position].into_iter().chain(points.iter().rev().copied()));
        let is_far = points[0].distance(walker.position) > 12.0 * walker.radius;
        !self.is_claimed(points[0], 0.0)
            && (is_far || self.is_off_path(points[0], 0.0))
            && !self.behind.iter().any(|&body| path.meets(body, walker.radius))
    }

    /// Also returns how many points it visited. A walker that went past the leader's `goal` could not get back, so a
    /// swap is tried before that.
    pub fn run(&self, goal: Option<Square>, may_swap: bool) -> (Option<PathAside>, usize) {
        let mut work = 0;
        let mut attempt = |barred: &[Square], is_swap: bool| {
            let (visited, end) = self.explore(barred, is_swap);
            work += visited.len();
            Some(PathAside { points: self.straightened(self.path_to(end?, &visited, !is_swap), barred), is_swap })
        };
        let with_goal: Vec<Square> = self.behind.iter().copied().chain(goal).collect();
        let found = attempt(&with_goal, false)
            .or_else(|| may_swap.then(|| attempt(goal.as_slice(), true))?)
            .or_else(|| goal.and_then(|_| attempt(self.behind, false)));
        (found, work)
    }

    /// Dijkstra's search outwards. Returns the visited points, and the index of the passing place among them.
    fn explore(&self, barred: &[Square], is_swap: bool) -> (Vec<Visited>, Option<usize>) {
        let walker = &self.agent.walker;
        let key = |point: Point| [point.x, point.y].map(|place| (place * 1e8 + 0.5) as i64);
        let (mut visited, mut places): (Vec<Visited>, Vec<usize>) = (Vec::new(), Vec::new());
        // Most searches are short.
        let mut seen = FxHashSet::with_capacity_and_hasher(48, FxBuildHasher);
        let (mut reached, mut queue) = (Vec::with_capacity(96), BinaryHeap::with_capacity(64));
        reached.push((walker.position, 0));
        queue.push(Reverse((0, 0, 0)));
        while let Some(Reverse((bits, _, index))) = queue.pop() {
            let (point, at) = (reached[index].0, visited.len());
            if !seen.insert(key(point)) {
                continue;
            }
            visited.push(reached[index]);
            let is_claimed = self.is_claimed(point, 0.0);
            if !is_claimed && self.is_off_path(point, 0.0) {
                // Two can change places only where the way forks.
                let mut earlier = places.iter().rev().take(24);
                let found = if is_swap {
                    earlier.rfind(|&&other| self.are_apart(at, other, &visited)).copied()
                } else {
                    Some(at)
                };
                if found.is_some() {
                    return (visited, found);
                }
                places.push(at);
            }
            if at == if is_swap { MAX_SWAP_POINTS } else { MAX_POINTS } {
                // In a very long passage, it backs away as far as it has looked.
                return (visited, places.last().copied().or((!is_swap && !is_claimed).then_some(at)));
            }
            let is_new = |next| !seen.contains(&key(next));
            self.steps_from(point, is_claimed, barred, is_new, |next, cost| {
                let is_turning = at > 0 && (next - point).dot(point - visited[visited[at].1].0) == 0.0;
                let cost = f64::from_bits(bits) + cost + if is_turning { 0.3 * walker.radius } else { 0.0 };
                queue.push(Reverse((cost.to_bits(), self.tie_break.at(next).priority(), reached.len())));
                reached.push((next, at));
            });
        }
        (visited, None)
    }

    /// Whether a body at either would leave the way to the other open.
    fn are_apart(&self, one: usize, other: usize, visited: &[Visited]) -> bool {
        let room = self.agent.walker.radius + self.leader.square.radius;
        let is_off = |body: usize, way: usize| {
            let mut way = std::iter::successors(Some(way), |&at| (at > 0).then_some(visited[at].1)).take(40);
            way.all(|at| !Rect::around(visited[body].0, room).covers(visited[at].0))
        };
        is_off(one, other) && is_off(other, one)
    }

    /// Visits the next stop along each axis, if that is new and open, with its cost.
    #[inline]
    fn steps_from(
        &self,
        point: Point,
        is_claimed: bool,
        barred: &[Square],
        is_new: impl Fn(Point) -> bool,
        mut visit: impl FnMut(Point, f64),
    ) {
        let CrowdAgent { walker, surroundings, .. } = self.agent;
        let (radius, room) = (walker.radius, surroundings.terrain.room_for(walker.radius));
        let near = Rect::around(point, 1.01 * radius);
        let (mut solid, mut movable): (SmallVec<[Rect; 8]>, SmallVec<[Rect; 16]>) = Default::default();
        let mut add_solid = |region: Rect| {
            if region.overlaps(near) {
                solid.push(region);
            }
        };
        surroundings.terrain.grid.near(near.padded(radius), |_, wall| add_solid(wall.padded(radius)));
        surroundings.others_near(walker, near.padded(radius), |body| match body.tag.stance {
            Stance::Fixed => add_solid(body.square.region(radius)),
            _ => movable.push(body.square.region(radius)),
        });
        barred.iter().for_each(|body| add_solid(body.region(radius)));
        let crossing = if is_claimed { CROSSING } else { 0.0 };
        let pushing = if self.nearby_goal().is_some() { PUSHING_NEAR_GOAL } else { PUSHING };
        for axis in AXES {
            let here = axis.dot(point);
            let regular = axis.dot(walker.position)
                + (((here - axis.dot(walker.position)) / radius + 1e-6).floor() + 1.0) * radius;
            let sooner = |stop: f64, edge: f64| if edge > here + 0.5 * TOLERANCE && edge < stop { edge } else { stop };
            let stop_at = |stop, region: &Rect| sooner(sooner(stop, axis.dot(region.min)), axis.dot(region.max));
            let stop = solid.iter().fold(stop_at(regular, &room), stop_at);
            let next =
                if axis.x == 0.0 { Point::new(point.x, axis.y * stop) } else { Point::new(axis.x * stop, point.y) };
            let lets_by = |region: &Rect| region.entered(point, next).is_none() || region.is_being_left(point, next);
            if room.admits(next) && is_new(next) && solid.iter().all(lets_by) {
                let is_taken = movable.iter().fold(false, |is_taken, region| is_taken | region.covers(next));
                let (pushing, jitter) =
                    (if is_taken { pushing } else { 0.0 }, JITTER * self.tie_break.at(next).fraction());
                let ground =
                    surroundings.terrain.uneven_costs().map_or(1.0, |costs| costs.unit_cost_at(next) / costs.min_cost);
                visit(next, (stop - here) * (ground + pushing + crossing + jitter) + self.straying(point, next));
            }
        }
    }

    fn nearby_goal(&self) -> Option<Point> {
        let walker = &self.agent.walker;
        self.own_goal.filter(|goal| goal.is_within(NEAR_GOAL * walker.radius, walker.position))
    }

    /// The extra cost of moving away from a nearby goal, which is negative when moving towards it.
    fn straying(&self, from: Point, to: Point) -> f64 {
        self.nearby_goal().map_or(0.0, |goal| STRAYING * (to.distance(goal) - from.distance(goal)))
    }

    /// The path's corners, from `end` back. If it `stops_short`, the last leg ends as soon as it is out of the way.
    fn path_to(&self, end: usize, visited: &[Visited], stops_short: bool) -> Vec<Point> {
        let mut way: Vec<Point> =
            std::iter::successors(Some(end), |&at| (at > 0).then_some(visited[at].1)).map(|at| visited[at].0).collect();
        let margin = MARGIN * self.agent.walker.radius;
        if let [last, before, ..] = &mut way[..]
            && stops_short
        {
            let sooner = (1..8).map(|eighths| *before + (*last - *before) * (f64::from(eighths) / 8.0));
            *last = sooner.into_iter().find(|&point| self.is_passing_place(point, margin)).unwrap_or(*last);
        }
        let corners =
            way.windows(3).filter(|three| three[0].x != three[2].x && three[0].y != three[2].y).map(|three| three[1]);
        [way[0]].into_iter().chain(corners).collect()
    }

    /// String pulling: drops each corner that a straight line can cut without meeting anything or losing time.
    fn straightened(&self, mut points: Vec<Point>, barred: &[Square]) -> Vec<Point> {
        let CrowdAgent { walker, surroundings, .. } = self.agent;
        let terrain = surroundings.terrain;
        let can_cut = |from: Point, corner: Point, to: Point| {
            let meets = |body: Square| body.region(walker.radius).entered(from, to).is_some();
            let mut is_open = terrain.is_clear(from, to, walker.radius)
                && terrain.travel_cost(&[from, to]) <= terrain.travel_cost(&[from, corner, to])
                && !barred.iter().chain(self.behind).copied().any(meets);
            if is_open {
                let swept = Rect::between(from, to).padded(walker.radius);
                surroundings.others_near(walker, swept, |body| is_open &= !meets(body.square));
            }
            is_open
        };
        let mut from = walker.position;
        for at in (1..points.len()).rev() {
            if can_cut(from, points[at], points[at - 1]) {
                points.remove(at);
            } else {
                from = points[at];
            }
        }
        points
    }
}
