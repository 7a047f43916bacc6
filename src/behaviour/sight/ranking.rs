//! Sorting a ring's candidates by distance.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wide::bytemuck::cast;
use wide::{f32x8, i32x8};

use super::rings::{Candidate, Rings};
use crate::geometry::splat8;
use crate::organism::Snapshot;
use crate::random::StreamKey;

/// Fewer candidates than this need no allocation.
pub(super) const FEW: usize = 32;

/// Writes the indices of the first `count` of `distances` to `order`, furthest first. Returns false on a tie. The other
/// distances must be negative.
///
/// A rank sort has no branches, so it beats a comparison sort at this size.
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

/// A crowded ring's candidates, sorted lazily.
#[derive(Default)]
pub(super) struct CandidateHeap<'a> {
    /// Keyed by the squared distance's bits, then by a random tie-break that favours no direction, species or age.
    ranked: BinaryHeap<Reverse<(u64, u64, usize)>>,
    candidates: Vec<Candidate<'a>>,
}

impl<'a> CandidateHeap<'a> {
    #[cold]
    #[inline(never)]
    pub fn gather(&mut self, rings: &Rings<'a>, snapshot: &Snapshot, tie_break: StreamKey) {
        let mut ranked = Vec::new();
        self.candidates.clear();
        rings.scan(|candidate, offset, is_wanted| {
            if is_wanted {
                let priority = tie_break.of(snapshot.body_of(candidate).id().get()).priority();
                ranked.push(Reverse((offset.dot(offset).to_bits(), priority, self.candidates.len())));
                self.candidates.push(candidate);
            }
        });
        self.ranked = ranked.into();
    }

    #[cold]
    #[inline(never)]
    pub fn take_nearest(&mut self) -> Option<Candidate<'a>> {
        self.ranked.pop().map(|Reverse((.., at))| self.candidates[at])
    }
}
