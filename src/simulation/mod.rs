//! The living world. [`schedule`] lists what a tick does, and [`Simulation`] is the public face of it all.

mod api;
mod birth;
mod canopy;
mod compile;
#[cfg(feature = "viewer")]
mod document;
mod edit;
mod entities;
#[cfg(feature = "_program")]
mod for_program;
mod land;
mod observe;
#[cfg(feature = "_program")]
mod origin;
mod parallel;
mod persist;
mod roster;
mod schedule;
mod scripted;
mod setup;
mod step;
mod sunlight;
mod systems;
#[cfg(test)]
mod tests;
mod timing;
mod world;

pub use api::Simulation;
#[cfg(feature = "viewer")]
pub(crate) use document::{Document, Start};
pub use edit::Edit;
#[cfg(feature = "viewer")]
pub(crate) use edit::{Paint, can_be_set_live};
#[cfg(feature = "cli")]
pub(crate) use observe::FAULTS_KEPT;
pub use observe::{Cause, Census, Event};
#[cfg(feature = "viewer")]
pub(crate) use observe::{Explanation, Inspection, Rehearsal};
#[cfg(feature = "_program")]
pub(crate) use observe::{Histogram, Recorder, Retention, Sample, fault_identity};
#[cfg(feature = "_program")]
pub(crate) use origin::Origin;
#[cfg(all(feature = "_program", not(target_family = "wasm")))]
pub(crate) use parallel::thread_pool;
#[cfg(feature = "_program")]
pub(crate) use persist::{Attachments, is_save};
#[cfg(feature = "_program")]
pub(crate) use timing::PHASES;
