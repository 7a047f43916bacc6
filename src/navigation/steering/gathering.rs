//! Waiting round a goal that another body already stands on.

use super::{Occupant, Stance, Surroundings, Walker};
use crate::geometry::{Entry, Point, Rect};

/// The body that has arrived with `goal` inside its region. Of several, the nearest.
pub(crate) fn arrived_over(walker: &Walker, goal: Point, surroundings: &Surroundings) -> Option<Entry<Occupant>> {
    let order = |body: &Entry<Occupant>| {
        (body.square.centre.distance_squared(goal), walker.tie_break.at(body.square.centre).priority())
    };
    let mut nearest: Option<Entry<Occupant>> = None;
    surroundings.others_near(walker, Rect::around(goal, walker.radius), |body| {
        if body.tag.stance == Stance::Arrived
            && body.square.region(walker.radius).covers(goal)
            && nearest.is_none_or(|held| order(body) < order(&held))
        {
            nearest = Some(*body);
        }
    });
    nearest
}

/// Whether the walker is within `radii` of the `holder` of its goal, or of a body that is waiting.
pub(crate) fn is_by_gathering(
    walker: &Walker,
    holder: Entry<Occupant>,
    radii: f64,
    surroundings: &Surroundings,
) -> bool {
    let mut is_beside = false;
    surroundings.others_near(walker, Rect::around(walker.position, (1.0 + radii) * walker.radius), |body| {
        is_beside |= (body.tag == holder.tag || body.tag.stance == Stance::Waiting)
            && body.square.gap(walker.square()) < radii * walker.radius;
    });
    is_beside
}
