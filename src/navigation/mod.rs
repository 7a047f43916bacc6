//! Pathfinding and steering for square bodies. This module knows rectangles, not animals.
//!
//! The two algorithms are [`corner_rule`] and [`dijkstra`], which serves [`trails`], the [`planner`] and the
//! [`quickest`] path over slow ground. [`terrain`] holds the static obstacles, [`steering`] makes one step among
//! bodies, and a [`journey`] decides from tick to tick when each is used. [`traffic`] clears jams.

mod corner_rule;
mod dijkstra;
mod journey;
mod lru_cache;
mod mode;
mod movement;
mod planner;
mod quickest;
mod steering;
mod terrain;
#[cfg(test)]
mod tests;
mod trace;
mod traffic;
mod trails;

pub(crate) use corner_rule::RuleStep;
pub(crate) use journey::{GroundChange, Journey, LoneWalk, LoneWalkStatus, LoneWalker, StoredJourney};
pub(crate) use mode::Navigation;
pub(crate) use movement::{Move, Quarry};
pub(crate) use steering::{Collision, Compass, Occupant, Stance, Status, Steering, Stride, Surroundings, Walker};
pub use terrain::Terrain;
pub use terrain::route::Route;
pub(crate) use terrain::route::Traveller;
pub(crate) use terrain::{MAX_SIDE, MIN_RADIUS, NO_WALLS};
pub(crate) use trace::{Offer, SearchTrace};
pub(crate) use traffic::{CrowdAccess, CrowdAgent, Decision, StepOverride, resolve_jams};
pub use trails::Trails;
