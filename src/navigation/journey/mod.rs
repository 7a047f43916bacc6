//! A walker's move from tick to tick: when the corner rule will do, and when the planner is asked.

mod advance;
mod changes;
mod hedges;
mod lone_walk;
mod plant_traps;
mod progress;
mod slow_ground;
mod state;
mod stored;
mod travel;
mod turn;

pub(crate) use lone_walk::{LoneWalk, LoneWalkStatus, LoneWalker};
pub(crate) use state::Journey;
pub(crate) use stored::StoredJourney;
pub(super) use turn::{Aside, Rank, Turn};
