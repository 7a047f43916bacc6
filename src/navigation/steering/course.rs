//! The corner rule among bodies.

use super::avoidance::{Aim, Trip, avoid};
use super::obstacle_regions::ObstacleRegions;
use super::{Avoid, Stride, Surroundings, Walker};
use crate::geometry::Point;
use crate::navigation::Navigation;
use crate::navigation::corner_rule::{self, Regions, RuleStep};

/// A path round more animals than this is not worth computing.
const MAX_ANIMALS: u32 = 10;

/// The rule's answer for one tick.
#[derive(Clone, Copy)]
pub(crate) struct Course {
    pub waypoint: Point,
    /// The point that the waypoint leads to, unless it is the target.
    pub onward: Option<Point>,
    /// Whether no body is near enough to the line to matter.
    is_clear: bool,
}

impl Course {
    /// `None` where the rule has no answer.
    ///
    /// A detour round animals that leads away from the target, or reverses the last step, would soon be out of date
    /// and looks like jitter. The planning modes then leave all animals to local avoidance.
    #[inline]
    pub fn towards(target: Point, walker: &Walker, avoid: Avoid, surroundings: &Surroundings) -> Option<Self> {
        if walker.mode == Navigation::Straight {
            return Some(Self { waypoint: target, onward: None, is_clear: false });
        }
        let regions = ObstacleRegions::new(walker, target, avoid, MAX_ANIMALS, surroundings);
        let mut targets = [None; 2];
        let waypoint = corner_rule::waypoint(&regions, walker.position, target, |step| {
            if let RuleStep::Look(point) = step {
                targets = [targets[1], Some(point)];
            }
        });
        let is_futile = |waypoint: Point| {
            let directness = (waypoint - walker.position).unit().dot((target - walker.position).unit());
            directness < -0.1 || walker.turns_back(waypoint)
        };
        if regions.are_too_many() || (regions.animals_met.get() > 0 && waypoint.is_none_or(is_futile)) {
            return Self::towards(target, walker, Avoid::Fixed, surroundings);
        }
        waypoint.map(|waypoint| Self { waypoint, onward: targets[0], is_clear: !regions.may_collide.get() })
    }

    /// The rule's steps, for showing its reasoning.
    pub fn explain(target: Point, walker: &Walker, surroundings: &Surroundings) -> Vec<RuleStep> {
        let (regions, mut steps) =
            (ObstacleRegions::new(walker, target, Avoid::Standing, u32::MAX, surroundings), Vec::new());
        corner_rule::waypoint(&regions, walker.position, target, |step| steps.push(step));
        steps
    }

    /// A step towards the waypoint, with local avoidance in the planning modes.
    #[inline]
    pub fn step(self, walker: &Walker, trip: Trip, surroundings: &Surroundings) -> Stride {
        // A walker with a clear line may still have a herd beside it, or a rival for its goal.
        let may_have_company =
            || walker.has_swerved_from(self.waypoint) || walker.position.is_within(walker.horizon(), trip.goal);
        if walker.mode.plans()
            && !surroundings.bodies.is_empty()
            && (!self.is_clear || trip.aim == Aim::Place && may_have_company())
        {
            avoid(walker, self.waypoint, Trip { onward: self.onward.unwrap_or(trip.onward), ..trip }, surroundings)
        } else {
            self.straight_step(walker, surroundings)
        }
    }

    #[inline]
    pub fn straight_step(self, walker: &Walker, surroundings: &Surroundings) -> Stride {
        if self.is_clear {
            Stride::clear(walker, self.waypoint)
        } else {
            Stride::solid(walker, self.waypoint, surroundings)
        }
    }
}

/// Whether nothing fixed stands between the walker and `target`.
pub(crate) fn has_open_line(walker: &Walker, target: Point, surroundings: &Surroundings) -> bool {
    ObstacleRegions::new(walker, target, Avoid::Fixed, 0, surroundings).first_entered(walker.position, target).is_none()
}
