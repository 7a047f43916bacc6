//! The living world. [`schedule`] lists what a tick does, and [`Simulation`] is the public face of it all.

mod api;
mod birth;
mod edit;
mod entities;
mod land;
mod observe;
mod origin;
mod parallel;
mod persist;
mod schedule;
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
pub use observe::{Cause, Census, Event, Organism};
pub(crate) use observe::{Explanation, FAULTS_KEPT, Inspection, Recorder, Retention, Sample, Vitals, fault_identity};
pub(crate) use origin::Origin;
pub(crate) use parallel::thread_pool;
pub(crate) use persist::is_save;
pub(crate) use timing::PHASES;
