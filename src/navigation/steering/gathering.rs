//! Finding a place round a goal that another body already stands on.

use super::{Occupant, Stance, Surroundings, Walker};
use crate::geometry::{Entry, FirstHit, Point, Rect};

/// The cosine and sine of the sixteenth of a turn between the places that it compares.
const TURN: [f64; 2] = [0.923_879_532_511_286_7, 0.382_683_432_365_089_8];
/// For each such turn, a place must be nearer by this share of the walker's distance from the goal.
const TURN_COST: f64 = 0.03;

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

/// Whether `place` is within `gap` of the `holder` of the walker's goal, or of a waiting body that is nearer to that.
pub(crate) fn is_by_gathering(
    place: Point,
    gap: f64,
    holder: Entry<Occupant>,
    walker: &Walker,
    surroundings: &Surroundings,
) -> bool {
    let (mut is_beside, distance) = (false, |at: Point| at.distance_squared(holder.square.centre));
    surroundings.others_near(walker, Rect::around(place, walker.radius + gap), |body| {
        let is_nearer = distance(body.square.centre) < distance(walker.position);
        is_beside |= body.tag == holder.tag || (body.tag.stance == Stance::Waiting && is_nearer);
    });
    is_beside
}

/// Where to head for a place nearer `goal`: the goal itself, or a point a little way round those who stand there.
pub(crate) fn nearer_place(walker: &Walker, goal: Point, surroundings: &Surroundings) -> Option<Point> {
    let Walker { position, radius, .. } = *walker;
    let (terrain, distance) = (surroundings.terrain, position.distance(goal));
    let own = nearest_approach(walker, position, goal, surroundings);
    let (mut best, mut found) = (own - radius, (own < distance - radius).then_some(goal));
    // It prefers the side that it is already going round.
    let side = walker.side_of(position - goal);
    for (side, handicap) in [(side, 0.0), (-side, radius)].into_iter().filter(|_| walker.mode.plans()) {
        let turn = Point::new(TURN[0], TURN[1] * side);
        let mut from = goal + (position - goal).unit() * (distance + 2.0 * radius);
        for turns in 1..=8 {
            let before = from;
            from = goal + (before - goal).turned(turn);
            let is_open =
                terrain.fits(from, radius) && [before, goal].iter().all(|&to| terrain.is_clear(from, to, radius));
            let near = is_open.then(|| nearest_approach(walker, from, goal, surroundings));
            // It does not go round anything that would take it further out.
            let Some(near) = near.filter(|&near| near <= distance + radius) else { break };
            let cost = near + handicap + TURN_COST * f64::from(turns) * distance;
            if cost < best {
                (best, found) = (cost, Some(goal + (position - goal).turned(turn)));
            }
        }
    }
    found
}

/// How near to `goal` it would get by walking straight from `from`, among the bodies that are hardly moving.
fn nearest_approach(walker: &Walker, from: Point, goal: Point, surroundings: &Surroundings) -> f64 {
    let mut hit = FirstHit::new(from, goal);
    for grid in surroundings.bodies {
        grid.cast(&mut hit, Rect::between(from, goal).padded(walker.radius), walker.radius, |body, hit| {
            if !body.square.is_at(walker.position) && surroundings.velocity_of(body.tag).length() < 0.3 * walker.step {
                hit.offer(body.square.region(walker.radius));
            }
        });
    }
    from.distance(goal) * (1.0 - hit.time.min(1.0))
}
