//! Seeing: who is within range, in order of distance, unless hidden by a wall or camouflage.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::filter::Selection;
use super::{Environment, Seen};
use crate::geometry::{Point, Rect, SquareGrid};
use crate::navigation::Occupant;
use crate::organism::{Layer, Locator, PackedBody, Snapshot};
use crate::random::StreamKey;

/// A ring with fewer finds than this needs no allocation.
const FEW: usize = 32;
/// The first ring's radius, in distances between neighbours.
const FIRST_RING: f64 = 0.75;

/// Whether `body` is near enough to be seen, for all its camouflage.
#[inline]
pub(super) fn is_in_range(body: PackedBody, distance_squared: f64, sight: f64) -> bool {
    let range = sight * f64::from(1.0 - body.concealment()) + body.radius();
    distance_squared <= range * range
}

/// The finds of a crowded ring. They are put in order only as far as they are wanted.
#[derive(Default)]
struct Crowd {
    /// By the bits of the squared distance, which sort as it does. Ties go by lottery, which favours no direction, species or age.
    ranked: BinaryHeap<Reverse<(u64, u64, u32)>>,
}

impl Crowd {
    /// Takes in all that `ring` holds, and gives the furthest.
    #[cold]
    #[inline(never)]
    fn gather(&mut self, ring: &Ring, snapshot: &Snapshot, lottery: StreamKey) -> Option<Locator> {
        let mut ranked = Vec::new();
        ring.scan(|body, distance_squared, is_wanted| {
            let ticket = || lottery.of(snapshot.locate(body).id().get()).ticket();
            ranked.extend(is_wanted.then(|| Reverse((distance_squared.to_bits(), ticket(), body.0))));
        });
        self.ranked = ranked.into();
        self.ranked.iter().min().map(|&Reverse((.., body))| Locator(body))
    }

    #[cold]
    #[inline(never)]
    fn take_nearest(&mut self) -> Option<Locator> {
        self.ranked.pop().map(|Reverse((.., body))| Locator(body))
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
    let mut taken: u32 = 0;
    for (index, &own) in distances[..count].iter().enumerate() {
        let further: u32 =
            groups.iter().map(|group| group.iter().map(|&other| u32::from(other > own)).sum::<u32>()).sum();
        order[further as usize % FEW] = index as u8;
        taken |= 1 << further;
    }
    taken == (1 << count) - 1
}

/// The ground between two distances from a watcher. `searched` and `outer` are their squares.
struct Ring<'a> {
    grids: [Option<&'a SquareGrid<Occupant>>; 3],
    wanted: &'a [bool],
    centre: Point,
    range: f64,
    searched: f64,
    outer: f64,
}

impl Ring<'_> {
    /// Visits the bodies near the ring, saying of each whether it is in the ring and wanted.
    #[inline(always)]
    fn scan(&self, mut visit: impl FnMut(Locator, f64, bool)) {
        for grid in self.grids.iter().flatten() {
            grid.near(Rect::around(self.centre, self.range), |entry| {
                let distance_squared = self.centre.distance_squared(entry.square.centre);
                let in_ring = (self.searched < distance_squared) & (distance_squared <= self.outer);
                let is_wanted = self.wanted[usize::from(entry.tag.group)];
                visit(entry.tag.into(), distance_squared, in_ring & is_wanted);
            });
        }
    }
}

/// Searches in rings that double, and hands out each ring's finds in order.
pub(super) struct Sightings<'a> {
    environment: &'a Environment<'a>,
    watcher: PackedBody<'a>,
    sight: f64,
    /// By layer, unless nothing in it is wanted.
    grids: [Option<&'a SquareGrid<Occupant>>; 3],
    wanted: &'a [bool],
    /// The square of the distance searched so far, and the next ring's outer edge, which is infinite if there is none.
    searched: f64,
    range: f64,
    /// The current ring's finds. Usually they are few, and the first `count` of `order` lists
    /// them, furthest first. Otherwise they are in `many`.
    few: [Locator; FEW],
    order: [u8; FEW],
    count: usize,
    many: Crowd,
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
        let [plants, animals, carcasses] = layers;
        let grids = [
            plants.then(|| snapshot.grid(Layer::Plants)),
            animals.then(|| snapshot.animals_among(wanted)),
            carcasses.then(|| snapshot.grid(Layer::Carcasses)),
        ];
        let spacings = grids.iter().flatten().map(|grid| grid.spacing());
        let range =
            FIRST_RING * spacings.fold(f64::INFINITY, |least, spacing| if spacing < least { spacing } else { least });
        Self {
            environment,
            watcher,
            sight,
            grids,
            wanted,
            searched: -1.0,
            range,
            few: [Locator::default(); FEW],
            order: [0; FEW],
            walls_near: false,
            count: 0,
            many: Crowd::default(),
        }
    }

    fn search_next_ring(&mut self) {
        // The last ring also takes in those whose edge alone is within sight.
        let is_last = 2.0 * self.range >= self.sight;
        let (range, outer) = if is_last {
            let reach = self.sight + self.grids.iter().flatten().map(|grid| grid.widest()).fold(0.0, f64::max);
            (self.sight, reach * reach)
        } else {
            (self.range, self.range * self.range)
        };
        let Self { environment, watcher, grids, wanted, searched, ref mut few, ref mut order, ref mut many, .. } =
            *self;
        let snapshot = environment.snapshot;
        let ring = Ring { grids, wanted, centre: watcher.position(), range, searched, outer };
        // Every body is written and only the wanted are counted, which spares a branch that would often be mispredicted.
        let (mut count, mut distances) = (0, [-1.0; FEW]);
        ring.scan(|body, distance_squared, is_wanted| {
            (few[count % FEW], distances[count % FEW]) = (body, distance_squared as f32);
            count += usize::from(is_wanted);
        });
        distances[count % FEW] = -1.0;
        let furthest = if count >= FEW || !rank(&distances, count, order) {
            count = 0;
            many.gather(&ring, snapshot, environment.sights.of(watcher.id().get()))
        } else {
            (count > 0).then(|| few[usize::from(order[0]) % FEW])
        };
        self.walls_near = furthest.is_some_and(|body| {
            environment
                .terrain
                .may_hide(Rect::around(ring.centre, ring.centre.distance(snapshot.locate(body).position())))
        });
        (self.count, self.searched, self.range) = (count, outer, if is_last { f64::INFINITY } else { 2.0 * range });
    }

    #[inline]
    fn take_nearest(&mut self) -> Option<Locator> {
        let Some(last) = self.count.checked_sub(1) else {
            return if self.many.ranked.is_empty() { None } else { self.many.take_nearest() };
        };
        self.count = last;
        Some(self.few[usize::from(self.order[last % FEW]) % FEW])
    }

    #[inline]
    fn is_seen(&self, body: PackedBody, distance_squared: f64) -> bool {
        !body.is(self.watcher)
            && is_in_range(body, distance_squared, self.sight)
            && (!self.walls_near || self.environment.terrain.in_view(self.watcher.position(), body.position()))
    }
}

impl<'a> Iterator for Sightings<'a> {
    type Item = Seen<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Seen<'a>> {
        loop {
            while let Some(nearest) = self.take_nearest() {
                let body = self.environment.snapshot.locate(nearest);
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
