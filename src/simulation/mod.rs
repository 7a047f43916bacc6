//! The living world. [`schedule`] lists what a tick does, and [`Simulation`] is the public face of it all.

mod api;
mod birth;
mod compile;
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
pub use edit::Edit;
#[cfg(feature = "viewer")]
pub(crate) use edit::can_be_set_live;
pub use observe::{Cause, Census, Event};
#[cfg(feature = "viewer")]
pub(crate) use observe::{Explanation, Inspection};
#[cfg(feature = "cli")]
pub(crate) use observe::{FAULTS_KEPT, fault_identity};
#[cfg(feature = "_program")]
pub(crate) use observe::{Histogram, Recorder, Retention, Sample};
#[cfg(feature = "_program")]
pub(crate) use origin::Origin;
#[cfg(feature = "_program")]
pub(crate) use parallel::thread_pool;
#[cfg(feature = "_program")]
pub(crate) use persist::is_save;
#[cfg(feature = "_program")]
pub(crate) use timing::PHASES;
