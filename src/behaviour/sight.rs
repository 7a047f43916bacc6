//! Seeing: who is within range, in order of distance, unless hidden by a wall or camouflage.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wide::bytemuck::cast;
use wide::{f32x8, i32x8};

use super::filter::Selection;
use super::{Environment, Seen};
use crate::geometry::{Entry, Rect, Square, SquareGrid};
use crate::navigation::Occupant;
use crate::organism::{Layer, PackedBody, Snapshot};
use crate::random::StreamKey;

/// A ring with fewer finds than this needs no allocation.
const FEW: usize = 32;
/// The first ring's radius, in distances between neighbours.
const FIRST_RING: f64 = 1.05;

/// Whether `body` is near enough to be seen, for all its camouflage.
#[inline]
pub(super) fn is_in_range(body: PackedBody, distance_squared: f64, sight: f64) -> bool {
    let range = sight * f64::from(1.0 - body.concealment()) + body.radius();
    distance_squared <= range * range
}

type Find<'a> = &'a Entry<Occupant>;

/// The finds of a crowded ring. They are put in order only as far as they are wanted.
#[derive(Default)]
struct Crowd<'a> {
    /// By the bits of the squared distance, which sort as it does. Ties go by lottery, which favours no direction, species or age.
    ranked: BinaryHeap<Reverse<(u64, u64, usize)>>,
    finds: Vec<Find<'a>>,
}

impl<'a> Crowd<'a> {
    /// Takes in all that `ring` holds.
    #[cold]
    #[inline(never)]
    fn gather(&mut self, ring: &Ring<'_, 'a>, snapshot: &Snapshot, lottery: StreamKey) {
        let mut ranked = Vec::new();
        self.finds.clear();
        ring.scan(|find, distance_squared, is_wanted| {
            if is_wanted {
                let ticket = lottery.of(snapshot.body_of(find).id().get()).ticket();
                ranked.push(Reverse((distance_squared.to_bits(), ticket, self.finds.len())));
                self.finds.push(find);
            }
        });
        self.ranked = ranked.into();
    }

    #[cold]
    #[inline(never)]
    fn take_nearest(&mut self) -> Option<Find<'a>> {
        self.ranked.pop().map(|Reverse((.., at))| self.finds[at])
    }
}

/// Lists the first `count` of `distances` in `order`, furthest first, unless two are too close to call.
/// The rest must be negative.
///
/// Counting for each how many are further has no branch to mispredict, which beats a sort at this size.
#[inline]
fn rank(distances: &[f32; FEW], count: usize, order: &mut [u8; FEW]) -> bool {
    const LANES: usize = 8;
    let groups = &distances.as_chunks::<LANES>().0[..count.div_ceil(LANES)];
    let mut all_further = i32x8::ZERO;
    for (first, &own) in (0..).step_by(LANES).zip(groups) {
        let mut further = i32x8::ZERO;
        for group in groups {
            for &other in group {
                further -= cast::<_, i32x8>(f32x8::splat(other).simd_gt(f32x8::from_array(own)));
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

/// The ground between two distances from a watcher.
struct Ring<'r, 'a> {
    grids: &'r [&'a SquareGrid<Occupant>],
    wanted: &'a [bool],
    watcher: Find<'a>,
    /// The first ring, whose inner radius is 0, takes in its centre too.
    radii: [f64; 2],
    /// The last ring also takes in those whose edge alone is within sight.
    is_last: bool,
}

impl<'a> Ring<'_, 'a> {
    /// Visits the bodies near the ring, saying of each whether it is in the ring and wanted.
    #[inline(always)]
    fn scan(&self, mut visit: impl FnMut(Find<'a>, f64, bool)) {
        let Entry { square: Square { centre, .. }, tag: own } = *self.watcher;
        let [inner, outer] = self.radii;
        let (beyond, within) =
            (if inner > 0.0 { inner * inner } else { -1.0 }, if self.is_last { f64::INFINITY } else { outer * outer });
        for grid in self.grids {
            grid.in_ring(centre, self.radii, self.is_last, |entry| {
                let distance_squared = centre.distance_squared(entry.square.centre);
                let in_ring = (beyond < distance_squared) & (distance_squared <= within);
                let is_wanted = self.wanted[usize::from(entry.tag.group)];
                let is_another = (entry.tag.slot != own.slot) | (entry.tag.layer != own.layer);
                visit(entry, distance_squared, in_ring & is_wanted & is_another);
            });
        }
    }
}

/// Searches in rings that double, and hands out each ring's finds in order.
pub(super) struct Sightings<'a> {
    environment: &'a Environment<'a>,
    watcher: PackedBody<'a>,
    sight: f64,
    /// The first `grid_count` hold all that is wanted.
    grids: [&'a SquareGrid<Occupant>; 3],
    grid_count: usize,
    wanted: &'a [bool],
    /// The distance searched so far, and the next ring's outer edge, which is infinite if there is none.
    searched: f64,
    range: f64,
    /// The current ring's finds. Usually they are few, and the first `count` of `order` lists
    /// them, furthest first. Otherwise they are in `many`.
    few: [Option<Find<'a>>; FEW],
    order: [u8; FEW],
    count: usize,
    many: Option<Box<Crowd<'a>>>,
    /// Whether any terrain is close enough to hide something in the current ring.
    walls_near: bool,
}

impl<'a> Sightings<'a> {
    #[inline(always)]
    pub fn new(
        environment: &'a Environment<'a>,
        watcher: PackedBody<'a>,
        sight: f64,
        selection: Selection<'a>,
    ) -> Self {
        let (snapshot, Selection { layers, species: wanted }) = (environment.snapshot, selection);
        let by_layer = [snapshot.grid(Layer::Plants), snapshot.animals_among(wanted), snapshot.grid(Layer::Carcasses)];
        let (mut grids, mut grid_count, mut spacing) = (by_layer, 0, f64::INFINITY);
        for (grid, is_wanted) in by_layer.into_iter().zip(layers) {
            if is_wanted {
                (grids[grid_count], grid_count) = (grid, grid_count + 1);
                spacing = if grid.spacing() < spacing { grid.spacing() } else { spacing };
            }
        }
        Self {
            environment,
            watcher,
            sight,
            grids,
            grid_count,
            wanted,
            searched: 0.0,
            range: FIRST_RING * spacing,
            few: [None; FEW],
            order: [0; FEW],
            walls_near: false,
            count: 0,
            many: None,
        }
    }

    fn search_next_ring(&mut self) {
        let Self { environment, watcher, wanted, searched, range, .. } = *self;
        let (centre, is_last) = (watcher.position(), 2.0 * range >= self.sight);
        let radii = [searched, if is_last { self.sight } else { range }];
        let ring = Ring { grids: &self.grids[..self.grid_count], wanted, watcher: watcher.entry(), radii, is_last };
        (self.searched, self.range) = (range, if is_last { f64::INFINITY } else { 2.0 * range });
        // Every body is written and only the wanted are counted, which spares a branch that would often be mispredicted.
        let (mut count, mut distances) = (0, [-1.0; FEW]);
        let mut furthest: f64 = 0.0;
        ring.scan(|body, distance_squared, is_wanted| {
            (self.few[count % FEW], distances[count % FEW]) = (Some(body), distance_squared as f32);
            count += usize::from(is_wanted);
            furthest = if furthest > distance_squared { furthest } else { distance_squared };
        });
        if count == 0 {
            return;
        }
        distances[count % FEW] = -1.0;
        if count < FEW && rank(&distances, count, &mut self.order) {
            self.count = count;
        } else {
            self.many.get_or_insert_default().gather(&ring, environment.snapshot, environment.sights.of(watcher.id().get()));
        }
        self.walls_near = environment.terrain.may_hide(Rect::around(centre, furthest.sqrt()));
    }

    #[inline]
    fn take_nearest(&mut self) -> Option<Find<'a>> {
        let Some(last) = self.count.checked_sub(1) else { return self.many.as_mut()?.take_nearest() };
        self.count = last;
        self.few[usize::from(self.order[last % FEW]) % FEW]
    }

    #[inline]
    fn is_seen(&self, body: PackedBody, distance_squared: f64) -> bool {
        is_in_range(body, distance_squared, self.sight)
            && (!self.walls_near || self.environment.terrain.in_view(self.watcher.position(), body.position()))
    }
}

impl<'a> Iterator for Sightings<'a> {
    type Item = Seen<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Seen<'a>> {
        loop {
            while let Some(nearest) = self.take_nearest() {
                let body = self.environment.snapshot.body_of(nearest);
                let distance_squared = self.watcher.position().distance_squared(body.position());
                if self.is_seen(body, distance_squared) {
                    return Some(Seen { body, environment: self.environment, distance_squared });
                }
            }
            if self.range == f64::INFINITY {
                return None;
            }
            self.search_next_ring();
        }
    }
}
