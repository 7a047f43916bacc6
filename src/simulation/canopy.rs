//! The shade of thousands of plants, summed a group at a time, as in the method of Barnes and Hut.
//!
//! Groups are the cells of a fixed quadtree, and only one that is wholly in range is taken as one. So a plant that is
//! out of range has no effect on the sum, not even on its rounding.

use std::ops::Range;

use wide::f64x2;

use crate::geometry::{Point, Rect, splat2};

/// The largest relative error allowed when a group is approximated.
const TOLERANCE: f64 = 1e-3;
/// The leaf size.
const FEW: usize = 32;
/// The side of the finest cells, of which 2³² span the largest world.
const FINEST: f64 = 1.0 / 4096.0;
/// Adding this and taking it away again rounds to a whole number.
const ROUNDER: f64 = (3_u64 << 51) as f64;

#[derive(Clone, Copy)]
pub(super) struct Crown {
    pub centre: Point,
    /// Its shade at distance 0, which is positive. Shade is summed in whole numbers, so the unit must be small.
    pub size: f64,
}

pub(super) struct Canopy {
    /// The x, y and size of two plants at a time, for the groups that are not divided.
    pairs: Vec<[f64x2; 3]>,
    /// In depth-first order: each is followed by its two halves, unless it is too small to divide.
    groups: Vec<Group>,
}

struct Group {
    count: usize,
    /// Empty if it is divided.
    pairs: Range<usize>,
    /// The index of the first group after this one's subtree.
    next: usize,
    /// The smallest cell that holds it.
    cell: Rect,
    size: f64,
    /// The mean of the centres, weighted by size, and how far the furthest is from that.
    centre: Point,
    radius: f64,
    /// The weighted means of x², xy and y², measured from the centre.
    spread: [f64; 3],
}

/// The bits of its column and row among the finest cells, interleaved.
fn morton_code(point: Point) -> u64 {
    let spaced = |along: f64| {
        let masks = [0x0000_ffff_0000_ffff, 0x00ff_00ff_00ff_00ff, 0x0f0f_0f0f_0f0f_0f0f, u64::MAX / 5, u64::MAX / 3];
        let steps = [16, 8, 4, 2, 1].into_iter().zip(masks);
        steps.fold(u64::from((along / FINEST) as u32), |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spaced(point.x) | spaced(point.y) << 1
}

impl Canopy {
    /// `crowns` must not be empty.
    pub fn new(crowns: impl Iterator<Item = Crown>) -> Self {
        let mut sorted = Vec::from_iter(crowns.map(|crown| (morton_code(crown.centre), crown)));
        sorted.sort_unstable_by_key(|&(code, it)| (code, [it.centre.x, it.centre.y, it.size].map(f64::to_bits)));
        let (codes, crowns): (Vec<_>, Vec<_>) = sorted.into_iter().unzip();
        let mut canopy = Self { pairs: Vec::new(), groups: Vec::new() };
        canopy.add_group(&codes, &crowns);
        canopy
    }

    /// They are in Morton order, so those in one cell are together.
    fn add_group(&mut self, codes: &[u64], crowns: &[Crown]) {
        let (at, differing_bits) = (self.groups.len(), u64::BITS - (codes[0] ^ codes[codes.len() - 1]).leading_zeros());
        self.groups.push(Group::of(crowns, differing_bits));
        if codes.len() > FEW && differing_bits > 0 {
            let middle = codes.partition_point(|code| code >> (differing_bits - 1) & 1 == 0);
            self.add_group(&codes[..middle], &crowns[..middle]);
            self.add_group(&codes[middle..], &crowns[middle..]);
        } else {
            let (first, never_in_range) = (self.pairs.len(), Crown { centre: Point::new(1e99, 0.0), size: 0.0 });
            self.pairs.extend(crowns.chunks(2).map(|pair| {
                let (one, other) = (pair[0], *pair.get(1).unwrap_or(&never_in_range));
                [[one.centre.x, other.centre.x], [one.centre.y, other.centre.y], [one.size, other.size]]
                    .map(f64x2::from_array)
            }));
            self.groups[at].pairs = first..self.pairs.len();
        }
        self.groups[at].next = self.groups.len();
    }

    /// How many plants are within `range` of `at`, and the sum of their shades, each rounded down.
    pub fn shade_on(&self, at: Point, range: f64) -> (usize, u64) {
        let (mut counts, mut shades, mut count, mut shade) = (f64x2::ZERO, f64x2::ZERO, 0, 0);
        let (at_x, at_y, squared, per_unit) = (splat2(at.x), splat2(at.y), splat2(range * range), splat2(1.0 / range));
        self.groups_near(at, range, |group, together| match together {
            // Rounding down takes half a unit from each on average.
            Some(sum) => (count, shade) = (count + group.count, shade + (sum - 0.5 * group.count as f64) as u64),
            None => {
                for &[x, y, size] in &self.pairs[group.pairs.clone()] {
                    let distance_squared = (x - at_x) * (x - at_x) + (y - at_y) * (y - at_y);
                    let own = size * (f64x2::ONE - distance_squared.sqrt() * per_unit) - f64x2::HALF;
                    let is_in_range = distance_squared.simd_lt(squared);
                    shades += ((own + splat2(ROUNDER)) - splat2(ROUNDER)) & is_in_range;
                    counts += f64x2::ONE & is_in_range;
                }
            }
        });
        (count + counts.reduce_add() as usize, shade + shades.reduce_add() as u64)
    }

    /// Visits groups that hold each plant within `range` of `at` once, with the shade of those that can be taken as one.
    #[inline(always)]
    fn groups_near(&self, at: Point, range: f64, mut visit: impl FnMut(&Group, Option<f64>)) {
        let mut place = 0;
        while let Some(group) = self.groups.get(place) {
            if at.distance_squared(group.cell.clamp(at)) < range * range {
                let together = group.shade_on(at, range);
                if together.is_none() && group.pairs.is_empty() {
                    place += 1;
                    continue;
                }
                visit(group, together);
            }
            place = group.next;
        }
    }
}

impl Group {
    /// The Morton codes of its `members` differ in only so many low bits.
    fn of(members: &[Crown], differing_bits: u32) -> Self {
        let first = members[0].centre;
        let [width, height] =
            [differing_bits.div_ceil(2), differing_bits / 2].map(|bits| (1_u64 << bits) as f64 * FINEST);
        let cell = Rect::new((first.x / width).floor() * width, (first.y / height).floor() * height, width, height);
        let size: f64 = members.iter().map(|crown| crown.size).sum();
        let centre = first + members.iter().fold(Point::ZERO, |sum, it| sum + (it.centre - first) * it.size) / size;
        let (mut radius, mut spread) = (0.0_f64, [0.0; 3]);
        for crown in members {
            let (way @ Point { x, y }, share) = (crown.centre - centre, crown.size / size);
            radius = radius.max(way.length());
            spread = [spread[0] + share * x * x, spread[1] + share * x * y, spread[2] + share * y * y];
        }
        Self { count: members.len(), pairs: 0..0, next: 0, cell, size, centre, radius, spread }
    }

    /// From the mean distance to its plants, by Taylor's series to the second order. `None` unless it is wholly in
    /// range, and the rest of that series is within the tolerance.
    #[inline]
    fn shade_on(&self, at: Point, range: f64) -> Option<f64> {
        let Rect { min, max } = self.cell;
        let furthest = Point::new((at.x - min.x).max(max.x - at.x), (at.y - min.y).max(max.y - at.y));
        if self.count <= FEW || furthest.dot(furthest) >= range * range {
            return None;
        }
        let (way @ Point { x, y }, [xx, xy, yy]) = (self.centre - at, self.spread);
        let (distance, sideways) = (way.length(), xx * y * y - 2.0 * xy * x * y + yy * x * x);
        // The series fails from close by, but a small enough group is as good as a point.
        if self.radius <= TOLERANCE * (range - distance - self.radius) && distance <= 2.0 * self.radius {
            return Some(self.size * (1.0 - distance / range));
        }
        let (gap, nearness) =
            (distance - self.radius, range - distance - sideways / (2.0 * distance * distance * distance));
        // The third derivative of a distance d is at most 2 / (√3 d²), of which the series takes a sixth.
        let is_close = 0.2 * self.radius * (xx + yy) <= TOLERANCE * nearness * gap * gap;
        (gap > 0.0 && is_close).then(|| self.size * nearness / range)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn sixteen_times_the_plants_in_range_are_at_most_five_times_the_work() {
        for side in [1200.0, 300.0, 0.0] {
            let (mut random, area) = (Random::for_test(1), Rect::new(7.0, 7.0, side, side));
            let [few, many] = [10_000, 160_000].map(|count| {
                let canopy = Canopy::new((0..count).map(|_| Crown { centre: random.point_in(area), size: 1.0 }));
                let (middle, mut work) = ((area.min + area.max) / 2.0, 0);
                canopy.groups_near(middle, 500.0, |group, together| work += together.map_or(group.count, |_| 1));
                work
            });
            assert!(many < 5 * few, "{side}: {few} and {many}");
        }
    }
}
