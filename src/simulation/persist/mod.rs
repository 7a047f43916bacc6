//! Keeping a world: saves, copies for rewinding, and the digest. [`registry`] lists the components for all three.

mod as_scenario;
mod digest;
mod history;
mod load;
pub(super) mod registry;
mod rows;
mod save;
mod version_1;
mod written_land;

pub(super) use as_scenario::{as_scenario, individual};
pub(super) use digest::digest;
pub(super) use load::from_bytes;
pub(crate) use load::is_save;
pub(super) use load::load;
pub(super) use save::write_save;
pub(crate) use version_1::Attachments;
pub(super) use version_1::Start as StoredStart;
pub(super) use written_land::with_land;
