//! Watching a world: its events, counts and measures. Nothing here changes a history.

mod census;
mod event;
mod faults;
#[cfg(feature = "_program")]
mod histogram;
#[cfg(feature = "viewer")]
mod inspect;
mod journal;
mod measures;
#[cfg(feature = "_program")]
mod recorder;
#[cfg(feature = "_program")]
mod sample;

pub use census::{Cause, Census};
pub use event::Event;
#[cfg(feature = "cli")]
pub(crate) use faults::FAULTS_KEPT;
#[cfg(feature = "viewer")]
pub(crate) use inspect::{Explanation, Inspection, Rehearsal};
pub(super) use journal::{Journal, Log};
pub(super) use measures::measure;
#[cfg(feature = "_program")]
pub(crate) use {
    faults::fault_identity,
    histogram::Histogram,
    recorder::{Recorder, Retention},
    sample::{Measured, Populations, Sample},
};
