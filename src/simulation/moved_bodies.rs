//! Where organisms are during a turn of the world's script, for those whose place in the snapshot is out of date.

use std::cell::{Cell, RefCell};

use hecs::Entity;
use rustc_hash::FxHashMap;

use crate::geometry::{Point, Rect, Square};
use crate::organism::Identity;

/// With smaller cells, a cell's index in the largest world would overflow.
const SMALLEST_CELL: f64 = 1.0 / 512.0;
/// In `latest`: its place in the snapshot still holds, or it has been removed.
const UNMOVED: u32 = 0;
const GONE: u32 = u32::MAX;
/// The end of a cell's list.
const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub identity: Identity,
    pub entity: Entity,
    pub square: Square,
}

/// A move only appends to a log. Searches index its new entries lazily, and unlink stale ones as they meet them.
#[derive(Default)]
pub(super) struct MovedBodies {
    log: Vec<Place>,
    /// By the index of an entity: one more than the index of its entry in the log, or one of the constants.
    latest: Vec<u32>,
    /// One for each size of cell that a search has wanted, so that a search costs about what it finds at any scale.
    hashes: RefCell<Vec<SpatialHash>>,
}

struct SpatialHash {
    cell: f64,
    /// Each cell's linked list of entries in the log: the first, and by entry the next.
    first: FxHashMap<[i32; 2], Cell<u32>>,
    next: Vec<Cell<u32>>,
}

impl SpatialHash {
    fn cell_of(&self, point: Point) -> [i32; 2] {
        // Agents often stand on round numbers, which this keeps off the cells' borders.
        [point.x, point.y].map(|at| (at / self.cell + 1.37) as i32)
    }
}

impl MovedBodies {
    fn latest(&self, entity: Entity) -> u32 {
        self.latest.get(entity.id() as usize).copied().unwrap_or(UNMOVED)
    }

    fn set_latest(&mut self, entity: Entity, latest: u32) {
        let index = entity.id() as usize;
        self.latest.resize(self.latest.len().max(index + 1), UNMOVED);
        self.latest[index] = latest;
    }

    pub fn is_empty(&self) -> bool {
        self.latest.is_empty()
    }

    /// Whether its entry in the snapshot is still current.
    pub fn is_unmoved(&self, entity: Entity) -> bool {
        self.latest(entity) == UNMOVED
    }

    pub fn is_gone(&self, entity: Entity) -> bool {
        self.latest(entity) == GONE
    }

    /// `None` unless it has been set down, and not removed since.
    pub fn place_of(&self, entity: Entity) -> Option<&Place> {
        self.log.get((self.latest(entity) as usize).checked_sub(1)?)
    }

    pub fn set_down(&mut self, place: Place) {
        self.log.push(place);
        self.set_latest(place.entity, self.log.len() as u32);
    }

    pub fn remove(&mut self, entity: Entity) {
        self.set_latest(entity, GONE);
    }

    /// Visits once each those whose centres are in `area`, and some others. `area` must be in or beside the world, in
    /// which organisms are about `spacing` apart.
    #[inline]
    pub fn near(&self, area: Rect, spacing: impl FnOnce() -> f64, mut visit: impl FnMut(&Place)) {
        if self.log.is_empty() {
            return;
        }
        let (short, long) = (area.width().min(area.height()), area.width().max(area.height()));
        let cell = power_of_two_below(spacing().min(4.0 * long).max(short).max(SMALLEST_CELL));
        let mut hashes = self.hashes.borrow_mut();
        let at = hashes.iter().position(|hash| hash.cell == cell).unwrap_or_else(|| {
            let first = FxHashMap::with_capacity_and_hasher(self.log.len(), Default::default());
            hashes.push(SpatialHash { cell, first, next: Vec::new() });
            hashes.len() - 1
        });
        let hash = &mut hashes[at];
        for place in &self.log[hash.next.len()..] {
            let first = hash.first.entry(hash.cell_of(place.square.centre)).or_insert(Cell::new(END));
            hash.next.push(Cell::new(first.replace(hash.next.len() as u32)));
        }
        let ([left, top], [right, bottom]) = (hash.cell_of(area.min), hash.cell_of(area.max));
        for y in top..bottom + 1 {
            for mut link in (left..right + 1).filter_map(|x| hash.first.get(&[x, y])) {
                while let Some(place) = self.log.get(link.get() as usize) {
                    let next = &hash.next[link.get() as usize];
                    if self.latest(place.entity) == link.get() + 1 {
                        visit(place);
                        link = next;
                    } else {
                        link.set(next.get());
                    }
                }
            }
        }
    }
}

fn power_of_two_below(number: f64) -> f64 {
    f64::from_bits(number.to_bits() >> (f64::MANTISSA_DIGITS - 1) << (f64::MANTISSA_DIGITS - 1))
}
