use crate::Rect;

/// A hash from 0 to 1, for visual variety only.
pub(super) fn jitter(seed: u64, draw: u64) -> f64 {
    (xxhash_rust::xxh3::xxh3_64_with_seed(&seed.to_le_bytes(), draw) >> 11) as f64 / (1_u64 << 53) as f64
}

/// The squares of a grid of `side` that `area` touches, with a number to vary each by.
pub(super) fn tiles(area: Rect, side: f64) -> impl Iterator<Item = (Rect, u64)> {
    let span = move |from: f64, to: f64| (from / side) as u64..(to / side).ceil() as u64;
    span(area.min.y, area.max.y).flat_map(move |row| {
        span(area.min.x, area.max.x)
            .map(move |column| (Rect::new(column as f64 * side, row as f64 * side, side, side), row << 32 | column))
    })
}
