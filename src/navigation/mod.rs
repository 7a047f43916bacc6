//! Getting a square from here to there. This module knows rectangles, not animals.
//!
//! The two algorithms are [`corner_rule`] and [`dijkstra`]; [`journey`] decides when each is used.

mod corner_graph;
mod corner_rule;
mod dijkstra;
mod escape;
mod free_point;
mod ground;
mod journey;
mod manners;
mod planner;
mod progress;
mod recent;
mod slide;
mod stance;
mod standalone;
mod steering;
mod stride;
mod surroundings;
mod terrain;
#[cfg(test)]
mod tests;
mod trails;
mod visibility;
mod walk;
mod walker;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use corner_rule::RuleStep;
pub(crate) use ground::{Ground, Occupant};
pub(crate) use journey::{Journey, StoredJourney};
pub(crate) use manners::Nudge;
pub(crate) use slide::Bump;
pub(crate) use stance::{Compass, Stance};
pub(crate) use stride::{Aim, Status, Stride};
pub use terrain::Terrain;
pub(crate) use terrain::{LONGEST_SIDE, SMALLEST_RADIUS};
pub use trails::Trails;
pub(crate) use walk::{Walk, WalkStatus};
pub(crate) use walker::Walker;

/// How an animal finds its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Navigation {
    /// The corner rule, with the planner's next bend as its target where it would fail.
    #[default]
    Auto,
    /// The corner rule alone. It may get stuck.
    Corners,
    /// The planner's way through terrain; the rule steers round bodies.
    Shortest,
    /// No avoidance, for comparison.
    Straight,
}

impl Navigation {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Corners, Self::Shortest, Self::Straight];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Corners => "corners",
            Self::Shortest => "shortest",
            Self::Straight => "straight",
        }
    }

    fn plans(self) -> bool {
        matches!(self, Self::Auto | Self::Shortest)
    }
}
