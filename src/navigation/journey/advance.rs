//! What each kind of move means for this tick's step.

use super::state::{Journey, JourneyPhase, MAX_HINDRANCE};
use crate::geometry::{Entry, Point, Square, TOLERANCE};
use crate::navigation::corner_rule::{self, RuleStep};
use crate::navigation::quickest::Precision;
use crate::navigation::steering::{Avoid, ObstacleRegions};
use crate::navigation::steering::{
    Collision, Occupant, Stance, Status, Stride, Surroundings, Walker, arrived_over, flee, is_by_gathering, steer,
};
use crate::navigation::{Move, Quarry};

/// A walker with no path to its goal may still join a gathering there, from within this many radii.
const GATHERING_RADII: f64 = 12.0;
/// Windows without progress before it stops trying to get nearer a goal that is taken.
const SETTLE_AFTER: u8 = 5;
/// A trail node counts as passed within this many radii, so that a herd need not queue for it.
const NODE_RADII: f64 = 4.0;
/// In radii: within these, a wall leaves no room to pass, and a pursuer just waits for a place by its target.
const NEAR_WALL_RADII: f64 = 3.0;
const NEAR_TARGET_RADII: f64 = 6.0;
/// This near to others gathered at its goal, a walker finds its own place, since queueing would leave them in a line.
const NEAR_GATHERING_RADII: f64 = 12.0;

impl Journey {
    /// Works out this tick's step.
    #[inline]
    pub fn advance<Target>(
        &mut self,
        walker: &Walker,
        movement: &Move<Target>,
        locate: impl Fn(&Target) -> Quarry,
        surroundings: &Surroundings,
    ) -> Stride {
        if self.turn.as_ref().is_some_and(|turn| turn.aside.is_some()) {
            return Stride::rest(walker, if matches!(movement, Move::Stand) { Status::Idle } else { Status::UnderWay });
        }
        if !matches!(movement, Move::Trails(_)) {
            self.trail.take_if(|[destination, node]| destination == node);
        }
        if !matches!(movement, Move::To(_) | Move::After(_) | Move::Trails(_)) {
            self.forget_way();
        }
        let planned = match *movement {
            Move::Stand => Stride::rest(walker, Status::Idle),
            Move::To(target) => self.go_to(walker, target, surroundings),
            Move::After(ref target) => self.go_after(walker, locate(target), surroundings),
            Move::Steer(heading) => steer(walker, heading, surroundings),
            Move::Flee(danger) => flee(walker, danger, surroundings),
            Move::Trails(ref node) => match surroundings.trails.index(node) {
                Some(destination) => self.follow_trails(walker, destination, surroundings),
                None => Stride::rest(walker, Status::Unreachable),
            },
        };
        // Jostling round food, or on a stroll in the open, is no jam.
        let is_by_a_wall = || !surroundings.terrain.fits(walker.position, NEAR_WALL_RADII * walker.radius);
        let is_hindered = self.is_hindered(&planned)
            && match movement {
                Move::To(_) | Move::Trails(_) => true,
                Move::After(target) => {
                    let Square { centre, radius } = locate(target).square;
                    !centre.is_within(radius + NEAR_TARGET_RADII * walker.radius, walker.position)
                        && (self.progress.stalls() > 1 || is_by_a_wall())
                }
                _ => is_by_a_wall(),
            };
        self.note_hindrance(&planned, is_hindered);
        if self.is_held_up() && self.is_joining_a_gathering(walker, surroundings) {
            (self.hindrance, self.turn) = (0, None);
        }
        planned
    }

    #[inline]
    fn is_hindered(&self, stride: &Stride) -> bool {
        match stride.status {
            Status::Blocked(Collision::Body(body)) => body.tag.stance != Stance::Fixed,
            _ => self.phase == JourneyPhase::Moving && self.progress.stalls() > 0,
        }
    }

    pub(in crate::navigation) fn is_joining_a_gathering(&self, walker: &Walker, surroundings: &Surroundings) -> bool {
        let holder = self.holder_of_goal(walker, surroundings).filter(|holder| holder.square.centre == self.goal);
        holder.is_some_and(|holder| is_by_gathering(walker, holder, NEAR_GATHERING_RADII, surroundings))
    }

    #[inline]
    fn note_hindrance(&mut self, stride: &Stride, is_hindered: bool) {
        self.hindrance = if is_hindered {
            self.hindrance.saturating_add(2).min(MAX_HINDRANCE)
        } else {
            self.hindrance.saturating_sub(1)
        };
        if stride.waypoint.is_none() || matches!(stride.status, Status::Arrived) {
            (self.hindrance, self.turn) = (0, None);
        } else if let Some(turn) = self.turn.as_mut().filter(|turn| !turn.claims_a_lane()) {
            turn.free = turn.free.saturating_add(1);
            self.turn.take_if(|turn| turn.free == u8::MAX);
        }
    }

    /// The steps of the corner rule for a walker heading for `target`.
    pub fn explain(walker: &Walker, target: Point, surroundings: &Surroundings) -> Vec<RuleStep> {
        let mut steps = Vec::new();
        let regions = ObstacleRegions::new(walker, target, Avoid::All, surroundings);
        corner_rule::waypoint(&regions, walker.position, target, |step| steps.push(step));
        steps
    }

    fn go_to(&mut self, walker: &Walker, target: Point, surroundings: &Surroundings) -> Stride {
        self.set_goal(walker, target, surroundings);
        if self.phase != JourneyPhase::WalledOff && walker.position == self.goal {
            self.has_arrived = true;
            return Stride::rest(walker, Status::Arrived);
        }
        let is_waiting = self.phase == JourneyPhase::Waiting;
        if is_waiting || self.progress.stalls() >= SETTLE_AFTER {
            match self.holder_of_goal(walker, surroundings) {
                Some(holder) if is_waiting || is_by_gathering(walker, holder, 1.0, surroundings) => {
                    self.phase = JourneyPhase::Waiting;
                    return Stride::rest(walker, Status::Blocked(Collision::Body(holder)));
                }
                None if is_waiting => self.phase = JourneyPhase::Moving,
                _ => {}
            }
        }
        let mut stride = self.travel(walker, Precision::Medium, surroundings);
        if stride.to == self.goal && self.phase != JourneyPhase::WalledOff {
            (stride.status, stride.stance) = (Status::Arrived, Stance::Arrived);
        }
        stride
    }

    /// Whoever came first keeps a shared goal, and the rest gather round without jostling.
    fn holder_of_goal(&self, walker: &Walker, surroundings: &Surroundings) -> Option<Entry<Occupant>> {
        let is_held_up = matches!(self.phase, JourneyPhase::Waiting | JourneyPhase::Moving);
        let is_near = || walker.position.is_within(GATHERING_RADII * walker.radius, self.goal);
        let holder = (self.bends.is_empty() && (is_held_up || is_near()))
            .then(|| arrived_over(walker, self.goal, surroundings))?;
        holder.filter(|holder| self.has_arrived || holder.square.centre == self.goal)
    }

    fn go_after(&mut self, walker: &Walker, quarry: Quarry, surroundings: &Surroundings) -> Stride {
        let Quarry { square: body, reach, is_moving } = quarry;
        let within_reach = |centre| body.gap(Square { centre, radius: walker.radius }) <= reach + TOLERANCE;
        if within_reach(walker.position) && !is_moving {
            self.forget_way();
            return Stride::rest(walker, Status::Arrived);
        }
        self.set_goal(walker, body.centre, surroundings);
        // It is in a nook too tight for this walker.
        if !within_reach(self.goal) {
            return Stride::rest(walker, Status::Unreachable);
        }
        let mut stride = self.travel(walker, Precision::Low, surroundings);
        if within_reach(stride.to) {
            stride.status = Status::Arrived;
        }
        stride
    }

    fn follow_trails(&mut self, walker: &Walker, destination: u32, surroundings: &Surroundings) -> Stride {
        let Surroundings { trails, terrain, .. } = *surroundings;
        let current = self.trail.filter(|&[held, _]| held == destination).map(|[_, node]| node);
        let Some(mut node) =
            current.or_else(|| trails.entrance(walker.position, destination, terrain, walker.tie_break))
        else {
            self.forget_way();
            return Stride::rest(walker, Status::Unreachable);
        };
        let crowded_out = self.asked == trails.point(node)
            && (self.phase == JourneyPhase::Waiting || self.is_adjusted() && walker.position == self.goal);
        let near = walker.position.distance(trails.point(node)) <= NODE_RADII * walker.radius;
        let passed = crowded_out || (near && terrain.in_view(walker.position, trails.point(node)));
        let arrived = passed && node == destination;
        if passed {
            node = trails.next(node, destination).unwrap_or(node);
        }
        self.trail = Some([destination, node]);
        let stride = self.go_to(walker, trails.point(node), surroundings);
        match stride.status {
            _ if arrived => Stride { status: Status::Arrived, ..stride },
            Status::Arrived if node != destination => Stride { status: Status::UnderWay, ..stride },
            _ => stride,
        }
    }
}
