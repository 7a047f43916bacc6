pub(crate) const MAX_RUNS: usize = 1_000_000;
pub(super) const MAX_SAMPLES: u64 = 100_000;
