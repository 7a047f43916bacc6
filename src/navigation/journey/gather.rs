//! Gathering round a goal that another has reached first.

use super::progress::Progress;
use super::state::{Journey, JourneyPhase};
use crate::geometry::Entry;
use crate::navigation::steering::{Avoid, Collision, Occupant, Stance, Status, Stride, Surroundings, Walker};
use crate::navigation::steering::{Course, Steering, Trip, arrived_over, is_by_gathering, nearer_place};

/// A walker joins a gathering from within this many radii of it.
const JOINING_RADII: f64 = 12.0;
/// It rests for good once it could have walked most of the way round, and this much more, without getting nearer.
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
            _ => walker.position.is_within(JOINING_RADII * walker.radius, self.goal),
        };
        let holder = (may_join && self.bends.is_empty()).then(|| arrived_over(walker, self.goal, surroundings))?;
        match holder.filter(|holder| self.has_arrived || holder.square.centre == self.goal) {
            Some(holder) if self.has_joined_a_gathering() => Some(self.find_a_place(walker, holder, surroundings)),
            Some(holder) if is_by_gathering(walker, holder, JOINING_RADII * walker.radius, surroundings) => {
                (self.phase, self.progress) = (JourneyPhase::Gathering, Progress::towards(self.goal, walker));
                Some(self.find_a_place(walker, holder, surroundings))
            }
            None if self.has_joined_a_gathering() => {
                (self.phase, self.progress) = (JourneyPhase::Moving, Progress::towards(self.goal, walker));
                None
            }
            _ => None,
        }
    }

    /// One at rest looks again once in each progress window, since those round it may have moved on.
    fn find_a_place(&mut self, walker: &Walker, holder: Entry<Occupant>, surroundings: &Surroundings) -> Stride {
        let rest = Stride::rest(walker, Status::Blocked(Collision::Body(holder)));
        if self.progress.wasted > 4.0 * self.progress.best + PATIENCE_RADII * walker.radius.max(walker.step) {
            self.phase = JourneyPhase::Waiting;
            return rest;
        }
        self.progress.stalled(self.goal, walker, 0.0);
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
