//! Collision response: a step goes as far as it can, then slides along what it hit.

use super::{Occupant, Surroundings, Walker};
use crate::geometry::{Entry, FirstHit, Point, Rect};
use crate::random::StreamKey;

/// What cut a step short.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Collision {
    Terrain,
    Body(Entry<Occupant>),
}

/// Where a step from the walker's position to `to` ends, and what it met: the first body, or else terrain.
///
/// The whole line is swept, so there is no tunnelling at any speed.
pub(super) fn slide(walker: &Walker, to: Point, surroundings: &Surroundings) -> (Point, Option<Collision>) {
    let room = surroundings.terrain.room_for(walker.radius);
    let (mut from, mut to) = (walker.position, if room.admits(to) { to } else { room.clamp(to) });
    let mut met = None;
    // Each contact takes away one axis, so the second ends the step.
    for _ in 0..2 {
        let Some((region, collision)) = sweep(walker, from, to, surroundings) else { return (to, met) };
        if !matches!(met, Some(Collision::Body(_))) {
            met = Some(collision);
        }
        (from, to) = contact(region, from, to, walker.tie_break);
    }
    (from, met)
}

/// Where a step ends if it stops at the first thing that it meets, and what that is.
pub(super) fn stop_short(walker: &Walker, to: Point, surroundings: &Surroundings) -> (Point, Option<Collision>) {
    let (from, room) = (walker.position, surroundings.terrain.room_for(walker.radius));
    let to = if room.admits(to) { to } else { room.clamp(to) };
    sweep(walker, from, to, surroundings)
        .map_or((to, None), |(region, met)| (contact(region, from, to, walker.tie_break).0, Some(met)))
}

fn sweep(walker: &Walker, from: Point, to: Point, surroundings: &Surroundings) -> Option<(Rect, Collision)> {
    let mut hit = FirstHit::new(from, to);
    let mut collision = Collision::Terrain;
    surroundings.terrain.grid.cast(&mut hit, walker.radius);
    if hit.rect.is_some_and(|region| region.is_being_left(from, to)) {
        hit = FirstHit::new(from, to);
        let regions = surroundings.terrain.obstacles_in(Rect::between(from, to).padded(walker.radius));
        let regions = regions.into_iter().map(|rect| rect.padded(walker.radius));
        regions.filter(|&region| !region.is_being_left(from, to)).for_each(|region| hit.offer(region));
    }
    surroundings.others_near(walker, Rect::between(from, to).padded(walker.radius), |body| {
        let region = body.square.region(walker.radius);
        if !region.is_being_left(from, to) {
            let before = hit.rect;
            hit.offer(region);
            if hit.rect != before {
                collision = Collision::Body(*body);
            }
        }
    });
    hit.rect.map(|region| (region, collision))
}

/// Where the line meets `region`, and where the rest of it leads when flattened along that side. Exactly at a corner,
/// the side is chosen at random.
fn contact(region: Rect, from: Point, to: Point, tie_break: StreamKey) -> (Point, Point) {
    let meets_side = |region: Rect, from: Point, to: Point| {
        let side = if to.x > from.x { region.min.x } else { region.max.x };
        (if to.x == from.x { f64::NEG_INFINITY } else { (side - from.x) / (to.x - from.x) }, side)
    };
    let (time_x, side_x) = meets_side(region, from, to);
    let (time_y, side_y) = meets_side(region.transposed(), from.transposed(), to.transposed());
    let time = time_x.max(time_y);
    let at = from + (to - from) * time.max(0.0);
    if time_x > time_y || (time_x == time_y && tie_break.is_heads()) {
        let x = if time > 0.0 { side_x } else { from.x };
        (Point::new(x, at.y), Point::new(x, to.y))
    } else {
        let y = if time > 0.0 { side_y } else { from.y };
        (Point::new(at.x, y), Point::new(to.x, y))
    }
}
