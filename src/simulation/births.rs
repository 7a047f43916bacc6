//! Births, seeds and growth. All need free ground, and rivals for the same ground draw lots.

use super::bookings::Bookings;
use super::components::Mind;
use super::newcomer::Newcomer;
use super::offspring::Parent;
use super::pending::{Growth, Pending};
use super::room::Room;
use super::{Simulation, parallel};
use crate::geometry::Square;
use crate::organism::{Animal, Body, Layer, Life, Outcome, Table};
use crate::random::Purpose;
use crate::scenario::limits::MOST_ORGANISMS;

/// An animal's wish for a child.
pub(super) struct Birth {
    pub parent: usize,
    pub memory: Table,
}

/// Ground that is vacant now, and what it is wanted for.
struct Bid {
    ticket: u64,
    layer: Layer,
    slot: usize,
    square: Square,
    /// `None` if the bidder itself is growing.
    child: Option<Newcomer>,
}

impl Simulation {
    /// Grows those who have room, and returns the children and seedlings who do.
    pub(super) fn grant_room(&mut self, births: Vec<Birth>, pending: &Pending) -> Vec<Newcomer> {
        let mut bids = self.with_room(pending.longest_step, |room| self.bids(&births, pending, room));
        bids.sort_unstable_by_key(|bid| bid.ticket);
        let (mut bookings, mut newborn) = (Bookings::default(), Vec::new());
        let places_left = (MOST_ORGANISMS as usize).saturating_sub(self.store.living());
        for bid in bids {
            match bid.child {
                Some(child) if newborn.len() < places_left && bookings.try_book(bid.square) => {
                    self.charge_parent(bid.layer, bid.slot, child.energy);
                    newborn.push(child);
                }
                None if bookings.try_book(bid.square) => self.resize(bid.layer, bid.slot, bid.square.radius),
                _ => {}
            }
        }
        newborn
    }

    fn bids(&self, births: &[Birth], pending: &Pending, room: &Room) -> Vec<Bid> {
        let lives = [Layer::Plants, Layer::Animals].map(|layer| self.store.column::<Life>(layer));
        let (lives, animals) = ([&*lives[0], &*lives[1]], &*self.store.animals::<Animal>());
        let (species, lottery, breeding) =
            (&*self.scenario.species, self.key(Purpose::Room), self.key(Purpose::Breeding));
        let bid = |layer: Layer, slot: usize, square, child: Option<Newcomer>| {
            let ticket = lottery.of(room.bodies[layer as usize][slot].id.get()).of(u64::from(child.is_some())).ticket();
            Bid { ticket, layer, slot, square, child }
        };
        let parent = |layer: Layer, slot: usize| {
            let body = &room.bodies[layer as usize][slot];
            Parent {
                body,
                life: &lives[layer as usize][slot],
                species: &species[usize::from(body.species)],
                random: breeding.of(body.id.get()).stream(),
            }
        };

        let mut bids = parallel::filter_map(&pending.growth, |&Growth { layer, slot, radius }| {
            let body = &room.bodies[layer as usize][slot];
            let square = Square { centre: body.position, radius };
            room.is_vacant(square, Some(body)).then(|| bid(layer, slot, square, None))
        });
        bids.extend(parallel::filter_map(&pending.seeders, |&slot| {
            let seedling = parent(Layer::Plants, slot).seed(room)?;
            Some(bid(Layer::Plants, slot, seedling.square, Some(seedling)))
        }));
        bids.extend(parallel::filter_map(births, |birth| {
            let child = parent(Layer::Animals, birth.parent).bear(animals[birth.parent].traits, room)?;
            Some(bid(
                Layer::Animals,
                birth.parent,
                child.square,
                Some(Newcomer { memory: birth.memory.clone(), ..child }),
            ))
        }));
        bids
    }

    fn resize(&mut self, layer: Layer, slot: usize, radius: f64) {
        self.store.column_mut::<Body>(layer)[slot].radius = radius;
        if layer == Layer::Animals {
            self.store.animals_mut::<Mind>()[slot].journey.forget_way();
        }
        self.store.touch(layer);
    }

    fn charge_parent(&mut self, layer: Layer, slot: usize, energy: f64) {
        self.store.column_mut::<Body>(layer)[slot].energy -= energy;
        if layer == Layer::Animals {
            let animal = &mut self.store.animals_mut::<Animal>()[slot];
            animal.bred_at = Some(self.store.column::<Life>(layer)[slot].age);
            animal.feedback.outcome = Outcome::Bred;
        }
    }
}
