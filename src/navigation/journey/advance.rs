//! What each kind of move means for this tick's step.

use super::state::{Journey, JourneyPhase, MAX_HINDRANCE};
use crate::geometry::{Point, Square, TOLERANCE};
use crate::navigation::corner_rule::RuleStep;
use crate::navigation::steering::{
    Aim, Collision, Course, Encounter, Stance, Status, Steering, Stride, Surroundings, Walker, flee, steer,
};
use crate::navigation::{Move, Quarry};

/// A queue sorts itself out, so one that is in it asks for right of passage only after this many windows without
/// progress.
const QUEUE_PATIENCE: u8 = 16;
/// The same, for one that has met no animal.
const WALL_PATIENCE: u8 = 4;
/// A trail node counts as passed within this many radii, and within more in a herd, which need then not queue for it.
const NODE_RADII: f64 = 4.0;
const HERD_NODE_RADII: f64 = 20.0;
/// A wall within `NEAR_WALL_RADII` leaves no room to pass. A pursuer within `NEAR_TARGET_RADII` of its target waits for
/// room there.
const NEAR_WALL_RADII: f64 = 3.0;
const NEAR_TARGET_RADII: f64 = 6.0;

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
        if let Some(turn) = &mut self.turn
            && !matches!(*movement, Move::Trails(_))
            && !matches!(*movement, Move::To(target) if target == self.asked)
        {
            // A different move ends its wait in a passing place.
            turn.aside.take_if(|aside| aside.has_ended_at(walker.position));
        }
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
        // Being blocked close to a pursued body, or while roaming in the open, does not count as a jam.
        let is_by_a_wall = || !surroundings.terrain.fits(walker.position, NEAR_WALL_RADII * walker.radius);
        let is_hindered = self.is_hindered(walker, &planned)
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
        planned
    }

    #[inline]
    fn is_hindered(&self, walker: &Walker, stride: &Stride) -> bool {
        let stalls = self.stalls();
        let is_blocked = matches!(stride.status, Status::Blocked(_));
        let way = stride.waypoint.map_or(Point::ZERO, |waypoint| waypoint - walker.position);
        let met = if let Some(Collision::Body(body)) = stride.collision { body.tag.stance } else { Stance::Fixed };
        match met {
            // Animals may be holding it against a wall, or making it lose its steps.
            Stance::Fixed => stalls >= WALL_PATIENCE && (is_blocked || walker.last_step == Point::ZERO),
            _ => match met.encounter(way.unit()) {
                Some(Encounter::SameWay | Encounter::Crossing) => is_blocked && stalls >= QUEUE_PATIENCE,
                Some(Encounter::Oncoming) | None => is_blocked || stalls > 0,
            },
        }
    }

    #[inline]
    fn note_hindrance(&mut self, stride: &Stride, is_hindered: bool) {
        self.hindrance = if is_hindered {
            self.hindrance.saturating_add(2).min(MAX_HINDRANCE)
        } else {
            self.hindrance.saturating_sub(1)
        };
        if stride.waypoint.is_none() || self.has_joined_a_gathering() || matches!(stride.status, Status::Arrived) {
            (self.hindrance, self.turn) = (0, None);
        } else if let Some(turn) = self.turn.as_mut().filter(|turn| !turn.claims_a_lane()) {
            turn.free = turn.free.saturating_add(1);
            self.turn.take_if(|turn| turn.free == u8::MAX);
        }
    }

    /// The steps of the corner rule for a walker heading for `target`.
    pub fn explain(walker: &Walker, target: Point, surroundings: &Surroundings) -> Vec<RuleStep> {
        Course::explain(target, walker, surroundings)
    }

    fn go_to(&mut self, walker: &Walker, target: Point, surroundings: &Surroundings) -> Stride {
        self.set_goal(walker, target, surroundings);
        if self.phase != JourneyPhase::WalledOff && walker.position == self.goal {
            self.has_arrived = true;
            return Stride::rest(walker, Status::Arrived);
        }
        if let Some(stride) = self.gather(walker, surroundings) {
            return stride;
        }
        let mut stride = self.travel(walker, Aim::Place, surroundings);
        if stride.to == self.goal && self.phase != JourneyPhase::WalledOff {
            (stride.status, stride.stance) = (Status::Arrived, Stance::Arrived);
        }
        stride
    }

    fn go_after(&mut self, walker: &Walker, quarry: Quarry, surroundings: &Surroundings) -> Stride {
        let Quarry { square: body, reach, is_moving } = quarry;
        let within_reach = |centre| body.gap(Square { centre, radius: walker.radius }) <= reach + TOLERANCE;
        if within_reach(walker.position) && !is_moving {
            self.forget_way();
            return Stride::rest(walker, Status::Arrived);
        }
        self.set_goal(walker, body.centre, surroundings);
        // The target is in a space too tight for this walker.
        if !within_reach(self.goal) {
            return Stride::rest(walker, Status::Unreachable);
        }
        let mut stride = self.travel(walker, Aim::Shifting, surroundings);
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
        let is_near = |node, radii: f64| {
            let at = trails.point(node);
            walker.position.distance(at) <= radii * walker.radius && terrain.in_view(walker.position, at)
        };
        let passed = crowded_out || is_near(node, NODE_RADII);
        let arrived = passed && node == destination;
        if passed {
            node = trails.next(node, destination).unwrap_or(node);
        }
        self.trail = Some([destination, node]);
        let stride = self.go_to(walker, trails.point(node), surroundings);
        let is_in_a_herd = matches!(stride.steering, Steering::Flocking | Steering::Following);
        if is_in_a_herd && is_near(node, HERD_NODE_RADII) {
            self.trail = Some([destination, trails.next(node, destination).unwrap_or(node)]);
        }
        match stride.status {
            _ if arrived => Stride { status: Status::Arrived, ..stride },
            Status::Arrived if node != destination => Stride { status: Status::UnderWay, ..stride },
            _ => stride,
        }
    }
}
