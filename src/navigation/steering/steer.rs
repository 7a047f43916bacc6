//! From a target to a step: the corner rule, and what to do when animals confuse it.

use super::{Avoid, Collision, ObstacleRegions, Occupant, Stance, Status, Stride, Surroundings, Walker};
use crate::geometry::{Entry, Point};
use crate::navigation::Navigation;
use crate::navigation::corner_rule::{self, Regions};

/// A walker with a heading looks this many steps or radii ahead, whichever is further.
const LOOKAHEAD: f64 = 3.0;
/// A path round more animals than this is not worth computing.
const MAX_ANIMALS: i32 = 10;

/// A step towards `target`, or `None` where the rule has no answer.
///
/// Animals move, so a detour round them that leads away from the target, or reverses the last step, would soon be out
/// of date and looks like jitter. The planning modes then avoid only fixed bodies.
#[inline]
pub(crate) fn step_towards(
    walker: &Walker,
    target: Point,
    avoid: Avoid,
    surroundings: &Surroundings,
) -> Option<Stride> {
    if walker.mode == Navigation::Straight {
        return Some(Stride::solid(walker, target, surroundings));
    }
    let regions = ObstacleRegions::new(walker, target, avoid, surroundings);
    if walker.mode.plans() {
        regions.limit_animals(MAX_ANIMALS);
    }
    let waypoint = corner_rule::waypoint(&regions, walker.position, target, |_| ());
    let futile = |animal| waypoint.is_none_or(|waypoint| is_futile(walker, target, waypoint, animal));
    if walker.mode.plans() && (regions.are_too_many() || regions.met_animal.get().is_some_and(futile)) {
        return step_towards(walker, target, Avoid::Fixed, surroundings);
    }
    let step = |waypoint| {
        if regions.may_collide.get() {
            Stride::solid(walker, waypoint, surroundings)
        } else {
            Stride::clear(walker, waypoint)
        }
    };
    waypoint.map(step)
}

fn is_futile(walker: &Walker, target: Point, waypoint: Point, animal: Entry<Occupant>) -> bool {
    let way = waypoint - walker.position;
    let directness = way.unit().dot((target - walker.position).unit());
    // Two side by side that each try to cross in front of the other would walk on like that for ever.
    let races =
        matches!(animal.tag.stance, Stance::Moving(its_way) if its_way.agrees_with(walker.compass_to(waypoint)));
    directness < -0.1 || turns_back(walker, waypoint) || (races && directness < 0.8)
}

/// Whether going to `waypoint` would undo the last step.
pub(crate) fn turns_back(walker: &Walker, waypoint: Point) -> bool {
    let way = waypoint - walker.position;
    let along = way.dot(walker.last_step);
    along < 0.0 && along < -0.3 * way.length() * walker.last_step.length()
}

/// Whether nothing fixed stands between the walker and `target`.
pub(crate) fn has_open_line(walker: &Walker, target: Point, surroundings: &Surroundings) -> bool {
    ObstacleRegions::new(walker, target, Avoid::Fixed, surroundings).first_entered(walker.position, target).is_none()
}

fn lookahead(walker: &Walker) -> f64 {
    LOOKAHEAD * walker.step.max(walker.radius)
}

/// A step along the unit vector `heading`, with the rule looking a little way ahead.
#[inline]
pub(crate) fn steer(walker: &Walker, heading: Point, surroundings: &Surroundings) -> Stride {
    let ahead = walker.position + heading * lookahead(walker);
    let stride = surroundings
        .terrain
        .nearest_free_with_tie_break(ahead, walker.radius, walker.tie_break)
        .filter(|&target| target != walker.position);
    let stride = stride.and_then(|target| step_towards(walker, target, Avoid::All, surroundings));
    let mut stride = stride.unwrap_or_else(|| Stride::solid(walker, ahead, surroundings));
    if stride.to == walker.position && matches!(stride.status, Status::UnderWay) {
        stride.status = Status::Blocked(Collision::Terrain);
    }
    stride
}

/// A step away from `danger`, turning as little as it must to have open ground ahead.
pub(crate) fn flee(walker: &Walker, danger: Point, surroundings: &Surroundings) -> Stride {
    let away = -walker.way_to(danger).unit();
    // It keeps to the side that it is already running to.
    let lean = away.cross(walker.last_step);
    let side = if lean < 0.0 || (lean == 0.0 && walker.tie_break.is_heads()) { -1.0 } else { 1.0 };
    let turns = [0.0, 0.5, 1.0, 1.5, -0.5, -1.0, -1.5, 2.0, -2.0].map(|turn| turn * side);
    let is_open = |heading: &Point| {
        let ahead = walker.position + *heading * (2.0 * lookahead(walker));
        surroundings.terrain.room_for(walker.radius).admits(ahead)
            && surroundings.terrain.is_clear(walker.position, ahead, walker.radius)
    };
    let heading = turns.into_iter().map(|turn| away.turned(Point::from_angle(turn))).find(is_open);
    steer(walker, heading.unwrap_or(away), surroundings)
}
