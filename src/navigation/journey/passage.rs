//! A walker's state in [right of passage](crate::navigation::traffic). Saves hold these types, so no field may be
//! renamed.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};

/// After this many ticks with a clear lane, a walker stops claiming one. It keeps its rank for a while.
const RELEASE_AFTER: u8 = 10;

/// The tick at which a queue began, and a random tie-break. The lower goes first.
pub(crate) type Rank = (u64, u64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Passage {
    pub rank: Rank,
    /// The tick at which it took that rank, and how many times the rank had been inherited.
    pub since: u64,
    pub handed: u8,
    /// Consecutive ticks with a clear lane, and consecutive ticks without moving although it has sent others aside.
    pub free: u8,
    pub still: u8,
    /// Ticks spent waiting for room near its goal. Stepping aside resets it to a small random value.
    pub waited: u8,
    /// How often it has failed to clear its lane, and the ticks until it tries again.
    pub failures: u8,
    pub pause: u8,
    pub aside: Option<StepAside>,
}

/// A move out of another walker's lane.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StepAside {
    /// In reverse order.
    pub points: Vec<Point>,
    /// The id and rank of the walker that it makes way for.
    pub whom: u64,
    pub rank: Rank,
    /// Whether that one must first back out, so that the two can change places.
    pub is_swap: bool,
    /// Consecutive ticks without moving or, once it is there, without the other moving.
    pub still: u8,
}

impl StepAside {
    pub fn has_ended_at(&self, position: Point) -> bool {
        matches!(self.points[..], [place] if (place - position).max_norm() < 1e-9)
    }
}

impl Passage {
    pub fn claims_a_lane(&self) -> bool {
        self.free < RELEASE_AFTER
    }
}

impl HashState for Passage {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { rank, since, handed, free, still, waited, failures, pause, aside } = self;
        hasher.add(((rank, since, handed), (free, still, waited, failures, pause)));
        hasher.add(aside.as_ref().map(|it| (&it.points[..], it.whom, it.rank, it.is_swap, it.still)));
    }
}
