//! Random streams keyed by who draws, when and what for, so no draw depends on any other.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::geometry::{Point, Rect};

/// What a stream is for. The numbers are part of every history: add, never renumber.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Rocks = 1,
    Placement = 2,
    Behaviour = 3,
    Contest = 4,
    WalkerTieBreak = 5,
    RightOfWay = 6,
    Breeding = 7,
    Space = 8,
    Seeding = 9,
    Sight = 10,
    RouteTieBreak = 11,
    Genes = 12,
    World = 13,
    Sample = 14,
    Land = 15,
    Heading = 16,
    Brain = 17,
    LineName = 18,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StreamKey(u64);

impl StreamKey {
    /// For a query made outside any world, where there is no seed.
    pub const FIXED: Self = Self(0);

    pub fn new(seed: u64, tick: u64, purpose: Purpose) -> Self {
        Self(0).of(seed).of(tick).of(purpose as u64)
    }

    /// A child key, as for one organism. Parts are hashed in, since sums would collide.
    #[inline]
    pub fn of(self, part: u64) -> Self {
        // The SplitMix64 finaliser.
        let mut mixed = (self.0.rotate_left(23) ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }

    /// A child key for a place or a direction.
    pub fn at(self, point: Point) -> Self {
        // Adding zero turns -0 into 0.
        self.of((point.x + 0.0).to_bits()).of((point.y + 0.0).to_bits())
    }

    /// A random tie-break priority. Keys derived from one parent never share one.
    pub fn priority(self) -> u64 {
        self.0
    }

    pub fn is_heads(self) -> bool {
        self.fraction() < 0.5
    }

    /// One number from 0 up to 1, without making a stream.
    pub fn fraction(self) -> f64 {
        fraction_of(self.0)
    }

    pub fn stream(self) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(self.0))
    }
}

fn fraction_of(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1_u64 << 53) as f64
}

/// A stream that gives the same numbers on every platform.
#[derive(Clone, Debug)]
pub(crate) struct Random(Xoshiro256PlusPlus);

impl Random {
    #[cfg(test)]
    pub fn for_test(seed: u64) -> Self {
        StreamKey(seed).stream()
    }

    /// From 0 up to, but not including, 1.
    pub fn fraction(&mut self) -> f64 {
        fraction_of(self.0.next_u64())
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.fraction()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.fraction() * count as f64) as usize
    }

    pub fn point_in(&mut self, area: Rect) -> Point {
        Point::new(self.between(area.min.x, area.max.x), self.between(area.min.y, area.max.y))
    }

    pub fn direction(&mut self) -> Point {
        Point::from_angle(self.between(0.0, std::f64::consts::TAU))
    }

    /// Close to a standard normal, but never beyond ±3.
    pub fn bounded_normal(&mut self) -> f64 {
        2.0 * (self.fraction() + self.fraction() + self.fraction() - 1.5)
    }

    pub fn normal(&mut self) -> f64 {
        standard_normal(|| self.fraction())
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        shuffling_swaps(items.len(), || self.fraction()).for_each(|(one, other)| items.swap(one, other));
    }
}

/// By the Box–Muller transform. `fraction` draws a number from 0 up to 1.
pub(crate) fn standard_normal(mut fraction: impl FnMut() -> f64) -> f64 {
    (-2.0 * libm::log(1.0 - fraction())).sqrt() * Point::from_angle(std::f64::consts::TAU * fraction()).x
}

/// The pairs of indices to swap in a Fisher–Yates shuffle.
pub(crate) fn shuffling_swaps(
    length: usize,
    mut fraction: impl FnMut() -> f64,
) -> impl Iterator<Item = (usize, usize)> {
    (1..length).rev().map(move |last| (last, (fraction() * (last + 1) as f64) as usize))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn streams_are_pinned() {
        let mut random = StreamKey::new(7, 100, Purpose::Behaviour).of(42).stream();
        assert_eq!([random.below(1_000_000), random.below(1_000_000)], [255_528, 795_061]);
    }

    #[test]
    fn swapping_seed_tick_and_id_gives_another_stream() {
        let keys = (0..27_000).map(|n| StreamKey::new(n % 30, n / 30 % 30, Purpose::Behaviour).of(n / 900).priority());
        assert_eq!(keys.collect::<HashSet<_>>().len(), 27_000);
    }
}
