//! Charts, sweeps and tournaments: what is measured in runs, and the tables and plots made from it.

mod csv_writer;
mod histogram;
mod measure_names;
mod outcome;
pub(crate) mod output_table;
pub(crate) mod plot;
mod recorder;
mod statistics;
mod summary;
#[cfg(feature = "cli")]
pub(crate) mod sweep;
#[cfg(not(target_family = "wasm"))]
mod threads;
pub(crate) mod tournament;
mod trial;

pub(crate) use csv_writer::{CsvWriter, Dialect, cell};
pub(crate) use histogram::Histogram;
pub(crate) use measure_names::MeasureNames;
pub(crate) use outcome::{RunOutcome, digest_text};
pub(crate) use recorder::{Recorder, Retention};
pub(crate) use statistics::Stats;
pub(crate) use summary::{animal_ticks, censuses_of_animals};
#[cfg(not(target_family = "wasm"))]
pub(crate) use threads::thread_pool;
pub(crate) use trial::{open_to_watch, redeclared, trial_of};

pub(crate) use crate::words::rounded;
