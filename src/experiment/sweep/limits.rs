//! How much a sweep may ask for.

pub(crate) const MAX_RUNS: usize = 1_000_000;
/// The most samples in one run's time series.
pub(super) const MAX_SAMPLES: u64 = 100_000;
