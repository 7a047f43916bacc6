//! Creating organisms, whether placed or born, and finding room for them.

mod founder;
mod free_space;
mod newcomer;
mod offspring;
mod placing;
mod reservations;

pub(super) use founder::{starting_body, starting_radius};
pub(super) use free_space::{FreeSpace, places_around};
pub(super) use newcomer::{Newcomer, add_newcomer};
pub(super) use offspring::Parent;
pub(super) use placing::{Group, counts_that_fit, next_placed, scatter};
pub(super) use placing::{introduce, place, place_without_refresh, populate};
pub(super) use reservations::Reservations;
