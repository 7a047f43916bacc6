use wide::f64x2;

use super::Point;
use super::lanes::splat2;

/// Adding one of these and taking it away again rounds to a multiple of 2⁻⁸, 2⁻³⁸ or 2⁻⁶⁸.
const ROUNDERS: [f64; 3] = [1.5 * (1_u64 << 44) as f64, 1.5 * (1 << 14) as f64, 1.5 / (1 << 16) as f64];

/// A sum of points that is the same in any order, for up to 2²⁴ points with coordinates up to 2²⁰. Each is split into
/// parts that have so few digits that their sums are exact.
#[derive(Clone, Copy, Default)]
pub(crate) struct PointSum([f64x2; ROUNDERS.len()]);

impl PointSum {
    #[inline(always)]
    pub fn add(&mut self, point: Point) {
        let mut rest = point.lanes();
        for (sum, rounder) in self.0.iter_mut().zip(ROUNDERS) {
            let part = (rest + splat2(rounder)) - splat2(rounder);
            (*sum, rest) = (*sum + part, rest - part);
        }
    }

    pub fn total(self) -> Point {
        let [coarse, middle, fine] = self.0;
        (coarse + middle + fine).to_array().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_same_in_any_order_and_keeps_small_terms_beside_large_ones() {
        let terms = [999_999.9, 0.1, -1e-9, 1.0 / 3.0, -999_999.9, -0.1, 4e-9, -1.0 / 3.0];
        let total = |first: usize| {
            let mut sum = PointSum::default();
            terms.iter().cycle().skip(first).take(terms.len()).for_each(|&term| sum.add(Point::new(term, -term)));
            sum.total()
        };
        assert!((1..terms.len()).all(|first| total(first) == total(0)));
        assert!(total(0).is_within(1e-19, Point::new(3e-9, -3e-9)), "{:?}", total(0));
    }
}
