//! Charts, sweeps and tournaments: what is measured in runs, and the tables and plots made from it.

mod measure_names;
mod outcome;
pub(crate) mod plot;
mod points;
mod spreadsheet;
mod statistics;
#[cfg(feature = "cli")]
pub(crate) mod sweep;
#[cfg(feature = "cli")]
pub(crate) mod tournament;
mod trial;

pub(crate) use measure_names::MeasureNames;
pub(crate) use outcome::RunOutcome;
pub(crate) use spreadsheet::{Dialect, Spreadsheet, rounded};
pub(crate) use statistics::Spread;
pub(crate) use trial::{open_to_watch, redeclared};
