//! Keeping a world: saves, copies for rewinding, and the digest. [`registry`] lists the components for all three.

#[cfg(feature = "viewer")]
mod as_scenario;
mod digest;
#[cfg(feature = "_program")]
mod history;
mod load;
pub(super) mod registry;
mod rows;
mod save;
mod version_1;
#[cfg(feature = "viewer")]
mod written_land;

#[cfg(feature = "viewer")]
pub(super) use as_scenario::as_scenario;
pub(super) use digest::digest;
#[cfg(test)]
pub(super) use load::from_bytes;
#[cfg(feature = "_program")]
pub(crate) use load::is_save;
pub(super) use load::load;
pub(super) use save::write_save;
pub(crate) use version_1::Attachments;
#[cfg(feature = "viewer")]
pub(super) use version_1::Start as StoredStart;
#[cfg(feature = "viewer")]
pub(super) use written_land::with_land;
