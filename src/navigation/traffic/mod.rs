//! Right of passage: clearing jams by priority inheritance. `docs/crowds.md` explains it.
//!
//! Blocked walkers claim a short lane along their path, the longest waiting first. No one enters an earlier claim, and
//! whoever stands in one steps aside, with a claim of its own.

mod claims;
mod clearing;
mod congestion;
mod crowd;
mod lanes;
mod passing_place;
mod polyline;
mod queues;
mod solver;

pub(crate) use crowd::{CrowdAccess, CrowdAgent, Decision, StepOverride};
pub(crate) use lanes::resolve_jams;
