//! A SIMD prefilter for grid searches, which tests eight bodies at once. The prefilter can give false positives, which
//! an exact test removes.

use wide::bytemuck::cast;
use wide::{f64x2, i16x8, i32x4, u16x8};

use super::cell_scale::rounded;
use super::lanes::splat4;
use super::wrapped_cells::Steps;

/// A point in fixed-point steps. Only the low bits are kept, so a far point may seem near, but never the reverse.
pub(super) type PackedPoint = [u16; 2];

/// How many points are tested at once.
pub(super) const BATCH: usize = 8;

pub(super) trait Prefilter {
    /// For each of four points, a lane that is all ones if it passes.
    fn lanes(&self, packed: u16x8) -> i32x4;

    /// A bit for each point that passes.
    #[inline(always)]
    fn bits(&self, packed: [PackedPoint; BATCH]) -> u32 {
        let [low, high]: [u16x8; 2] = cast(packed);
        self.lanes(low).to_bitmask() | self.lanes(high).to_bitmask() << 4
    }
}

#[inline(always)]
pub(super) fn pack([x, y]: Steps) -> PackedPoint {
    [x as u16, y as u16]
}

#[inline(always)]
fn splat_point(point: PackedPoint) -> u16x8 {
    cast(splat4(cast(point)))
}

/// Passes what is in a box, or on its edge.
pub(super) struct InBox {
    first: u16x8,
    size: u16x8,
}

impl InBox {
    #[inline(always)]
    pub fn new([first, last]: [Steps; 2]) -> Self {
        let side = |axis: usize| last[axis].wrapping_sub(first[axis]).min(u16::MAX.into());
        Self { first: splat_point(pack(first)), size: splat_point(pack([side(0), side(1)])) }
    }
}

impl Prefilter for InBox {
    #[inline(always)]
    fn lanes(&self, packed: u16x8) -> i32x4 {
        cast::<_, i32x4>((packed - self.first).saturating_sub(self.size)).simd_eq(i32x4::ZERO)
    }
}

/// Passes what is between two distances from a point, with a margin for rounding.
pub(super) struct InRing {
    centre: u16x8,
    /// Squares of distances.
    beyond: i32x4,
    within: i32x4,
    /// A mask for offsets. It is zero if the ring is too wide for 16 bits, and then every point passes.
    kept_bits: u16x8,
}

impl InRing {
    /// The radii are in steps, and neither is negative.
    #[inline(always)]
    pub fn new(centre: Steps, inner: f64, outer: f64) -> Self {
        // Rounding moves each of two points by up to half a step on each axis.
        const SLACK: f64 = 2.0;
        let (inner, outer) = (inner - SLACK, outer + SLACK);
        let [beyond, within] = rounded(f64x2::from_array([inner * inner.abs(), outer * outer]));
        let is_narrow = outer < f64::from(i16::MAX);
        let (beyond, within, kept_bits) = if is_narrow { (beyond as i32, within as i32, u16::MAX) } else { (-1, 1, 0) };
        Self {
            centre: splat_point(pack(centre)),
            beyond: splat4(beyond),
            within: splat4(within),
            kept_bits: splat_point([kept_bits, kept_bits]),
        }
    }
}

impl Prefilter for InRing {
    #[inline(always)]
    fn lanes(&self, packed: u16x8) -> i32x4 {
        let apart: i16x8 = cast((packed - self.centre) & self.kept_bits);
        let squares = apart.dot(apart);
        squares.simd_gt(self.beyond) & self.within.simd_gt(squares)
    }
}
