//! Watching a world: its events, counts and measures. Nothing here changes a history.

mod census;
mod event;
mod faults;
mod histogram;
mod inspect;
mod journal;
mod measures;
mod recorder;
mod sample;

pub use census::{Cause, Census};
pub use event::Event;
pub(crate) use faults::FAULTS_KEPT;
pub(crate) use inspect::{Explanation, Inspection, Rehearsal};
pub(super) use journal::{Journal, Log};
pub(super) use measures::measure;
pub(crate) use {
    faults::fault_identity,
    histogram::Histogram,
    recorder::{Recorder, Retention},
    sample::{Measured, Populations, Sample},
};
