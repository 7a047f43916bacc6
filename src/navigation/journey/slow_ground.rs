//! Following the quickest path where the pace or cost varies. A bend may then be cut only if that loses no time.

use super::state::{Journey, JourneyPhase, PlanState};
use crate::geometry::{Point, Rect};
use crate::navigation::planner::TieBreaks;
use crate::navigation::quickest::{GroundCosts, Precision};
use crate::navigation::steering::has_open_line;
use crate::navigation::{Occupant, Stance, Surroundings, Walker};

/// Within this many radii of a bend, or once it is off its line, it checks whether the bend can be skipped.
const BEND_RADII: f64 = 12.0;
/// Within this many radii it skips an occupied bend, if that loses at most `CROWDED_TICKS` more than it has already
/// waited. If the occupant is not trying to move, it waits for at most one progress window.
const CROWDED_RADII: f64 = 4.0;
const CROWDED_TICKS: f64 = 4.0;
/// A body stands still if it goes at less than this share of the walker's speed.
const STILL_SPEED: f64 = 0.3;
/// How far to either side it looks for quicker ground, in radii.
const SIDESTEPS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 8.0];

impl Journey {
    pub(super) fn update_quickest_path(
        &mut self,
        walker: &Walker,
        costs: &GroundCosts,
        precision: Precision,
        surroundings: &Surroundings,
    ) {
        let (Walker { position, radius, .. }, terrain) = (*walker, surroundings.terrain);
        let mut has_new_bend = false;
        while self.bends.last().is_some_and(|&bend| self.can_pass(bend, walker, costs, surroundings)) {
            has_new_bend = true;
            self.bends.pop();
        }
        let window_starts = self.progress.ticks == 0;
        let may_be_lost =
            self.progress.stalls() > 0 || self.claims_a_lane() || (window_starts && self.bends.is_empty());
        if self.plan == PlanState::Due
            || (self.plan == PlanState::Drifted && window_starts)
            || (may_be_lost && !terrain.is_clear(position, self.target(), radius))
        {
            let tie_breaks = TieBreaks { shared: surroundings.tie_break, own: walker.tie_break };
            let search = |ends, radius| terrain.quick_bends(ends, radius, precision, tie_breaks);
            let found = terrain.bends_by_class([position, self.goal], radius, walker.usual_radius, tie_breaks, search);
            if found.is_none() {
                self.phase = JourneyPhase::WalledOff;
            }
            self.bends = found.into_iter().flatten().rev().filter(|&bend| bend != position).collect();
            (self.plan, has_new_bend) = (PlanState::Done, true);
        }
        if self.plan != PlanState::Done || precision == Precision::Low {
            return;
        }
        if has_new_bend {
            let after = self.after_next_bend();
            self.bends.last_mut().into_iter().for_each(|bend| *bend = terrain.refine([position, *bend, after], radius));
        } else if window_starts {
            self.bends.extend(rejoin_point(walker, self.target(), costs, surroundings));
        }
    }

    fn after_next_bend(&self) -> Point {
        self.bends.iter().rev().nth(1).copied().unwrap_or(self.goal)
    }

    fn can_pass(&self, bend: Point, walker: &Walker, costs: &GroundCosts, surroundings: &Surroundings) -> bool {
        let (Walker { position, radius, .. }, after) = (*walker, self.after_next_bend());
        let is_near = position.is_within((BEND_RADII * radius).max(walker.step), bend);
        if position == bend || !(is_near || walker.has_swerved_from(bend)) {
            return position == bend;
        }
        let (mut is_crowded, mut is_taken) = (false, false);
        if position.is_within(CROWDED_RADII * radius, bend) {
            surroundings.others_near(walker, Rect::around(bend, radius), |body| {
                is_taken |= !matches!(body.tag.stance, Stance::Moving(_));
                is_crowded |= is_still(body.tag, walker, surroundings);
            });
        }
        // A step that ends on the bend takes a whole tick, however short it is.
        let by_the_bend = costs.time(position, bend).max(tick(walker, costs)) + costs.time(bend, after);
        let loss = costs.time(position, after) - by_the_bend * (1.0 + 1e-9);
        if is_crowded && self.plan != PlanState::AmongPlants {
            let waited = self.progress.ticks_stalled();
            let is_worth_it = loss <= (CROWDED_TICKS + waited) * tick(walker, costs) || (is_taken && waited > 0.0);
            let has_another_way = || rejoin_point(walker, after, costs, surroundings).is_some();
            return (is_worth_it || has_another_way()) && surroundings.terrain.is_clear(position, after, radius);
        }
        (is_taken || loss <= 0.0) && has_open_line(walker, after, surroundings)
    }
}

/// For a walker pushed off its line, as off a road: a point to one side, if going through it saves time.
fn rejoin_point(walker: &Walker, target: Point, costs: &GroundCosts, surroundings: &Surroundings) -> Option<Point> {
    let (Walker { position, radius, .. }, terrain) = (*walker, surroundings.terrain);
    if costs.pace_at(position) * costs.min_cost > 0.99 * costs.factor_at(position) {
        return None;
    }
    let (aside, direct) = ((target - position).unit().rightwards() * radius, costs.time(position, target));
    let points = SIDESTEPS.into_iter().flat_map(|radii| [position + aside * radii, position - aside * radii]);
    let quicker = points.filter(|&point| costs.unit_cost_at(point) < costs.unit_cost_at(position));
    let timed = quicker.map(|point| (costs.time_by(position, &[point], target), point));
    let is_open = |point| {
        terrain.fits(point, radius)
            && terrain.is_clear(position, point, radius)
            && terrain.is_clear(point, target, radius)
            && !meets_a_standing_body(walker, point, target, surroundings)
    };
    let useful = timed.filter(|&(time, point)| time + tick(walker, costs) < direct && is_open(point));
    let (_, point) = useful.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (!meets_a_standing_body(walker, position, target, surroundings)).then_some(point)
}

/// Whether a stationary body is just ahead on that line. Rejoining the line would then oscillate for ever.
fn meets_a_standing_body(walker: &Walker, from: Point, target: Point, surroundings: &Surroundings) -> bool {
    let (to, mut meets) = (from.towards(target, BEND_RADII * walker.radius.max(walker.step)), false);
    surroundings.others_near(walker, Rect::between(from, to).padded(walker.radius), |body| {
        meets |=
            is_still(body.tag, walker, surroundings) && body.square.region(walker.radius).entered(from, to).is_some();
    });
    meets
}

fn is_still(body: Occupant, walker: &Walker, surroundings: &Surroundings) -> bool {
    surroundings.velocity_of(body).length() < STILL_SPEED * walker.top_speed
}

/// One tick, in the units of [`GroundCosts::time`].
fn tick(walker: &Walker, costs: &GroundCosts) -> f64 {
    walker.step / costs.pace_at(walker.position) * costs.factor_at(walker.position)
}
