//! Finding the nearest place that is out of the way.
//!
//! The search walks along the axes, and stops at every radius and at the edge of every region that it passes. So it
//! finds any nook that the body fits, on no grid.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::Member;
use super::claims::Claims;
use super::course::Course;
use super::round::Ruled;
use crate::geometry::{Point, Rect, Square, TOLERANCE};
use crate::navigation::Stance;
use crate::random::StreamKey;

/// The most points that one search visits.
const MAX_POINTS: usize = 700;
/// What a unit costs beyond its length: through another walker, who must then move too; through a claim; and, at
/// most, by lot.
const PUSHING: f64 = 3.0;
const CROSSING: f64 = 0.3;
const WHIM: f64 = 0.6;
/// Within so many radii of its goal, it would sooner shift a row of neighbours than leave: pushing costs less, and each
/// unit further from the goal costs more. The last is below 1, so that no step costs less than nothing.
const NEAR_HOME: f64 = 12.0;
const PUSHING_NEAR_HOME: f64 = 0.25;
const STRAYING: f64 = 0.8;
/// The room that a refuge leaves beside a lane if it can, in radii.
const MARGIN: f64 = 0.15;
const AXES: [Point; 4] = [Point::new(1.0, 0.0), Point::new(0.0, 1.0), Point::new(-1.0, 0.0), Point::new(0.0, -1.0)];

pub(super) struct Search<'s, 'a> {
    pub member: &'s Member<'a>,
    pub claims: &'s Claims,
    /// The one whose whole course a refuge must be off.
    pub leader: &'s Ruled,
    /// Those who wait for it, and so cannot be asked to move.
    pub behind: &'s [Square],
    pub own_goal: Option<Point>,
    /// Another in each tick, so that a shuffle which leads nowhere is not repeated for ever.
    pub tie_break: StreamKey,
}

pub(super) struct Found {
    /// The refuge first, and the next point last.
    pub points: Vec<Point>,
    pub is_swap: bool,
}

/// A point, and the position of the one that it is reached from.
type Visited = (Point, usize);

impl Search<'_, '_> {
    fn body_at(&self, centre: Point, margin: f64) -> Square {
        Square { centre, radius: self.member.walker.radius + margin }
    }

    fn is_refuge(&self, point: Point, margin: f64) -> bool {
        !self.is_claimed(point, margin) && self.is_off_course(point, margin)
    }

    fn is_claimed(&self, point: Point, margin: f64) -> bool {
        self.claims.are_over(self.body_at(point, margin).rect())
    }

    fn is_off_course(&self, point: Point, margin: f64) -> bool {
        !self.leader.course.meets(self.body_at(point, margin), self.leader.square.radius)
    }

    pub fn still_serves(&self, points: &[Point]) -> bool {
        let walker = &self.member.walker;
        let course = Course::of([walker.position].into_iter().chain(points.iter().rev().copied()));
        let is_far = points[0].distance(walker.position) > 12.0 * walker.radius;
        !self.is_claimed(points[0], 0.0)
            && (is_far || self.is_off_course(points[0], 0.0))
            && !self.behind.iter().any(|&body| course.meets(body, walker.radius))
    }

    /// Also gives how many points it visited. One who went beyond the leader's `goal` could not get back, so a swap
    /// is tried before that.
    pub fn run(&self, goal: Option<Square>, may_swap: bool) -> (Option<Found>, usize) {
        let mut work = 0;
        let mut attempt = |barred: &[Square], is_swap: bool| {
            let (visited, end) = self.explore(barred, is_swap);
            work += visited.len();
            Some(Found { points: self.way_to(end?, &visited, !is_swap), is_swap })
        };
        let with_goal: Vec<Square> = self.behind.iter().copied().chain(goal).collect();
        let found = attempt(&with_goal, false)
            .or_else(|| may_swap.then(|| attempt(goal.as_slice(), true))?)
            .or_else(|| goal.and_then(|_| attempt(self.behind, false)));
        (found, work)
    }

    /// Dijkstra's search outwards. Gives what it visited, and the position of the refuge there.
    fn explore(&self, barred: &[Square], is_swap: bool) -> (Vec<Visited>, Option<usize>) {
        let walker = &self.member.walker;
        let key = |point: Point| [point.x, point.y].map(|place| (place * 1e8 + 0.5) as i64);
        let (mut visited, mut refuges): (Vec<Visited>, Vec<usize>) = (Vec::new(), Vec::new());
        // Most searches are short.
        let mut seen = FxHashSet::with_capacity_and_hasher(48, FxBuildHasher);
        let (mut offered, mut queue) = (Vec::with_capacity(96), BinaryHeap::with_capacity(64));
        offered.push((walker.position, 0));
        queue.push(Reverse((0, 0, 0)));
        while let Some(Reverse((bits, _, index))) = queue.pop() {
            let (point, at) = (offered[index].0, visited.len());
            if !seen.insert(key(point)) {
                continue;
            }
            visited.push(offered[index]);
            let is_claimed = self.is_claimed(point, 0.0);
            if !is_claimed && self.is_off_course(point, 0.0) {
                // Two can change places only where the way forks.
                let mut earlier = refuges.iter().rev().take(24);
                let found = if is_swap {
                    earlier.rfind(|&&other| self.are_apart(at, other, &visited)).copied()
                } else {
                    Some(at)
                };
                if found.is_some() {
                    return (visited, found);
                }
                refuges.push(at);
            }
            if at == MAX_POINTS {
                // In a very long passage, it backs away as far as it has looked.
                return (visited, refuges.last().copied().or((!is_swap && !is_claimed).then_some(at)));
            }
            let is_new = |next| !seen.contains(&key(next));
            self.steps_from(point, is_claimed, barred, is_new, |next, cost| {
                let is_turning = at > 0 && (next - point).dot(point - visited[visited[at].1].0) == 0.0;
                let cost = f64::from_bits(bits) + cost + if is_turning { 0.3 * walker.radius } else { 0.0 };
                queue.push(Reverse((cost.to_bits(), self.tie_break.at(next).priority(), offered.len())));
                offered.push((next, at));
            });
        }
        (visited, None)
    }

    /// Whether a body at either would leave the way to the other open.
    fn are_apart(&self, one: usize, other: usize, visited: &[Visited]) -> bool {
        let room = self.member.walker.radius + self.leader.square.radius;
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
        let Member { walker, surroundings, .. } = self.member;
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
        let pushing = if self.home().is_some() { PUSHING_NEAR_HOME } else { PUSHING };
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
                let (pushing, whim) = (if is_taken { pushing } else { 0.0 }, WHIM * self.tie_break.at(next).fraction());
                visit(next, (stop - here) * (1.0 + pushing + crossing + whim) + self.straying(point, next));
            }
        }
    }

    /// Its goal, if that is near.
    fn home(&self) -> Option<Point> {
        let walker = &self.member.walker;
        self.own_goal.filter(|goal| goal.is_within(NEAR_HOME * walker.radius, walker.position))
    }

    /// What a step costs for taking it further from its goal, or saves for the opposite.
    fn straying(&self, from: Point, to: Point) -> f64 {
        self.home().map_or(0.0, |goal| STRAYING * (to.distance(goal) - from.distance(goal)))
    }

    /// Its corners, from `end` back. If it `stops_short`, the last leg ends as soon as it is out of the way.
    fn way_to(&self, end: usize, visited: &[Visited], stops_short: bool) -> Vec<Point> {
        let mut way: Vec<Point> =
            std::iter::successors(Some(end), |&at| (at > 0).then_some(visited[at].1)).map(|at| visited[at].0).collect();
        let margin = MARGIN * self.member.walker.radius;
        if let [last, before, ..] = &mut way[..]
            && stops_short
        {
            let sooner = (1..8).map(|eighths| *before + (*last - *before) * (f64::from(eighths) / 8.0));
            *last = sooner.into_iter().find(|&point| self.is_refuge(point, margin)).unwrap_or(*last);
        }
        let corners =
            way.windows(3).filter(|three| three[0].x != three[2].x && three[0].y != three[2].y).map(|three| three[1]);
        [way[0]].into_iter().chain(corners).collect()
    }
}
