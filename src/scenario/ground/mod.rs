//! From a scenario's `ground` to its types and its cells.

mod drawn;
mod laid;
mod painted;
mod spec;
mod types;
mod written;

pub(crate) use laid::LaidGround;
pub(super) use laid::{lay, patch};
pub(crate) use spec::{GroundSpec, PatchSpec};
pub(super) use types::{by_ground, types};
