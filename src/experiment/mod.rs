//! Sweeps and tournaments: many runs, and the tables and plots made from them.

mod outcome;
pub(crate) mod plot;
mod spreadsheet;
mod statistics;
pub(crate) mod sweep;
#[cfg(feature = "luau")]
pub(crate) mod tournament;

pub(crate) use outcome::RunOutcome;
pub(crate) use spreadsheet::{Dialect, Spreadsheet, rounded};
pub(crate) use statistics::Spread;
