//! Local avoidance: queueing and keeping right. Jams that it cannot clear go to `traffic`.

use super::slide::slide;
use super::{Collision, Stance, Status, Stride, Surroundings, Walker, turns_back};
use crate::geometry::Point;

/// Progress windows without progress after which a walker leaves a queue and tries to get round it.
const QUEUE_PATIENCE: u8 = 2;

/// Adjusts `planned` in a crowd. A walker queues behind those going its way, and passes anyone else by keeping right,
/// which sorts two herds into lanes and a jam into a roundabout.
pub(crate) fn keep_right(walker: &Walker, planned: Stride, stalls: u8, surroundings: &Surroundings) -> Stride {
    let (Some(waypoint), Some(Collision::Body(met))) = (planned.waypoint, planned.collision) else { return planned };
    let (way, reverses) = ((waypoint - walker.position).unit(), turns_back(walker, planned.to));
    let passes = match met.tag.stance {
        Stance::Fixed => return planned,
        Stance::Moving(its_way) => !its_way.agrees_with(walker.compass_to(waypoint)) || stalls >= QUEUE_PATIENCE,
        Stance::Waiting => true,
        _ => stalls >= QUEUE_PATIENCE,
    };
    if !reverses && !matches!(planned.status, Status::Blocked(_)) {
        return planned;
    }
    let step = walker.step.min(walker.radius);
    let turns = [Point::new(0.6, 0.8), Point::new(0.0, 1.0), Point::new(-0.6, 0.8)];
    let mut sidesteps = turns
        .into_iter()
        .filter(|_| passes)
        .map(|turn| slide(walker, walker.position + way.turned(turn) * step, surroundings).0);
    let gets_on = |&to: &Point| way.cross(to - walker.position) > 0.5 * step && !turns_back(walker, to);
    Stride { to: sidesteps.find(gets_on).unwrap_or(if reverses { walker.position } else { planned.to }), ..planned }
}
