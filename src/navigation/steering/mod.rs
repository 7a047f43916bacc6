//! One step among bodies: the corner rule's [`course`], local [`avoidance`] on the way there, and solid movement.

mod avoidance;
mod course;
mod flocking;
mod gathering;
mod neighbours;
mod obstacle_regions;
mod slide;
mod stance;
mod steer;
mod stride;
mod surroundings;
mod walker;

pub(super) use avoidance::{Aim, Trip};
pub(super) use course::{Course, has_open_line};
pub(super) use gathering::{arrived_over, is_by_gathering, nearer_place};
pub(super) use obstacle_regions::Avoid;
pub(crate) use slide::Collision;
pub(super) use stance::Encounter;
pub(crate) use stance::{Compass, Stance};
pub(super) use steer::{flee, steer};
pub(crate) use stride::{Status, Steering, Stride};
pub(crate) use surroundings::{Occupant, Surroundings};
pub(crate) use walker::Walker;
