//! From a scenario's `ground` to its types and its cells.

mod cells;
mod image;
mod rows;
mod spec;
mod types;

pub(crate) use cells::BuiltGround;
pub(super) use cells::{build, patch};
pub(crate) use spec::{GroundSpec, PatchSpec};
pub(super) use types::{by_ground, types};
