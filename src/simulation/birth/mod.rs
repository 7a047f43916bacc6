//! Coming into the world, whether placed or born, and finding room to.

mod adult;
mod founders;
mod free_space;
mod newcomer;
mod offspring;
mod reservations;

pub(super) use founders::{introduce, place, populate};
pub(super) use free_space::{FreeSpace, places_round};
pub(super) use newcomer::{Newcomer, deliver};
pub(super) use offspring::Parent;
pub(super) use reservations::Reservations;
