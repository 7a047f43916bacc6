//! Watching a world: its events, counts and measures. Nothing here changes a history.

mod census;
mod event;
mod evolution;
mod faults;
mod journal;
mod measures;
mod sample;

pub use census::{Cause, Census};
pub use event::Event;
pub(crate) use evolution::{Ancestor, Line, LineId, Lines, REVIEW_INTERVAL};
pub(super) use evolution::{Birth, Evolution, StoredEvolution};
pub(super) use faults::has_line;
pub(crate) use faults::{FAULTS_KEPT, fault_identity};
pub(super) use journal::{Journal, Log};
pub(super) use measures::measure;
pub(crate) use sample::{MeasureValues, Sample};
pub(super) use sample::{SpeciesNames, names_of};
