//! Charts, sweeps and tournaments: what is measured in runs, and the tables and plots made from it.

mod measure_names;
#[cfg(feature = "cli")]
mod outcome;
pub(crate) mod plot;
#[cfg(feature = "luau")]
mod points;
mod spreadsheet;
mod statistics;
#[cfg(feature = "cli")]
pub(crate) mod sweep;
#[cfg(all(feature = "cli", feature = "luau"))]
pub(crate) mod tournament;
mod trial;

pub(crate) use measure_names::MeasureNames;
pub(crate) use spreadsheet::{Dialect, Spreadsheet};
pub(crate) use statistics::Spread;
pub(crate) use trial::open_to_watch;
#[cfg(all(feature = "luau", feature = "viewer"))]
pub(crate) use trial::redeclared;
#[cfg(feature = "cli")]
pub(crate) use {outcome::RunOutcome, spreadsheet::rounded};
