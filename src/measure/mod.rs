//! Measures: numbers that scripts record or count under names of their own.

mod initial;
mod key;
mod readings;
mod tallies;
mod total;

pub(crate) use initial::initial_value;
pub(crate) use key::{MeasureKey, ValueSource};
pub(crate) use readings::{Measures, Reading};
pub(crate) use tallies::Tallies;
pub(crate) use total::Total;
