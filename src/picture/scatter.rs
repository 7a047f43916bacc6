//! Variety for the eye.

/// A fixed number from 0 to 1 for each `seed` and `draw`. It varies looks, and is no part of a history.
pub(super) fn scatter(seed: u64, draw: u64) -> f64 {
    (xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), draw) >> 11) as f64 / (1_u64 << 53) as f64
}
