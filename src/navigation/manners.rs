//! Making way. A blocked walker nudges whoever blocks it; those at rest step aside, and so do
//! those of lower rank who are coming the other way.

use serde::{Deserialize, Serialize};

use super::{Bump, Ground, Stance, Status, Stride, Walker};
use crate::geometry::Point;

/// How long a nudge is obeyed: long enough for the one behind to take the room that was made.
const NUDGE_TICKS: u8 = 4;

/// A request to get out of someone's way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Nudge {
    /// Where the blocked one is going, as a unit vector.
    heading: Point,
    /// Passed on by whoever is blocked while making way, so that a whole queue backs up.
    rank: u64,
    step_right: bool,
    ticks_left: u8,
}

impl Nudge {
    pub(super) fn from_bump(walker: &Walker, wanted: Point, bump: Bump) -> Option<(u32, Self)> {
        let Bump::Body(body) = bump else { return None };
        let step_right = wanted.cross(body.square.centre - walker.position) > 0.0;
        let nudge = Self { heading: wanted.unit(), rank: walker.rank, step_right, ticks_left: NUDGE_TICKS };
        (body.tag.stance != Stance::Fixed).then_some((body.tag.slot, nudge))
    }

    /// Of several nudges, the one to obey. A new one of equal rank renews an old one.
    pub(super) fn outranks(self, other: Self) -> bool {
        let order = |nudge: Self| (nudge.rank, nudge.ticks_left, nudge.step_right, <[f64; 2]>::from(nudge.heading));
        order(self) > order(other)
    }

    pub(super) fn aged(self) -> Option<Self> {
        (self.ticks_left > 1).then(|| Self { ticks_left: self.ticks_left - 1, ..self })
    }

    /// The step to take in place of `planned`, if the walker should give way.
    pub(super) fn give_way(self, walker: &Walker, planned: &Stride, ground: &Ground) -> Option<Stride> {
        if let Some(waypoint) = planned.waypoint {
            let same_way = (waypoint - walker.position).unit().dot(self.heading) > 0.5;
            if walker.rank >= self.rank || (same_way && !matches!(planned.status, Status::Blocked(_))) {
                return None;
            }
            if same_way {
                return Some(Stride {
                    push: planned.push.map(|(slot, nudge)| (slot, Self { rank: self.rank, ..nudge })),
                    ..*planned
                });
            }
        }
        let walker = Walker { step: walker.top_speed.min(walker.radius), rank: self.rank, ..*walker };
        let aside = if self.step_right { self.heading.rightwards() } else { -self.heading.rightwards() };
        let try_step =
            |direction: Point| Stride::solid(&walker, walker.position + direction.unit() * walker.step, ground);
        let sidestep = try_step(aside + self.heading * 0.25);
        let gained = (sidestep.to - walker.position).dot(aside);
        let stride = if gained > 0.3 * walker.step { sidestep } else { try_step(self.heading) };
        let status = if matches!(planned.status, Status::Arrived) { Status::UnderWay } else { planned.status };
        Some(Stride { status, ..stride })
    }
}
