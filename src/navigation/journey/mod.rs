//! A walker's move from tick to tick: when the corner rule will do, and when the planner is asked.

mod advance;
mod changes;
mod gather;
mod lone_walk;
mod passage;
mod plant_memory;
mod plant_search;
mod progress;
mod slow_ground;
mod state;
mod stored;
mod travel;

pub(crate) use changes::GroundChange;
pub(crate) use lone_walk::{LoneWalk, LoneWalkStatus, LoneWalker};
pub(super) use passage::{Passage, Rank, StepAside};
pub(crate) use state::Journey;
pub(crate) use stored::StoredJourney;
