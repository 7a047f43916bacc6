//! Gathering round a goal that another has reached first.

use super::progress::Progress;
use super::state::{Journey, JourneyPhase};
use crate::geometry::Entry;
use crate::navigation::steering::{Avoid, Collision, Occupant, Stance, Status, Stride, Surroundings, Walker};
use crate::navigation::steering::{Course, Steering, Trip, arrived_over, is_by_gathering, nearer_place};

/// A walker joins a gathering from within this many radii of it.
const JOINING_RADII: f64 = 12.0;
/// If a wall hides its goal, it must be this near, and have made no progress for this many windows.
const TOUCHING_RADII: f64 = 2.0;
const HIDDEN_PATIENCE: u8 = 5;
/// It stops looking for a nearer place once it could have walked most of the way round the group, plus this many radii,
/// without getting nearer.
const PATIENCE_RADII: f64 = 40.0;

impl Journey {
    #[inline]
    pub(super) fn has_joined_a_gathering(&self) -> bool {
        matches!(self.phase, JourneyPhase::Gathering | JourneyPhase::Waiting)
    }

    /// Its step, if it is at a gathering round its goal.
    #[inline]
    pub(super) fn gather(&mut self, walker: &Walker, surroundings: &Surroundings) -> Option<Stride> {
        let may_join = match self.phase {
            JourneyPhase::Gathering | JourneyPhase::Waiting => true,
            JourneyPhase::Moving => self.progress.ticks == 0,
            JourneyPhase::Overgrown => walker.position.is_within(JOINING_RADII * walker.radius, self.goal),
            _ => false,
        };
        let holder = (may_join && self.bends.is_empty()).then(|| arrived_over(walker, self.goal, surroundings))?;
        let holder = holder.filter(|holder| self.has_arrived || holder.square.centre == self.goal);
        let is_settled = self.has_joined_a_gathering() && self.progress.ticks != 0;
        let holder = holder.filter(|&holder| is_settled || self.is_at_gathering(walker, holder, surroundings));
        if holder.is_some() != self.has_joined_a_gathering() {
            self.phase = if holder.is_some() { JourneyPhase::Gathering } else { JourneyPhase::Moving };
            self.progress = Progress::towards(self.goal, walker);
        }
        holder.map(|holder| self.find_a_place(walker, holder, surroundings))
    }

    /// Whether the walker has reached the group round its goal. A group that is absent halfway to the goal belongs to
    /// another goal. If a wall hides the goal, the walker must be touching the group, since there may be a way round.
    fn is_at_gathering(&self, walker: &Walker, holder: Entry<Occupant>, surroundings: &Surroundings) -> bool {
        let Walker { position, radius, .. } = *walker;
        let is_by = |place, radii: f64| is_by_gathering(place, radii * radius, holder, walker, surroundings);
        if surroundings.terrain.is_clear(position, self.goal, radius) {
            is_by(position, JOINING_RADII) && is_by((position + self.goal) / 2.0, JOINING_RADII)
        } else {
            (self.has_joined_a_gathering() || self.progress.stalls() >= HIDDEN_PATIENCE)
                && is_by(position, TOUCHING_RADII)
        }
    }

    /// One at rest looks again once in each progress window, since those round it may have moved on.
    fn find_a_place(&mut self, walker: &Walker, holder: Entry<Occupant>, surroundings: &Surroundings) -> Stride {
        let rest = Stride::rest(walker, Status::Blocked(Collision::Body(holder)));
        self.progress.stalled(self.goal, walker, 0.0);
        if self.progress.wasted > 4.0 * self.progress.best + PATIENCE_RADII * walker.radius.max(walker.step) {
            let gap = TOUCHING_RADII * walker.radius;
            if self.progress.ticks != 0 || is_by_gathering(walker.position, gap, holder, walker, surroundings) {
                self.phase = JourneyPhase::Waiting;
                return rest;
            }
            self.progress = Progress::towards(self.goal, walker);
        }
        if self.phase == JourneyPhase::Waiting && self.progress.ticks != 0 {
            return rest;
        }
        let is_closing_in = self.phase == JourneyPhase::Gathering && self.progress.stalls() == 0;
        let Some(target) = nearer_place(walker, self.goal, surroundings).or(is_closing_in.then_some(self.goal)) else {
            self.phase = JourneyPhase::Waiting;
            return rest;
        };
        self.phase = JourneyPhase::Gathering;
        let stride = match Course::towards(target, walker, Avoid::Fixed, surroundings) {
            Some(course) => course.step(walker, Trip::alone(self.goal), surroundings),
            None => Stride::solid(walker, target, surroundings),
        };
        // Those behind one that is blocked then join the gathering, and do not ask for right of passage.
        let stance = if matches!(stride.status, Status::Blocked(_)) { Stance::Waiting } else { stride.stance };
        Stride { stance, steering: Steering::Gathering, ..stride }
    }
}
