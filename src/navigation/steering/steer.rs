//! Moves that have a direction and no goal.

use super::{Avoid, Collision, Course, Status, Stride, Surroundings, Trip, Walker};
use crate::geometry::Point;

/// A walker with a heading looks this many steps or radii ahead, whichever is further.
const LOOKAHEAD: f64 = 3.0;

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
    let stride = stride.and_then(|target| {
        Some(Course::towards(target, walker, Avoid::Standing, surroundings)?.step(
            walker,
            Trip::alone(target),
            surroundings,
        ))
    });
    // Only a change of heading turns it back. A detour that did would be undone on the next tick.
    let dithers = |stride: &Stride| walker.mode.plans() && walker.turns_back(stride.to) && !walker.turns_back(ahead);
    let mut stride = stride.filter(|it| !dithers(it)).unwrap_or_else(|| Stride::solid(walker, ahead, surroundings));
    if dithers(&stride) {
        stride.to = walker.position;
    }
    if stride.to == walker.position && matches!(stride.status, Status::UnderWay) {
        stride.status = Status::Blocked(Collision::Terrain);
    }
    stride
}

/// A step away from `danger`, turning as little as it must to have open ground ahead.
pub(crate) fn flee(walker: &Walker, danger: Point, surroundings: &Surroundings) -> Stride {
    let away = -walker.way_to(danger).unit();
    // It keeps to the side that it is already running to.
    let side = walker.side_of(away);
    let turns = [0.0, 0.5, 1.0, 1.5, -0.5, -1.0, -1.5, 2.0, -2.0].map(|turn| turn * side);
    let is_open = |heading: &Point| {
        let ahead = walker.position + *heading * (2.0 * lookahead(walker));
        surroundings.terrain.room_for(walker.radius).admits(ahead)
            && surroundings.terrain.is_clear(walker.position, ahead, walker.radius)
    };
    let mut headings = turns.into_iter().map(|turn| away.turned(Point::from_angle(turn)));
    let must_turn_back = walker.turns_back(walker.position + away);
    let heading =
        headings.find(|heading| (must_turn_back || !walker.turns_back(walker.position + *heading)) && is_open(heading));
    steer(walker, heading.unwrap_or(away), surroundings)
}
