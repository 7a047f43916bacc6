//! Coming into the world, whether placed or born, and finding room to.

mod founder;
mod free_space;
mod newcomer;
mod offspring;
mod placing;
mod reservations;

pub(super) use founder::{starting_radius, starting_square};
pub(super) use free_space::{FreeSpace, places_round};
pub(super) use newcomer::{Newcomer, deliver};
pub(super) use offspring::Parent;
pub(super) use placing::{counts_that_fit, scatter};
pub(super) use placing::{has_room, introduce, place, place_unseen, populate};
pub(super) use reservations::Reservations;
