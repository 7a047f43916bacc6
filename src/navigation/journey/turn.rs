//! A walker's place in the order of [right of passage](crate::navigation::traffic). Saves hold these types, so no
//! name here may change.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};

/// After so many ticks with a clear lane, a walker stops claiming one. It keeps its rank for a while.
const AT_EASE: u8 = 10;

/// The tick at which a queue began, and a lottery ticket. The lower goes first.
pub(crate) type Rank = (u64, u64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turn {
    pub rank: Rank,
    /// The tick at which it took that rank, and how many handed it down before.
    pub since: u64,
    pub handed: u8,
    /// Ticks in a row with a clear lane, and ticks in a row in which those that it sent aside have let it get nowhere.
    pub free: u8,
    pub still: u8,
    /// Ticks that it has waited, close to its goal, for room that no one was making. Stepping aside restarts it, by lot.
    pub waited: u8,
    /// How often it has found no way to clear its lane, and the ticks until it tries again.
    pub failures: u8,
    pub pause: u8,
    pub aside: Option<Aside>,
}

/// A walk out of someone's lane.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Aside {
    /// The next one last.
    pub points: Vec<Point>,
    /// The id and the rank of the one that it is for.
    pub whom: u64,
    pub rank: Rank,
    /// Whether that one must first back out, so that the two can change places.
    pub is_swap: bool,
    /// Ticks in a row without a step.
    pub still: u8,
}

impl Turn {
    pub fn claims_a_lane(&self) -> bool {
        self.free < AT_EASE
    }
}

impl HashState for Turn {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { rank, since, handed, free, still, waited, failures, pause, aside } = self;
        hasher.add(((rank, since, handed), (free, still, waited, failures, pause)));
        hasher.add(aside.as_ref().map(|it| (&it.points[..], it.whom, it.rank, it.is_swap, it.still)));
    }
}
