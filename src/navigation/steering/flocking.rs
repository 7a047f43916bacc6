//! Separation and alignment, two of Reynolds's rules for a flock. They keep a herd wide where its paths converge, so
//! that it rounds a corner many abreast.

use super::neighbours::Neighbours;
use super::{Encounter, Stance, Walker};
use crate::geometry::Point;

/// A neighbour counts for less with distance, and for nothing at a gap of this many body widths.
const RANGE: f64 = 2.0;
const SEPARATION: f64 = 0.8;
const ALIGNMENT: f64 = 0.4;
/// One on the outside of the coming turn pushes only this much, so that the herd spreads away from the corner.
const PUSH_FROM_OUTSIDE: f64 = 0.3;
/// The share of its last turn that a walker keeps, which makes its path smooth.
const INERTIA: f64 = 0.5;
/// The scale of a fixed-point sum, which is the same in any order.
const UNIT: f64 = (1_u64 << 40) as f64;

/// The tangent of the angle by which it turns right from the unit vector `way`, from -1 to 1. `outside` is positive if
/// the outside of its next turn is on the right.
pub(super) fn turn(walker: &Walker, way: Point, outside: f64, neighbours: &Neighbours) -> f64 {
    let (mut sum, mut count) = (0_i64, 0);
    for other in neighbours.all.iter().map(|other| other.body) {
        let Stance::Moving(its) = other.tag.stance else { continue };
        let (offset, width) = (other.square.centre - walker.position, other.square.radius + walker.radius);
        let weight = 1.0 - (offset.length() - width) / (RANGE * width);
        if weight > 0.0 && other.tag.stance.encounter(way) == Some(Encounter::SameWay) {
            let across = way.cross(offset.unit());
            let push = if across * outside > 0.0 { PUSH_FROM_OUTSIDE } else { 1.0 };
            let turn = ALIGNMENT * way.cross(its.direction()) - SEPARATION * push * across;
            (sum, count) = (sum + (UNIT * weight * turn) as i64, count + 1);
        }
    }
    // A pair does not flock, since their paths may need to cross.
    if count < 2 {
        return 0.0;
    }
    let turn = (sum as f64 / UNIT).clamp(-1.0, 1.0);
    let along = way.dot(walker.last_step);
    let last_turn = if along > 0.0 { (way.cross(walker.last_step) / along).clamp(-1.0, 1.0) } else { turn };
    turn + INERTIA * (last_turn - turn)
}
