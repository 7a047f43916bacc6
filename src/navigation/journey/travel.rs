//! Getting to the goal: the corner rule each tick, and the planner where it would fail.

use super::plant_search::PlantSearch;
use super::progress::Progress;
use super::state::{Journey, JourneyPhase, PlanState};
use crate::geometry::Point;
use crate::navigation::planner::TieBreaks;
use crate::navigation::quickest::Precision;
use crate::navigation::steering::{Aim, Avoid, Course, Status, Stride, Surroundings, Trip, Walker, has_open_line};
use crate::navigation::{Navigation, corner_rule};

/// In `auto`, the rule alone may make a journey this much longer than the straight line.
const RULE_ALLOWANCE: f64 = 1.08;
/// A rehearsal (a dry run of the rule from corner to corner) gives up after this many corners.
const LONGEST_REHEARSAL: usize = 24;
/// After this many windows without progress, a walker says that it is stuck.
const STUCK_AFTER: u8 = 4;
/// Ticks between searches among plants; more as they keep failing.
const SEARCH_PAUSE: u8 = 8;
/// How far a walker in a planning mode may go without getting nearer before it counts as stalled, in radii.
const PATIENCE_RADII: f64 = 30.0;
/// A bend is passed once the next point is in view. A walker that others have not put off its line looks for that
/// only within this many radii.
const BEND_RADII: f64 = 12.0;

impl Journey {
    /// A target that has only drifted continues the journey; any other starts a new one.
    pub(super) fn set_goal(&mut self, walker: &Walker, target: Point, surroundings: &Surroundings) {
        if self.phase != JourneyPhase::Unset && target == self.asked {
            return;
        }
        let free = surroundings.terrain.nearest_free_with_tie_break(target, walker.radius, walker.tie_break);
        let goal = free.unwrap_or(walker.position);
        let (distance, drift) = (walker.position.distance(goal), self.goal.distance(goal));
        let drifted = matches!(self.phase, JourneyPhase::Moving | JourneyPhase::Overgrown)
            && drift <= 0.25 * distance + 2.0 * walker.radius;
        (self.asked, self.goal, self.has_arrived) = (target, goal, false);
        if drifted && self.plan != PlanState::Due {
            self.follow_drift(walker, surroundings);
        } else if drifted {
            self.allowance += RULE_ALLOWANCE * drift;
            let still_leads_there = |&last: &Point| {
                surroundings.terrain.is_clear(last, goal, walker.radius) && !has_open_line(walker, goal, surroundings)
            };
            if !self.bends.first().is_none_or(still_leads_there) {
                self.bends.clear();
            }
        } else {
            self.phase = if free.is_some() { JourneyPhase::Moving } else { JourneyPhase::WalledOff };
            self.bends.clear();
            (self.plan, self.known_plants) = (PlanState::Due, Default::default());
            (self.allowance, self.rehearsed, self.search_pause) = (RULE_ALLOWANCE * distance, goal, 0);
            self.progress = Progress::towards(goal, walker);
        }
    }

    /// On uneven ground the bends are kept even if the straight line is clear.
    fn follow_drift(&mut self, walker: &Walker, surroundings: &Surroundings) {
        match self.bends.first() {
            Some(&last) if !surroundings.terrain.is_clear(last, self.goal, walker.radius) => self.plan = PlanState::Due,
            Some(_) if self.plan == PlanState::AmongPlants => {}
            _ => self.plan = PlanState::Drifted,
        }
    }

    /// One step towards the goal, or towards the planner's next bend.
    pub(super) fn travel(&mut self, walker: &Walker, aim: Aim, surroundings: &Surroundings) -> Stride {
        let plans = walker.mode.plans();
        if plans && self.phase != JourneyPhase::WalledOff {
            match surroundings.terrain.uneven_costs() {
                Some(costs) => self.update_quickest_path(walker, costs, precision(walker, aim), surroundings),
                None => self.update_shortest_path(walker, surroundings),
            }
        }
        if self.phase == JourneyPhase::WalledOff {
            return Stride::rest(walker, Status::Unreachable);
        }
        let world = surroundings.terrain.bounds();
        let patience = if plans {
            PATIENCE_RADII * walker.radius.max(walker.step)
        } else {
            2.0 * (world.width() + world.height())
        };
        let under_way = !self.progress.is_fresh();
        let stalled = self.progress.stalled(self.target(), walker, patience);
        let ignores_animals = plans && self.progress.stalls() > 0;
        let avoid = if ignores_animals || self.claims_a_lane() { Avoid::Fixed } else { Avoid::Standing };
        let mut course = Course::towards(self.target(), walker, avoid, surroundings);

        let dithers =
            |course: Course, target| under_way && course.waypoint != target && walker.turns_back(course.waypoint);
        // Beside a wall made of several rectangles, the rule can pick each of two corners on the way to the other.
        if plans
            && course.is_some_and(|course| dithers(course, self.target()))
            && !surroundings.terrain.is_clear(walker.position, self.target(), walker.radius)
        {
            self.plan_path(walker, aim, surroundings);
            if self.phase == JourneyPhase::WalledOff {
                return Stride::rest(walker, Status::Unreachable);
            }
            course = Course::towards(self.target(), walker, avoid, surroundings);
        }
        self.search_pause = self.search_pause.saturating_sub(1);
        if plans
            && self.search_pause == 0
            && (stalled
                || self.phase == JourneyPhase::Overgrown
                || course.is_none_or(|course| dithers(course, self.target())))
        {
            self.plan_around_plants(walker, aim, surroundings);
            course = Course::towards(self.target(), walker, avoid, surroundings);
        }
        let onward = self.planned_points().nth(1).unwrap_or(self.goal);
        let trip = Trip { goal: self.goal, onward, aim, stalls: self.progress.stalls() };
        let stride = course.map(|course| match self.claims_a_lane() {
            true => course.straight_step(walker, surroundings),
            false => course.step(walker, trip, surroundings),
        });
        match stride {
            _ if self.phase == JourneyPhase::Overgrown => Stride::rest(walker, Status::Unreachable),
            Some(stride) if self.progress.stalls() < STUCK_AFTER || matches!(stride.status, Status::Blocked(_)) => {
                stride
            }
            Some(stride) => Stride { status: Status::Stuck, ..stride },
            None if plans => Stride::solid(walker, self.target(), surroundings),
            None => Stride::rest(walker, Status::Stuck),
        }
    }

    /// Drops the bends that it has passed, and calls the planner if the rule alone cannot get round the terrain.
    fn update_shortest_path(&mut self, walker: &Walker, surroundings: &Surroundings) {
        let Walker { position, radius, .. } = *walker;
        self.allowance -= walker.step;
        while let Some((&bend, rest)) = self.bends.split_last() {
            let after = rest.last().copied().unwrap_or(self.goal);
            let has_swerved = walker.has_swerved_from(bend);
            let can_cut = || {
                (has_swerved || position.distance(bend) < BEND_RADII * radius)
                    && has_open_line(walker, after, surroundings)
            };
            if position != bend && !can_cut() {
                break;
            }
            self.bends.pop();
        }
        let is_unhindered = self.progress.stalls() == 0 && !self.claims_a_lane();
        if !self.bends.is_empty() && is_unhindered || surroundings.terrain.is_clear(position, self.target(), radius) {
            return;
        }
        if walker.mode == Navigation::Auto
            && self.bends.is_empty()
            && is_unhindered
            && self.rule_suffices(walker, surroundings)
        {
            return;
        }
        self.plan_shortest_path(walker, surroundings);
    }

    /// Asks the planner for a new path.
    #[cold]
    fn plan_path(&mut self, walker: &Walker, aim: Aim, surroundings: &Surroundings) {
        match surroundings.terrain.uneven_costs() {
            Some(costs) => {
                self.forget_bends();
                self.update_quickest_path(walker, costs, precision(walker, aim), surroundings);
            }
            None => self.plan_shortest_path(walker, surroundings),
        }
    }

    fn plan_shortest_path(&mut self, walker: &Walker, surroundings: &Surroundings) {
        let Walker { position, radius, .. } = *walker;
        let tie_breaks = TieBreaks { shared: surroundings.tie_break, own: walker.tie_break };
        let search = |[from, to]: [Point; 2], radius| surroundings.terrain.bends(from, to, radius, tie_breaks);
        let ends = [position, self.goal];
        match surroundings.terrain.bends_by_class(ends, radius, walker.usual_radius, tie_breaks, search) {
            Some(bends) => self.bends = bends.into_iter().rev().filter(|&bend| bend != position).collect(),
            None => (self.phase, self.bends) = (JourneyPhase::WalledOff, Default::default()),
        }
    }

    /// Rehearses the rule from corner to corner: does it reach the goal within the allowance?
    fn rule_suffices(&mut self, walker: &Walker, surroundings: &Surroundings) -> bool {
        let regions = surroundings.terrain.padded(walker.radius);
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

    fn plan_around_plants(&mut self, walker: &Walker, aim: Aim, surroundings: &Surroundings) {
        let attempts = self.progress.stalls();
        self.phase = JourneyPhase::Moving;
        self.search_pause = SEARCH_PAUSE * attempts.clamp(1, 8);
        let Some(plants) = PlantSearch::around(walker, surroundings, attempts) else { return };
        let plants = if aim == Aim::Place { plants.with_memory(&mut self.known_plants) } else { plants };
        if self.plan != PlanState::Due {
            self.plan = PlanState::AmongPlants;
        }
        while self.bends.last().is_some_and(|&bend| plants.covers(bend)) {
            self.bends.pop();
        }
        let onward = |bends: Vec<Point>| bends.into_iter().rev().filter(|&bend| bend != walker.position);
        if let Some(detour) = plants.path_nearby(self.target()) {
            self.bends.extend(onward(detour));
        } else if let Some(way) = plants.path_anywhere(self.goal) {
            self.bends = onward(way).collect();
        } else {
            (self.phase, self.bends) = (JourneyPhase::Overgrown, Default::default());
            self.known_plants.forget_oldest();
        }
    }
}

fn precision(walker: &Walker, aim: Aim) -> Precision {
    match (walker.mode, aim) {
        (Navigation::Auto, Aim::Place) => Precision::Medium,
        (Navigation::Auto, Aim::Shifting) => Precision::Low,
        _ => Precision::High,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Rect;
    use crate::navigation::{Move, Terrain, Trails};
    use crate::random::StreamKey;

    #[test]
    fn one_pushed_out_of_sight_of_its_bend_does_not_shuttle_between_two_corners() {
        let walls = [
            [408.0, 372.0, 192.0, 48.0],
            [420.0, 420.0, 180.0, 12.0],
            [420.0, 432.0, 84.0, 12.0],
            [468.0, 444.0, 36.0, 12.0],
        ];
        let terrain =
            &Terrain::new(600.0, 600.0, walls.map(|[x, y, width, height]| Rect::new(x, y, width, height))).unwrap();
        let (bend, goal, corner) = (Point::new(355.0, 425.0), Point::new(300.0, 425.0), Point::new(509.0, 439.0));
        let rule = |from| corner_rule::waypoint(&terrain.padded(5.0), from, bend, |_| ()).unwrap();
        assert_eq!(rule(corner.towards(rule(corner), 3.0)), corner);

        let (trails, tie_break) = (&Trails::new([]), StreamKey::FIXED);
        let surroundings = Surroundings { terrain, trails, bodies: &[], fixed: &[], velocities: &[], tie_break };
        let mut walker = Walker {
            is_roaming: false,
            position: Point::new(515.0, 455.0),
            last_step: Point::ZERO,
            radius: 5.0,
            usual_radius: 5.0,
            step: 3.0,
            top_speed: 3.0,
            sight: 0.0,
            mode: Navigation::Auto,
            tie_break,
        };
        let (mut journey, mut reversals) = (Journey::default(), 0);
        journey.set_goal(&walker, goal, &surroundings);
        journey.bends.push(bend);
        for _ in 0..100 {
            let to = journey.advance(&walker, &Move::To(goal), |&quarry| quarry, &surroundings).to;
            reversals += u32::from(walker.turns_back(to));
            (walker.last_step, walker.position) = (to - walker.position, to);
        }
        assert!(walker.position == goal && reversals <= 1, "{reversals}");
    }
}
