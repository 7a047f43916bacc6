//! What walkers know of each other's intentions.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;

/// What a body was doing on the last tick, which decides how others treat it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stance {
    /// It cannot move.
    #[default]
    Fixed,
    /// It has nowhere to go.
    Idle,
    /// It wants to go this way.
    Moving(Compass),
    /// It stands on its goal.
    Arrived,
    /// It stands as near its goal as those who came first allow.
    Waiting,
}

/// A rough direction, small enough to keep in the grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Compass {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Compass {
    #[inline]
    pub(super) fn of(way: Point) -> Self {
        use Compass::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        const ROSE: [[Compass; 3]; 3] =
            [[NorthWest, North, NorthEast], [West, East, East], [SouthWest, South, SouthEast]];
        // The tangent of a sixteenth of a turn.
        let least = 0.414 * way.max_norm();
        let index = |along: f64| 1 + usize::from(along > least) - usize::from(along < -least);
        ROSE[index(way.y)][index(way.x)]
    }

    /// Whether the two are at most an eighth of a turn apart.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        matches!((self as u8 + 8 - other as u8) % 8, 0 | 1 | 7)
    }
}
