//! What walkers know of each other's intentions.

use crate::geometry::Point;
use crate::hash::{HashState, StateHasher};

/// The cosines of 67.5 degrees, which takes in the next point of the compass, and of 120 degrees.
const SAME_WAY: f64 = 0.383;
const ONCOMING: f64 = -0.5;

/// What a body was doing on the last tick, which decides how others treat it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// One of eight directions, small enough to store in the grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// Another walker's direction, relative to one's own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Encounter {
    SameWay,
    Crossing,
    Oncoming,
}

impl Stance {
    /// `None` unless it is moving. `way` is the walker's own direction, as a unit vector.
    #[inline]
    pub(in crate::navigation) fn encounter(self, way: Point) -> Option<Encounter> {
        let Self::Moving(its) = self else { return None };
        Some(match its.direction().dot(way) {
            SAME_WAY.. => Encounter::SameWay,
            ..=ONCOMING => Encounter::Oncoming,
            _ => Encounter::Crossing,
        })
    }

    pub fn bound_for(way: Point) -> Self {
        if way == Point::ZERO { Self::Idle } else { Self::Moving(Compass::of(way)) }
    }
}

impl Compass {
    /// Clockwise from east.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];

    #[inline]
    pub(super) fn of(way: Point) -> Self {
        use Compass::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
        const ROSE: [[Compass; 3]; 3] =
            [[NorthWest, North, NorthEast], [West, East, East], [SouthWest, South, SouthEast]];
        // tan(22.5°).
        let min = 0.414 * way.max_norm();
        let index = |along: f64| 1 + usize::from(along > min) - usize::from(along < -min);
        ROSE[index(way.y)][index(way.x)]
    }

    /// A unit vector.
    #[inline]
    pub(super) fn direction(self) -> Point {
        const D: f64 = std::f64::consts::FRAC_1_SQRT_2;
        const X: [f64; 8] = [1.0, D, 0.0, -D, -1.0, -D, 0.0, D];
        Point::new(X[self as usize], X[(self as usize + 6) % 8])
    }
}

impl HashState for Stance {
    fn hash_state(&self, hasher: &mut StateHasher) {
        match *self {
            Self::Fixed => hasher.add("fixed"),
            Self::Idle => hasher.add("idle"),
            Self::Moving(way) => hasher.add(("moving", way as u8)),
            Self::Arrived => hasher.add("arrived"),
            Self::Waiting => hasher.add("waiting"),
        }
    }
}
