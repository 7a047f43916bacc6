//! What a walker remembers between ticks, and when it calls the planner.

use serde::{Deserialize, Serialize};

use super::corner_rule::{self, RuleStep};
use super::escape::Thicket;
use super::ground::Heed;
use super::manners::keep_right;
use super::progress::Progress;
use super::steering::{flee, has_open_line, steer, step_towards, turns_back};
use super::{Aim, Bump, Ground, Navigation, Nudge, Stance, Status, Stride, Terrain, Trails, Walker};
use crate::geometry::{Point, Square};

/// In `auto`, the rule alone may make a journey this much longer than the straight line.
const RULE_ALLOWANCE: f64 = 1.08;
/// A rehearsal of the rule gives up after this many corners.
const LONGEST_REHEARSAL: usize = 24;
/// After this many windows without progress, a walker says that it is stuck.
const STUCK_AFTER: u8 = 4;
/// Ticks between searches among plants; more as they keep failing.
const SEARCH_PAUSE: u8 = 8;
/// A trail node counts as passed within this many radii, so that a herd need not queue for it.
const NODE_RADII: f64 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
}

impl Journey {
    /// Works out this tick's step.
    #[inline]
    pub fn advance(&mut self, walker: &Walker, aim: Aim, ground: &Ground) -> Stride {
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
        corner_rule::waypoint(&ground.view(walker, target, Heed::Everyone), walker.position, target, |step| {
            steps.push(step)
        });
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
        // Whoever came first keeps a shared goal, and the rest gather round without jostling.
        let in_sight = self.bends.is_empty() && walker.sees(Square { centre: self.goal, radius: walker.radius });
        let holder =
            in_sight.then(|| ground.body_over(walker, self.goal, |stance| stance == Stance::Arrived)).flatten();
        let holder = holder.filter(|holder| self.has_arrived || holder.square.centre == self.goal);
        if self.phase == Phase::Waiting {
            match holder {
                Some(holder) => return Stride::rest(walker, Status::Blocked(Bump::Body(holder))),
                None => self.phase = Phase::Going,
            }
        }
        let mut stride = self.travel(walker, holder.is_some(), ground);
        if let (Some(holder), Some(Bump::Body(met))) = (holder, stride.bump)
            && (matches!(stride.status, Status::Blocked(_)) || self.progress.stalls() > 0)
            && (met.tag == holder.tag || met.tag.stance == Stance::Waiting)
        {
            self.phase = Phase::Waiting;
            (stride.stance, stride.push) = (Stance::Waiting, None);
        } else if stride.to == self.goal && self.phase != Phase::WalledOff {
            (stride.status, stride.stance) = (Status::Arrived, Stance::Arrived);
        }
        stride
    }

    fn go_after(&mut self, walker: &Walker, body: Square, reach: f64, moving: bool, ground: &Ground) -> Stride {
        let within_reach =
            |centre| body.gap(Square { centre, radius: walker.radius }) <= reach + crate::geometry::TOLERANCE;
        if within_reach(walker.position) && !moving {
            self.forget_way();
            return Stride::rest(walker, Status::Arrived);
        }
        self.set_goal(walker, body.centre, ground);
        // It is in a nook too tight for this walker.
        if !within_reach(self.goal) {
            return Stride::rest(walker, Status::Unreachable);
        }
        let mut stride = self.travel(walker, false, ground);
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

    /// A target that has only drifted continues the journey; any other starts a new one.
    fn set_goal(&mut self, walker: &Walker, target: Point, ground: &Ground) {
        if self.phase != Phase::Unset && target == self.asked {
            return;
        }
        let free = ground.terrain.nearest_free(target, walker.radius);
        let goal = free.unwrap_or(walker.position);
        let (distance, drift) = (walker.position.distance(goal), self.goal.distance(goal));
        let drifted =
            matches!(self.phase, Phase::Going | Phase::Overgrown) && drift <= 0.25 * distance + 2.0 * walker.radius;
        (self.asked, self.goal, self.has_arrived) = (target, goal, false);
        if drifted {
            self.allowance += RULE_ALLOWANCE * drift;
            let still_leads_there = |&last: &Point| {
                ground.terrain.is_clear(last, goal, walker.radius) && !has_open_line(walker, goal, ground)
            };
            if !self.bends.first().is_none_or(still_leads_there) {
                self.bends.clear();
            }
        } else {
            self.phase = if free.is_some() { Phase::Going } else { Phase::WalledOff };
            self.bends.clear();
            (self.allowance, self.rehearsed, self.search_pause) = (RULE_ALLOWANCE * distance, goal, 0);
            self.progress = Progress::towards(goal, walker);
        }
    }

    /// One step towards the goal, or towards the planner's next bend.
    fn travel(&mut self, walker: &Walker, gathering: bool, ground: &Ground) -> Stride {
        let plans = walker.mode.plans();
        if plans && self.phase != Phase::WalledOff {
            self.keep_way_through_terrain(walker, ground);
        }
        if self.phase == Phase::WalledOff {
            return Stride::rest(walker, Status::Unreachable);
        }
        let world = ground.terrain.bounds();
        let patience =
            if plans { 30.0 * walker.radius.max(walker.step) } else { 2.0 * (world.width() + world.height()) };
        let under_way = !self.progress.is_fresh();
        let stalled = self.progress.stalled(self.target(), walker, patience);
        let heed = if plans && (gathering || self.progress.stalls() > 0) { Heed::Fixed } else { Heed::Everyone };
        let mut stride = step_towards(walker, self.target(), heed, ground);

        self.search_pause = self.search_pause.saturating_sub(1);
        let dithers = |stride: Stride| {
            under_way
                && stride.waypoint.is_some_and(|waypoint| waypoint != self.target() && turns_back(walker, waypoint))
        };
        if plans && self.search_pause == 0 && (stalled || self.phase == Phase::Overgrown || stride.is_none_or(dithers))
        {
            self.find_way_through_plants(walker, ground);
            stride = step_towards(walker, self.target(), heed, ground);
        }
        if plans && !gathering {
            stride = stride.map(|stride| keep_right(walker, stride, self.progress.stalls(), ground));
        }
        match stride {
            _ if self.phase == Phase::Overgrown => Stride::rest(walker, Status::Unreachable),
            Some(stride) if self.progress.stalls() < STUCK_AFTER || matches!(stride.status, Status::Blocked(_)) => {
                stride
            }
            Some(stride) => Stride { status: Status::Stuck, ..stride },
            None if plans => Stride::solid(walker, self.target(), ground),
            None => Stride::rest(walker, Status::Stuck),
        }
    }

    /// Passes bends, and asks the planner when terrain is in the way that the rule cannot be left with.
    fn keep_way_through_terrain(&mut self, walker: &Walker, ground: &Ground) {
        let Walker { position, radius, .. } = *walker;
        self.allowance -= walker.step;
        while let Some((&bend, rest)) = self.bends.split_last() {
            // In a crowd not everyone can touch the bend itself.
            let close = position.distance(bend) < 12.0 * radius;
            if position != bend && !(close && has_open_line(walker, rest.last().copied().unwrap_or(self.goal), ground))
            {
                break;
            }
            self.bends.pop();
        }
        if !self.bends.is_empty() && self.progress.stalls() == 0
            || ground.terrain.is_clear(position, self.target(), radius)
        {
            return;
        }
        if walker.mode == Navigation::Auto
            && self.bends.is_empty()
            && self.progress.stalls() == 0
            && self.rule_will_do(walker, ground)
        {
            return;
        }
        match ground.terrain.bends_by_class(position, self.goal, radius, walker.usual_radius) {
            Some(bends) => self.bends = bends.into_iter().rev().filter(|&bend| bend != position).collect(),
            None => (self.phase, self.bends) = (Phase::WalledOff, Vec::new()),
        }
    }

    /// Rehearses the rule from corner to corner: does it reach the goal within the allowance?
    fn rule_will_do(&mut self, walker: &Walker, ground: &Ground) -> bool {
        let regions = ground.terrain.padded(walker.radius);
        let next = |from| corner_rule::waypoint(&regions, from, self.goal, |_| ());
        let Some(first) = next(walker.position) else { return false };
        let (mut at, mut left) = (first, self.allowance + walker.step - walker.position.distance(first));
        for _ in 0..LONGEST_REHEARSAL {
            if at.distance(self.goal) > left {
                return false;
            }
            if at == self.goal || first == self.rehearsed {
                self.rehearsed = first;
                return true;
            }
            let Some(waypoint) = next(at) else { return false };
            (at, left) = (waypoint, left - at.distance(waypoint));
        }
        false
    }

    fn find_way_through_plants(&mut self, walker: &Walker, ground: &Ground) {
        let attempts = self.progress.stalls();
        self.phase = Phase::Going;
        self.search_pause = SEARCH_PAUSE * attempts.clamp(1, 8);
        let Some(thicket) = Thicket::around(walker, ground, attempts) else { return };
        while self.bends.pop_if(|bend| thicket.covers(*bend)).is_some() {}
        let onward = |bends: Vec<Point>| bends.into_iter().rev().filter(|&bend| bend != walker.position);
        if let Some(detour) = thicket.way_nearby(self.target()) {
            self.bends.extend(onward(detour));
        } else if let Some(way) = thicket.way_anywhere(self.goal) {
            self.bends = onward(way).collect();
        } else {
            (self.phase, self.bends) = (Phase::Overgrown, Vec::new());
        }
    }
}
