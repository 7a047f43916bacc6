//! Putting a ring's finds in order of distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wide::bytemuck::cast;
use wide::{f32x8, i32x8};

use super::rings::{Find, Rings};
use crate::geometry::splat8;
use crate::organism::Snapshot;
use crate::random::StreamKey;

/// A ring with fewer finds than this needs no allocation.
pub(super) const FEW: usize = 32;

/// Lists the first `count` of `distances` in `order`, furthest first, unless two are too close to call.
/// The rest must be negative.
///
/// Counting for each how many are further has no branch to mispredict, which beats a sort at this size.
#[inline]
pub(super) fn rank(distances: &[f32; FEW], count: usize, order: &mut [u8; FEW]) -> bool {
    const LANES: usize = 8;
    let groups = &distances.as_chunks::<LANES>().0[..count.div_ceil(LANES)];
    let mut all_further = i32x8::ZERO;
    for (first, &own) in (0..).step_by(LANES).zip(groups) {
        let mut further = i32x8::ZERO;
        for group in groups {
            for &other in group {
                further -= cast::<_, i32x8>(splat8(other).simd_gt(f32x8::from_array(own)));
            }
        }
        for (lane, place) in further.to_array().into_iter().enumerate() {
            order[place as usize % FEW] = (first + lane) as u8;
        }
        all_further += further;
    }
    let spare_lanes = groups.len() * LANES - count;
    all_further.reduce_add() as usize == count * (count - 1) / 2 + spare_lanes * count
}

/// The finds of a crowded ring. They are put in order only as far as they are wanted.
#[derive(Default)]
pub(super) struct Crowd<'a> {
    /// By the bits of the squared distance, which sort as it does. Ties go by lottery, which favours no direction, species or age.
    ranked: BinaryHeap<Reverse<(u64, u64, usize)>>,
    finds: Vec<Find<'a>>,
}

impl<'a> Crowd<'a> {
    /// Takes in all that the present ring holds.
    #[cold]
    #[inline(never)]
    pub fn gather(&mut self, rings: &Rings<'a>, snapshot: &Snapshot, tie_break: StreamKey) {
        let mut ranked = Vec::new();
        self.finds.clear();
        rings.scan(|find, distance_squared, is_wanted| {
            if is_wanted {
                let priority = tie_break.of(snapshot.body_of(find).id().get()).priority();
                ranked.push(Reverse((distance_squared.to_bits(), priority, self.finds.len())));
                self.finds.push(find);
            }
        });
        self.ranked = ranked.into();
    }

    #[cold]
    #[inline(never)]
    pub fn take_nearest(&mut self) -> Option<Find<'a>> {
        self.ranked.pop().map(|Reverse((.., at))| self.finds[at])
    }
}
