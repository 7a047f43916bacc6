//! Measures: numbers that scripts record or count under names of their own.

mod key;
mod readings;
mod tallies;
mod total;
mod untaken;

pub(crate) use key::{MeasureKey, Source};
pub(crate) use readings::{Measures, Reading};
pub(crate) use tallies::Tallies;
pub(crate) use total::Total;
pub(crate) use untaken::untaken_value;
