//! The world's own script: what it is, and what it may do. Luau is one user of this interface.

mod access;
mod ground;
mod interface;
mod realm;
mod spawn;

pub use access::WorldAccess;
pub use interface::{WorldResult, WorldScript};
pub(crate) use realm::Realm;
pub use spawn::Spawn;
