//! The running world. [`schedule`] lists what a tick does, and [`Simulation`] is the public interface.

mod api;
mod birth;
mod canopy;
mod control;
mod creatures;
mod document;
mod edit;
mod entities;
mod inspect;
mod land;
mod links;
mod moved_bodies;
mod observe;
mod origin;
mod parallel;
mod persist;
mod prompt;
mod roster;
mod schedule;
mod setup;
mod step;
mod sunlight;
mod systems;
#[cfg(test)]
mod tests;
mod timing;
mod tooling;
mod world;
mod world_script;

pub use api::Simulation;
pub(crate) use document::{Document, Start};
pub use edit::Edit;
pub(crate) use edit::{Paint, can_be_set_live};
pub(crate) use inspect::{AnimalInspection, Inspection};
pub(crate) use observe::{Ancestor, Line, LineId, Lines, REVIEW_INTERVAL};
pub use observe::{Cause, Census, Event};
pub(crate) use observe::{FAULTS_KEPT, Sample, fault_identity};
pub(crate) use origin::Origin;
pub(crate) use persist::{Attachments, is_save};
pub(crate) use prompt::Evaluation;
pub(crate) use timing::PHASES;
