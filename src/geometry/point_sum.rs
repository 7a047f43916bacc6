use wide::bytemuck::cast;
use wide::{f64x2, i64x2};

use super::Point;
use super::lanes::splat2;

/// A sum of points that is the same in any order. Each is rounded to fixed point, with 50 bits for the largest.
#[derive(Clone, Copy)]
pub(crate) struct PointSum {
    /// Adding this to a coordinate leaves its fixed-point value in the low bits of the mantissa.
    rounder: f64x2,
    /// The fixed-point sum. It may overflow, and the floating-point sum `rough` tells how many times.
    exact: i64x2,
    rough: f64x2,
}

impl PointSum {
    /// For coordinates of up to this size, which must be above 0.
    #[inline]
    pub fn up_to(bound: f64) -> Self {
        let power_of_two = f64::from_bits(bound.to_bits() & f64::INFINITY.to_bits());
        Self { rounder: splat2(12.0 * power_of_two), exact: i64x2::ZERO, rough: f64x2::ZERO }
    }

    #[inline(always)]
    pub fn add(&mut self, point: Point) {
        self.exact += cast::<_, i64x2>(point.lanes() + self.rounder);
        self.rough += point.lanes();
    }

    /// `count` is how many were added.
    #[inline]
    pub fn total(self, count: usize) -> Point {
        const LAP: f64 = (1_u128 << 64) as f64;
        let rounder = self.rounder.to_array()[0];
        let unit = rounder / 1.5 * f64::EPSILON;
        let total = |axis: usize| {
            let low =
                self.exact.to_array()[axis].wrapping_sub((rounder.to_bits() as i64).wrapping_mul(count as i64)) as f64;
            let laps = (self.rough.to_array()[axis] / unit - low) / LAP;
            (low + if laps.abs() < 0.5 { 0.0 } else { laps.round() * LAP }) * unit
        };
        Point::new(total(0), total(1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sum(bound: f64, terms: impl Iterator<Item = f64>) -> Point {
        let mut sum = PointSum::up_to(bound);
        let count = terms.map(|term| sum.add(Point::new(term, -term))).count();
        sum.total(count)
    }

    #[test]
    fn it_is_the_same_in_any_order_and_keeps_small_terms_beside_large_ones() {
        let terms = [99.9, 0.1, -1e-9, 1.0 / 3.0, -99.9, -0.1, 4e-9, -1.0 / 3.0];
        let total = |first: usize| sum(100.0, terms.into_iter().cycle().skip(first).take(terms.len()));
        assert!((1..terms.len()).all(|first| total(first) == total(0)));
        assert!(total(0).is_within(1e-12, Point::new(3e-9, -3e-9)), "{:?}", total(0));
    }

    #[test]
    fn a_sum_too_large_for_one_word_is_right() {
        assert_eq!(sum(127.0, std::iter::repeat_n(127.0, 100_000)), Point::new(12_700_000.0, -12_700_000.0));
    }
}
