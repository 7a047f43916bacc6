//! Charts, sweeps and tournaments: what is measured in runs, and the tables and plots made from it.

mod measure_names;
#[cfg(feature = "cli")]
mod outcome;
pub(crate) mod plot;
mod spreadsheet;
mod statistics;
#[cfg(feature = "cli")]
pub(crate) mod sweep;
#[cfg(all(feature = "cli", feature = "luau"))]
pub(crate) mod tournament;

pub(crate) use measure_names::MeasureNames;
pub(crate) use spreadsheet::{Dialect, Spreadsheet};
pub(crate) use statistics::Spread;
#[cfg(feature = "cli")]
pub(crate) use {outcome::RunOutcome, spreadsheet::rounded};
