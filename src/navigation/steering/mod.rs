//! One step among bodies: the corner rule applied to them, solid movement, and keeping right.

mod gathering;
mod keep_right;
mod obstacle_regions;
mod slide;
mod stance;
mod steer;
mod stride;
mod surroundings;
mod walker;

pub(super) use gathering::{arrived_over, is_by_gathering};
pub(super) use keep_right::keep_right;
pub(super) use obstacle_regions::{Avoid, ObstacleRegions};
pub(crate) use slide::Collision;
pub(crate) use stance::{Compass, Stance};
pub(super) use steer::{flee, has_open_line, steer, step_towards, turns_back};
pub(crate) use stride::{Status, Stride};
pub(crate) use surroundings::{Occupant, Surroundings};
pub(crate) use walker::Walker;
