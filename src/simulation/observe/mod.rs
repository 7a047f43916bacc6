//! Watching a world: its events, counts and organisms. Nothing here changes a history.

mod census;
mod event;
mod faults;
mod inspect;
mod journal;
mod organism;
mod recorder;

pub use census::{Cause, Census};
pub use event::Event;
pub(crate) use faults::{FAULTS_KEPT, fault_identity};
pub(crate) use inspect::{Explanation, Inspection};
pub(super) use journal::Journal;
pub use organism::Organism;
pub(crate) use organism::Vitals;
pub(super) use organism::{organism_at, organisms_in};
pub(crate) use recorder::{Populations, Recorder, Retention, Sample};
