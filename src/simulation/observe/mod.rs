//! Watching a world: its events, counts and measures. Nothing here changes a history.

mod census;
mod event;
mod faults;
#[cfg(feature = "viewer")]
mod inspect;
mod journal;
mod measures;
#[cfg(feature = "_program")]
mod recorder;

pub use census::{Cause, Census};
pub use event::Event;
#[cfg(feature = "cli")]
pub(crate) use faults::{FAULTS_KEPT, fault_identity};
#[cfg(feature = "viewer")]
pub(crate) use inspect::{Explanation, Inspection};
pub(super) use journal::{Journal, Log};
pub(super) use measures::measure_organisms;
#[cfg(feature = "_program")]
pub(crate) use recorder::{Populations, Recorder, Retention, Sample};
