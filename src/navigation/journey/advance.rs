//! What each kind of aim means for this tick's step.

use super::state::{Journey, Phase};
use crate::geometry::{Entry, Point, Square, TOLERANCE};
#[cfg(feature = "viewer")]
use crate::navigation::corner_rule::{self, RuleStep};
use crate::navigation::quickest::Care;
use crate::navigation::steering::{
    Aim, Bump, Occupant, Stance, Status, Stride, Surroundings, Walker, arrived_over, flee, give_way,
    is_beside_gathering, steer,
};
#[cfg(feature = "viewer")]
use crate::navigation::steering::{Heed, HeededRegions};

/// One that has no way to its goal may still join a gathering there, from within this many radii.
const GATHERING_RADII: f64 = 12.0;
/// Windows without progress between draws of a new rank, and how far a draw moves it: the golden share of the range.
const REDRAW_AFTER: u8 = 6;
const RANK_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
/// Windows without progress before it stops trying to get nearer a goal that is taken.
const SETTLE_AFTER: u8 = 5;
/// A trail node counts as passed within this many radii, so that a herd need not queue for it.
const NODE_RADII: f64 = 4.0;

impl Journey {
    /// Works out this tick's step.
    #[inline(always)]
    pub fn advance(&mut self, walker: &Walker, aim: Aim, surroundings: &Surroundings) -> Stride {
        // One that only wants its place back yields to any that has yet to arrive.
        let has_had_its_turn = self.has_arrived && self.phase != Phase::Unset;
        let rank = walker.rank.wrapping_add(u64::from(self.redraws).wrapping_mul(RANK_STRIDE));
        let walker = &Walker { rank: rank >> 1 | u64::from(!has_had_its_turn) << 63, ..*walker };
        if !matches!(aim, Aim::Trail(_)) {
            self.trail.take_if(|[destination, node]| destination == node);
        }
        if !matches!(aim, Aim::Point(_) | Aim::Body { .. } | Aim::Trail(_)) {
            self.forget_way();
        }
        let planned = match aim {
            Aim::Nowhere => Stride::rest(walker, Status::Idle),
            Aim::Point(target) => self.go_to(walker, target, surroundings),
            Aim::Body { square, reach, moving } => self.go_after(walker, square, reach, moving, surroundings),
            Aim::Heading(heading) => steer(walker, heading, surroundings),
            Aim::Away(danger) => flee(walker, danger, surroundings),
            Aim::Trail(destination) => self.follow_trails(walker, destination, surroundings),
        };
        // The right of way is no use against someone who is cornered, so one who has it in vain draws again.
        let gives_way = self.nudge.as_ref().is_some_and(|nudge| nudge.overrules(walker));
        if self.phase == Phase::Going && !gives_way && self.progress.has_just_stalled_for(REDRAW_AFTER) {
            self.redraws = self.redraws.wrapping_add(1);
        }
        let goal = (self.phase != Phase::Unset).then_some(self.goal);
        let keeps_its_place = matches!(planned.stance, Stance::Arrived | Stance::Waiting);
        let nudge = self.nudge.take().filter(|nudge| !(keeps_its_place && goal.is_some() && nudge.goal == goal));
        let mut stride =
            nudge.as_deref().and_then(|&nudge| give_way(nudge, walker, &planned, surroundings)).unwrap_or(planned);
        self.nudge = nudge.and_then(|nudge| nudge.aged()).map(Box::new);
        if let Some((_, push)) = &mut stride.push {
            push.goal = goal;
        }
        stride
    }

    /// The steps of the corner rule for a walker heading for `target`.
    #[cfg(feature = "viewer")]
    pub fn explain(walker: &Walker, target: Point, surroundings: &Surroundings) -> Vec<RuleStep> {
        let mut steps = Vec::new();
        let regions = HeededRegions::new(walker, target, Heed::Everyone, surroundings);
        corner_rule::waypoint(&regions, walker.position, target, |step| steps.push(step));
        steps
    }

    fn go_to(&mut self, walker: &Walker, target: Point, surroundings: &Surroundings) -> Stride {
        self.set_goal(walker, target, surroundings);
        if self.phase != Phase::WalledOff && walker.position == self.goal {
            self.has_arrived = true;
            return Stride::rest(walker, Status::Arrived);
        }
        let is_waiting = self.phase == Phase::Waiting;
        if is_waiting || self.progress.stalls() >= SETTLE_AFTER {
            match self.holder_of_goal(walker, surroundings) {
                Some(holder) if is_waiting || is_beside_gathering(walker, holder, surroundings) => {
                    self.phase = Phase::Waiting;
                    return Stride::rest(walker, Status::Blocked(Bump::Body(holder)));
                }
                None if is_waiting => self.phase = Phase::Going,
                _ => {}
            }
        }
        let mut stride = self.travel(walker, Care::Fair, surroundings);
        if stride.to == self.goal && self.phase != Phase::WalledOff {
            (stride.status, stride.stance) = (Status::Arrived, Stance::Arrived);
        }
        stride
    }

    /// Whoever came first keeps a shared goal, and the rest gather round without jostling.
    fn holder_of_goal(&self, walker: &Walker, surroundings: &Surroundings) -> Option<Entry<Occupant>> {
        let is_held_up = matches!(self.phase, Phase::Waiting | Phase::Going);
        let is_near = || walker.position.is_within(GATHERING_RADII * walker.radius, self.goal);
        let holder = (self.bends.is_empty() && (is_held_up || is_near()))
            .then(|| arrived_over(walker, self.goal, surroundings))?;
        holder.filter(|holder| self.has_arrived || holder.square.centre == self.goal)
    }

    fn go_after(
        &mut self,
        walker: &Walker,
        body: Square,
        reach: f64,
        moving: bool,
        surroundings: &Surroundings,
    ) -> Stride {
        let within_reach = |centre| body.gap(Square { centre, radius: walker.radius }) <= reach + TOLERANCE;
        if within_reach(walker.position) && !moving {
            self.forget_way();
            return Stride::rest(walker, Status::Arrived);
        }
        self.set_goal(walker, body.centre, surroundings);
        // It is in a nook too tight for this walker.
        if !within_reach(self.goal) {
            return Stride::rest(walker, Status::Unreachable);
        }
        let mut stride = self.travel(walker, Care::Hasty, surroundings);
        if within_reach(stride.to) {
            (stride.status, stride.push) = (Status::Arrived, None);
        }
        stride
    }

    fn follow_trails(&mut self, walker: &Walker, destination: u32, surroundings: &Surroundings) -> Stride {
        let Surroundings { trails, terrain, .. } = *surroundings;
        let current = self.trail.filter(|&[held, _]| held == destination).map(|[_, node]| node);
        let Some(mut node) = current.or_else(|| trails.entrance(walker.position, destination, terrain, walker.lottery))
        else {
            self.forget_way();
            return Stride::rest(walker, Status::Unreachable);
        };
        let crowded_out = self.asked == trails.point(node)
            && (self.phase == Phase::Waiting || self.is_adjusted() && walker.position == self.goal);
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
