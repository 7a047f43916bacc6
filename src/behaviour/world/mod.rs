//! The world's own script: what it is, and what it may do. Luau is one user of this interface.

mod access;
mod agents;
mod cells;
mod context;
mod ground;
mod interface;
mod spawn;
mod tables;

pub use access::WorldAccess;
pub(crate) use context::WorldContext;
pub use interface::{WorldResult, WorldScript};
pub use spawn::Spawn;
