//! What a walker remembers between ticks, and what each kind of aim means.

mod stored;
mod travel;

pub(crate) use stored::StoredJourney;

use super::corner_rule::{self, RuleStep};
use super::manners::{arrived_over, is_beside_gathering};
use super::progress::Progress;
use super::steering::{flee, steer};
use super::surroundings::{Heed, Surroundings};
use super::{Aim, Bump, Ground, Nudge, Occupant, Stance, Status, Stride, Terrain, Trails, Walker};
use crate::geometry::{Entry, Point, Square, TOLERANCE};

/// One that has no way to its goal may still join a gathering there, from within this many radii.
const GATHERING_RADII: f64 = 12.0;
/// Windows without progress between draws of a new rank, and how far a draw moves it: the golden share of the range.
const REDRAW_AFTER: u8 = 6;
const RANK_STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;
/// Windows without progress before it stops trying to get nearer a goal that is taken.
const SETTLE_AFTER: u8 = 5;
/// A trail node counts as passed within this many radii, so that a herd need not queue for it.
const NODE_RADII: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Phase {
    /// There is no goal.
    #[default]
    Unset,
    Going,
    /// Others stand on and round the goal.
    Waiting,
    /// The terrain allows no way. This holds until the goal, the terrain or the body changes.
    WalledOff,
    /// The plants in sight allow no way, for now.
    Overgrown,
}

/// One walker's move, from tick to tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Journey {
    phase: Phase,
    /// The target as given, and the nearest point to it where the body fits.
    asked: Point,
    goal: Point,
    /// The planner's bends still to come, the next one last.
    bends: Vec<Point>,
    /// How much further the rule alone may walk, and its last waypoint that a rehearsal passed.
    allowance: f64,
    rehearsed: Point,
    progress: Progress,
    search_pause: u8,
    has_arrived: bool,
    /// The trail node that is the destination, and the one being walked to.
    trail: Option<[u32; 2]>,
    nudge: Option<Box<Nudge>>,
    /// How many times it has drawn a new rank because the old one got it nowhere.
    redraws: u8,
}

impl Journey {
    /// Works out this tick's step.
    #[inline]
    pub fn advance(&mut self, walker: &Walker, aim: Aim, ground: &Ground) -> Stride {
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
            Aim::Point(target) => self.go_to(walker, target, ground),
            Aim::Body { square, reach, moving } => self.go_after(walker, square, reach, moving, ground),
            Aim::Heading(heading) => steer(walker, heading, ground),
            Aim::Away(danger) => flee(walker, danger, ground),
            Aim::Trail(destination) => self.follow_trails(walker, destination, ground),
        };
        // The right of way is no use against someone who is cornered, so one who has it in vain draws again.
        let gives_way = self.nudge.as_ref().is_some_and(|nudge| nudge.overrules(walker));
        if self.phase == Phase::Going && !gives_way && self.progress.has_just_stalled_for(REDRAW_AFTER) {
            self.redraws = self.redraws.wrapping_add(1);
        }
        let goal = (self.phase != Phase::Unset).then_some(self.goal);
        let keeps_its_place = matches!(planned.stance, Stance::Arrived | Stance::Waiting);
        let nudge = self.nudge.take().filter(|nudge| !(keeps_its_place && goal.is_some() && nudge.goal == goal));
        let mut stride = nudge.as_ref().and_then(|nudge| nudge.give_way(walker, &planned, ground)).unwrap_or(planned);
        self.nudge = nudge.and_then(|nudge| nudge.aged()).map(Box::new);
        if let Some((_, push)) = &mut stride.push {
            push.goal = goal;
        }
        stride
    }

    /// Takes a request to make way, to act on next tick.
    pub fn nudge(&mut self, nudge: Nudge) {
        if self.nudge.as_deref().is_none_or(|&held| nudge.outranks(held)) {
            self.nudge = Some(Box::new(nudge));
        }
    }

    /// Drops what was worked out, for when the terrain or the body has changed.
    pub fn forget_way(&mut self) {
        self.phase = Phase::Unset;
        self.bends = Vec::new();
    }

    /// Drops the place along the trails, for when they have changed.
    pub fn forget_trail(&mut self) {
        self.trail = None;
    }

    /// Whether a saved journey makes sense in this world.
    pub fn is_sound(&self, terrain: &Terrain, trails: &Trails) -> bool {
        let world = terrain.bounds();
        let on_trails = self.trail.into_iter().flatten().all(|node| trails.has_node(node));
        on_trails && self.progress.is_sound() && self.planned_points().all(|point| world.admits(point))
    }

    /// Whether the target had to move to where the body fits.
    pub fn is_adjusted(&self) -> bool {
        self.phase != Phase::Unset && self.asked != self.goal
    }

    /// The planner's bends still to come, then the goal.
    pub fn planned_points(&self) -> impl Iterator<Item = Point> {
        self.bends.iter().rev().copied().chain((self.phase != Phase::Unset).then_some(self.goal))
    }

    /// The steps of the corner rule for a walker heading for `target`.
    pub fn explain(walker: &Walker, target: Point, ground: &Ground) -> Vec<RuleStep> {
        let mut steps = Vec::new();
        let surroundings = Surroundings::new(walker, target, Heed::Everyone, ground);
        corner_rule::waypoint(&surroundings, walker.position, target, |step| steps.push(step));
        steps
    }

    fn target(&self) -> Point {
        self.bends.last().copied().unwrap_or(self.goal)
    }

    fn go_to(&mut self, walker: &Walker, target: Point, ground: &Ground) -> Stride {
        self.set_goal(walker, target, ground);
        if self.phase != Phase::WalledOff && walker.position == self.goal {
            self.has_arrived = true;
            return Stride::rest(walker, Status::Arrived);
        }
        let is_waiting = self.phase == Phase::Waiting;
        if is_waiting || self.progress.stalls() >= SETTLE_AFTER {
            match self.holder_of_goal(walker, ground) {
                Some(holder) if is_waiting || is_beside_gathering(walker, holder, ground) => {
                    self.phase = Phase::Waiting;
                    return Stride::rest(walker, Status::Blocked(Bump::Body(holder)));
                }
                None if is_waiting => self.phase = Phase::Going,
                _ => {}
            }
        }
        let mut stride = self.travel(walker, ground);
        if stride.to == self.goal && self.phase != Phase::WalledOff {
            (stride.status, stride.stance) = (Status::Arrived, Stance::Arrived);
        }
        stride
    }

    /// Whoever came first keeps a shared goal, and the rest gather round without jostling.
    fn holder_of_goal(&self, walker: &Walker, ground: &Ground) -> Option<Entry<Occupant>> {
        let is_held_up = matches!(self.phase, Phase::Waiting | Phase::Going);
        let is_near = || walker.position.is_within(GATHERING_RADII * walker.radius, self.goal);
        let holder =
            (self.bends.is_empty() && (is_held_up || is_near())).then(|| arrived_over(walker, self.goal, ground))?;
        holder.filter(|holder| self.has_arrived || holder.square.centre == self.goal)
    }

    fn go_after(&mut self, walker: &Walker, body: Square, reach: f64, moving: bool, ground: &Ground) -> Stride {
        let within_reach = |centre| body.gap(Square { centre, radius: walker.radius }) <= reach + TOLERANCE;
        if within_reach(walker.position) && !moving {
            self.forget_way();
            return Stride::rest(walker, Status::Arrived);
        }
        self.set_goal(walker, body.centre, ground);
        // It is in a nook too tight for this walker.
        if !within_reach(self.goal) {
            return Stride::rest(walker, Status::Unreachable);
        }
        let mut stride = self.travel(walker, ground);
        if within_reach(stride.to) {
            (stride.status, stride.push) = (Status::Arrived, None);
        }
        stride
    }

    fn follow_trails(&mut self, walker: &Walker, destination: u32, ground: &Ground) -> Stride {
        let Ground { trails, terrain, .. } = *ground;
        let current = self.trail.filter(|&[held, _]| held == destination).map(|[_, node]| node);
        let Some(mut node) = current.or_else(|| trails.entrance(walker.position, destination, terrain)) else {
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
        let stride = self.go_to(walker, trails.point(node), ground);
        match stride.status {
            _ if arrived => Stride { status: Status::Arrived, ..stride },
            Status::Arrived if node != destination => Stride { status: Status::UnderWay, ..stride },
            _ => stride,
        }
    }
}
