//! Making way. A blocked walker nudges whoever blocks it; those at rest step aside, and so do
//! those of lower rank who are coming the other way.

use super::slide::slide;
use super::{Bump, Nudge, Stance, Status, Stride, Surroundings, Walker, turns_back};
use crate::geometry::Point;

/// Windows without progress after which a walker leaves a queue and tries to get round it.
const QUEUE_PATIENCE: u8 = 2;

/// What to do about `planned` in a crowd. A walker queues behind those going its way, and passes
/// anyone else by keeping right, which sorts two herds into lanes and a jam into a roundabout.
pub(crate) fn keep_right(walker: &Walker, planned: Stride, stalls: u8, surroundings: &Surroundings) -> Stride {
    let (Some(waypoint), Some(Bump::Body(met))) = (planned.waypoint, planned.bump) else { return planned };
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

/// The step to take in place of `planned`, if the walker should give way.
pub(crate) fn give_way(nudge: Nudge, walker: &Walker, planned: &Stride, surroundings: &Surroundings) -> Option<Stride> {
    if let Some(waypoint) = planned.waypoint {
        let agreement = (waypoint - walker.position).unit().dot(nudge.heading);
        let is_blocked = matches!(planned.status, Status::Blocked(_));
        // Going on its own way clears the spot just as well, unless that is head on.
        if !nudge.overrules(walker) || (!is_blocked && agreement > -0.5) {
            return None;
        }
        if agreement > 0.5 {
            let push = planned.push.map(|(slot, push)| (slot, Nudge { rank: nudge.rank, ..push }));
            return Some(Stride { push, ..*planned });
        }
    }
    let status = if matches!(planned.status, Status::Arrived) { Status::UnderWay } else { planned.status };
    if !nudge.is_urgent() {
        return planned.waypoint.map(|_| Stride { to: walker.position, push: None, status, ..*planned });
    }
    let walker = Walker { step: walker.top_speed.min(walker.radius), rank: nudge.rank, ..*walker };
    let stride = step_away(nudge, &walker, surroundings);
    // A pause before turning about reads as hesitation, where an instant turn reads as a shiver.
    let to = if turns_back(&walker, stride.to) { walker.position } else { stride.to };
    Some(Stride { to, status, ..stride })
}

/// Aside if there is room, or else ahead of whoever nudged. Where plants or walls bar that too,
/// the passage is crooked, and any open way that does not lead back will do.
fn step_away(nudge: Nudge, walker: &Walker, surroundings: &Surroundings) -> Stride {
    let aside = if nudge.step_right { nudge.heading.rightwards() } else { -nudge.heading.rightwards() };
    let step_to =
        |direction: Point| Stride::solid(walker, walker.position + direction.unit() * walker.step, surroundings);
    let sidestep = step_to(aside + nudge.heading * 0.25);
    if (sidestep.to - walker.position).dot(aside) > 0.3 * walker.step {
        return sidestep;
    }
    let ahead = step_to(nudge.heading);
    let leads_on = |stride: &Stride| stride.push.is_some() || stride.to.distance(walker.position) > 0.3 * walker.step;
    if leads_on(&ahead) {
        return ahead;
    }
    let mut axes = [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]].map(Point::from);
    // Adding zero turns -0 into 0, which it would otherwise sort before.
    let (along, ticket) = (|axis: Point| axis.dot(nudge.heading) + 0.0, |axis| walker.lottery.at(axis).ticket());
    axes.sort_by(|&a, &b| along(b).total_cmp(&along(a)).then(ticket(a).cmp(&ticket(b))));
    axes[..3]
        .iter()
        .map(|&axis| step_to(axis))
        .find(|stride| leads_on(stride) && !turns_back(walker, stride.to))
        .unwrap_or(ahead)
}
