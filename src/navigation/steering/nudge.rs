//! A blocked walker's request to whoever blocks it.

use super::{Bump, Stance, Walker};
use crate::geometry::Point;
use crate::random::StreamKey;

/// A nudged walker steps away for the first few ticks, then holds back for the rest, so that the
/// room that it made is not filled again before it is used.
const NUDGE_TICKS: u8 = 11;
const STEPPING_TICKS: u8 = 4;

/// A request to get out of someone's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Nudge {
    /// Where the blocked one is going, as a unit vector.
    pub heading: Point,
    /// Passed on by whoever is blocked while making way, so that a whole queue backs up.
    pub rank: u64,
    /// Where the blocked one is bound. Those who rest at that same goal need not make way.
    pub goal: Option<Point>,
    pub step_right: bool,
    pub ticks_left: u8,
}

impl Nudge {
    pub fn from_bump(walker: &Walker, wanted: Point, bump: Bump) -> Option<(u32, Self)> {
        let Bump::Body(body) = bump else { return None };
        let step_right = wanted.cross(body.square.centre - walker.position) > 0.0;
        let nudge = Self { heading: wanted.unit(), rank: walker.rank, goal: None, step_right, ticks_left: NUDGE_TICKS };
        (body.tag.stance != Stance::Fixed).then_some((body.tag.slot, nudge))
    }

    /// Of several nudges, the one to obey. A new one of equal rank renews an old one.
    pub fn outranks(self, other: Self, lottery: StreamKey) -> bool {
        let ticket = |nudge: Self| {
            nudge.goal.into_iter().fold(lottery.at(nudge.heading).of(nudge.step_right.into()), StreamKey::at).ticket()
        };
        let order = |nudge: Self| (nudge.is_urgent(), nudge.rank, nudge.ticks_left, ticket(nudge));
        order(self) > order(other)
    }

    pub fn aged(self) -> Option<Self> {
        (self.ticks_left > 1).then(|| Self { ticks_left: self.ticks_left - 1, ..self })
    }

    /// Whether it is still time to step away, and not only to hold back.
    pub fn is_urgent(self) -> bool {
        self.ticks_left > NUDGE_TICKS - STEPPING_TICKS
    }

    pub fn overrules(self, walker: &Walker) -> bool {
        self.rank > walker.rank
    }
}
