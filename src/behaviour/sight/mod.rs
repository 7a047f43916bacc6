//! Seeing: who is within range, in order of distance, unless hidden by a wall or camouflage.

mod ranking;
mod rings;
mod survey;

use std::hint::select_unpredictable;

use super::filter::Selection;
use super::{Environment, Seen};
use crate::geometry::{Rect, fast_max, fast_min};
use crate::organism::BodyRef;
use ranking::{CandidateHeap, FEW, rank};
pub(super) use rings::is_in_range;
use rings::{Candidate, Rings};
pub use survey::Survey;

/// The first of the [`Sightings`]. Usually there is no tie and no wall, so the rest need no sorting.
#[inline(always)]
pub(super) fn nearest<'a>(
    environment: &'a Environment<'a>,
    observer: BodyRef<'a>,
    sight: f64,
    selection: Selection<'a>,
) -> Option<Seen<'a>> {
    let mut rings = Rings::new(environment.snapshot, observer, sight, selection);
    let (mut nearest, mut min, mut second) = (observer.entry(), f64::INFINITY, f64::INFINITY);
    loop {
        if rings.are_done() {
            return None;
        }
        rings.scan(
            #[inline(always)]
            |candidate, offset, is_wanted| {
                let distance_squared = select_unpredictable(is_wanted, offset.dot(offset), f64::INFINITY);
                nearest = select_unpredictable(distance_squared < min, candidate, nearest);
                (min, second) = (fast_min(min, distance_squared), fast_min(second, fast_max(min, distance_squared)));
            },
        );
        if min < f64::INFINITY {
            break;
        }
        rings.widen();
    }
    let body = environment.snapshot.body_of(nearest);
    if min < second
        && is_in_range(body, min, sight)
        && environment.terrain.in_view(observer.position(), body.position())
    {
        return Some(Seen::new(body, observer.position(), environment));
    }
    first_in_order(environment, rings)
}

#[inline(never)]
fn first_in_order<'a>(environment: &'a Environment<'a>, rings: Rings<'a>) -> Option<Seen<'a>> {
    Sightings::in_rings(environment, rings).next()
}

/// Yields each ring's candidates in order, and searches the next ring only when they run out.
pub(super) struct Sightings<'a> {
    environment: &'a Environment<'a>,
    rings: Rings<'a>,
    /// The last ring's candidates. If they are few, the first `count` of `order` index them, furthest first. Otherwise
    /// they are in `many`.
    few: [Candidate<'a>; FEW],
    order: [u8; FEW],
    count: usize,
    many: Option<Box<CandidateHeap<'a>>>,
    /// Whether any terrain is close enough to hide one of them.
    walls_near: bool,
}

impl<'a> Sightings<'a> {
    #[inline(always)]
    pub fn new(environment: &'a Environment<'a>, observer: BodyRef<'a>, sight: f64, selection: Selection<'a>) -> Self {
        Self::in_rings(environment, Rings::new(environment.snapshot, observer, sight, selection))
    }

    #[inline(always)]
    fn in_rings(environment: &'a Environment<'a>, rings: Rings<'a>) -> Self {
        Self {
            environment,
            few: [rings.observer; FEW],
            rings,
            order: [0; FEW],
            count: 0,
            many: None,
            walls_near: false,
        }
    }

    fn search_next_ring(&mut self) {
        let (Environment { snapshot, terrain, sight_key, .. }, observer) = (self.environment, self.rings.observer);
        // Writing every body and counting only the wanted avoids a branch that is hard to predict.
        let (mut count, mut distances, mut furthest) = (0, const { [-1.0; FEW] }, 0.0);
        self.rings.scan(
            #[inline(always)]
            |candidate, offset, is_wanted| {
                let distance_squared = offset.dot(offset);
                (self.few[count % FEW], distances[count % FEW]) = (candidate, distance_squared as f32);
                count += usize::from(is_wanted);
                furthest = fast_max(furthest, distance_squared);
            },
        );
        if count > 0 {
            distances[count % FEW] = -1.0;
            if count < FEW && rank(&distances, count, &mut self.order) {
                self.count = count;
            } else {
                let tie_break = sight_key.of(snapshot.body_of(observer).id().get());
                self.many.get_or_insert_default().gather(&self.rings, snapshot, tie_break);
            }
            self.walls_near = terrain.may_hide(Rect::around(observer.square.centre, furthest.sqrt()));
        }
        self.rings.widen();
    }

    #[inline]
    fn take_nearest(&mut self) -> Option<Candidate<'a>> {
        let Some(last) = self.count.checked_sub(1) else { return self.many.as_mut()?.take_nearest() };
        self.count = last;
        Some(self.few[usize::from(self.order[last % FEW]) % FEW])
    }
}

impl<'a> Iterator for Sightings<'a> {
    type Item = Seen<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Seen<'a>> {
        let (environment, from) = (self.environment, self.rings.observer.square.centre);
        loop {
            while let Some(nearest) = self.take_nearest() {
                let body = environment.snapshot.body_of(nearest);
                let seen = Seen::new(body, from, environment);
                if is_in_range(body, seen.distance_squared, self.rings.sight)
                    && (!self.walls_near || environment.terrain.in_view(from, body.position()))
                {
                    return Some(seen);
                }
            }
            if self.rings.are_done() {
                return None;
            }
            self.search_next_ring();
        }
    }
}
