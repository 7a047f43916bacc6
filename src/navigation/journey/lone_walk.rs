//! A lone walker's whole journey, by the same code that moves animals.

use super::Journey;
use crate::geometry::Point;
use crate::navigation::{Move, Navigation, Status, Surroundings, Terrain, Trails, Walker};
use crate::random::StreamKey;

/// A straight walker pressed against a wall for this long is stuck.
const LONGEST_STANDSTILL: u32 = 32;
/// A walk of this many ticks, as on ground whose pace is almost 0, also counts as stuck.
const LONGEST_WALK: u64 = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LoneWalker {
    pub radius: f64,
    /// Units a tick, at full pace.
    pub speed: f64,
    pub mode: Navigation,
}

impl LoneWalker {
    /// The default, for a walker of no species.
    pub const USUAL: Self = Self { radius: 5.0, speed: 3.0, mode: Navigation::Auto };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoneWalkStatus {
    Arrived,
    /// No path exists.
    Unreachable,
    /// A path exists, but this mode does not find it.
    Stuck,
}

impl LoneWalkStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Arrived => "arrived",
            Self::Unreachable => "unreachable",
            Self::Stuck => "stuck",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct LoneWalk {
    pub status: LoneWalkStatus,
    /// The first tick's choice.
    pub waypoint: Option<Point>,
    /// The start, each point where the walker turned, and where it ended.
    pub path: Vec<Point>,
    /// Whether the start or the target had to move to where the body fits.
    pub adjusted: bool,
    pub ticks: u64,
}

impl LoneWalk {
    pub fn length(&self) -> f64 {
        self.path.windows(2).fold(0.0, |length, leg| length + leg[0].distance(leg[1]))
    }

    fn extend(&mut self, to: Point) {
        match self.path[..] {
            [.., last] if last == to => {}
            [.., before, ref mut last] if is_straight(before, *last, to) => *last = to,
            _ => self.path.push(to),
        }
    }
}

fn is_straight(a: Point, b: Point, c: Point) -> bool {
    let (first, second) = ((b - a).unit(), (c - b).unit());
    first.dot(second) > 0.0 && first.cross(second).abs() < 1e-9
}

impl Terrain {
    /// Walks a body from `from` to `to`, tick by tick.
    pub(crate) fn walk_alone(&self, from: Point, to: Point, walker: LoneWalker) -> LoneWalk {
        let LoneWalker { radius, speed, mode } = walker;
        let status = LoneWalkStatus::Unreachable;
        let mut walk = LoneWalk { status, waypoint: None, path: Vec::new(), adjusted: false, ticks: 0 };
        let Some(position) = self.nearest_free(from, radius) else { return walk };
        let (trails, tie_break) = (&Trails::new([]), StreamKey::FIXED);
        let surroundings = Surroundings { terrain: self, trails, bodies: &[], fixed: &[], velocities: &[], tie_break };
        let (step, last_step) = (speed, Point::ZERO);
        let mut walker = Walker {
            is_roaming: false,
            position,
            last_step,
            radius,
            usual_radius: radius,
            step,
            top_speed: step,
            sight: 0.0,
            mode,
            tie_break,
        };
        let mut journey = Journey::default();
        let mut blocked_for = 0;
        walk.path.push(position);
        walk.status = loop {
            walker.step = speed * self.pace_at(walker.position);
            let stride = journey.advance(&walker, &Move::To(to), |&quarry| quarry, &surroundings);
            walk.ticks += u64::from(stride.to != walker.position);
            if walk.path.len() == 1 {
                walk.waypoint = stride.waypoint;
            }
            walk.extend(stride.to);
            (walker.last_step, walker.position) = (stride.to - walker.position, stride.to);
            match stride.status {
                Status::Arrived => break LoneWalkStatus::Arrived,
                Status::Unreachable => break LoneWalkStatus::Unreachable,
                Status::Blocked(_) if walker.last_step.length() < walker.step / 100.0 => blocked_for += 1,
                Status::Stuck => blocked_for = LONGEST_STANDSTILL,
                _ => {}
            }
            if blocked_for >= LONGEST_STANDSTILL || walk.ticks >= LONGEST_WALK {
                let a_way_exists = self.shortest_path(from, to, radius).is_some();
                break if a_way_exists { LoneWalkStatus::Stuck } else { LoneWalkStatus::Unreachable };
            }
        };
        walk.adjusted = position != from || journey.is_adjusted();
        walk
    }
}
