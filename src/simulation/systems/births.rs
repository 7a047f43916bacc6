//! Births, seeds and growth. All need free ground, and a tie-break decides between those who want the same.

use super::deferred::{Deferred, Growth};
use crate::geometry::Square;
use crate::navigation::Journey;
use crate::organism::heredity::cross;
use crate::organism::{
    Body, Breeding, Energy, Feedback, Genes, Handle, Identity, Layer, Life, Metabolism, Outcome, Snapshot, Species,
    Table, Traits,
};
use crate::random::{Purpose, StreamKey};
use crate::scenario::limits::MAX_ORGANISMS;
use crate::simulation::birth::{FreeSpace, Newcomer, Parent, Reservations};
use crate::simulation::entities::{Lookup, STILL_THERE};
use crate::simulation::parallel;
use crate::simulation::sunlight::Shade;

/// An animal's wish for a child.
pub(crate) struct Birth {
    pub parent: Handle,
    pub mate: Option<Handle>,
    pub memory: Table,
}

/// Ground that is vacant now, and what it is wanted for.
pub(crate) struct Bid {
    priority: u64,
    bidder: Handle,
    square: Square,
    /// `None` if the bidder itself is growing.
    child: Option<Box<Newcomer>>,
}

type Bidder<'a> =
    (&'a Identity, &'a Body, &'a Energy, &'a Life, Option<(&'a Traits, Option<&'a Metabolism>, Option<&'a Genes>)>);

pub(crate) fn bid_for_room(
    bidders: Lookup<Bidder>,
    space: &FreeSpace,
    species: &[Species],
    births: &[Birth],
    deferred: &Deferred,
    key: impl Fn(Purpose) -> StreamKey,
) -> Vec<Bid> {
    let (tie_break, breeding, heredity) = (key(Purpose::Room), key(Purpose::Breeding), key(Purpose::Genes));
    let bid = |bidder: Handle, square, child: Option<Newcomer>| {
        let priority = tie_break.of(bidder.id.get()).of(u64::from(child.is_some())).priority();
        Bid { priority, bidder, square, child: child.map(Box::new) }
    };
    let parent = |handle: Handle| {
        let (&identity, &body, &energy, life, animal) = bidders.get(space.snapshot.entity(handle)).expect(STILL_THERE);
        let (species, random) = (&species[usize::from(identity.species)], breeding.of(identity.id.get()).stream());
        (Parent { identity, body, energy, life, species, random }, animal)
    };

    let mut bids = parallel::filter_map(&deferred.fates.growth, |&Growth { organism, square }| {
        let species = &species[space.snapshot.at(organism.layer, organism.slot).species()];
        space.has_room_for(species, square, Some(organism)).then(|| bid(organism, square, None))
    });
    let shade = Shade::new(space.snapshot.grid(Layer::Plants), species);
    bids.extend(parallel::filter_map(&deferred.fates.seeders, |&plant| {
        let seedling = parent(plant).0.seed(space, &shade)?;
        Some(bid(plant, seedling.square, Some(seedling)))
    }));
    bids.extend(parallel::filter_map(births, |birth| {
        let (parent, animal) = parent(birth.parent);
        let ((&traits, metabolism, genes), species) = (animal?, parent.species);
        let mate = birth.mate.and_then(|mate| bidders.get(space.snapshot.entity(mate))?.4);
        // Apart from the stream that founders with the same id drew from on this tick.
        let mut random = heredity.of(birth.parent.id.get()).of(0).stream();
        let traits = mate.map_or(traits, |(&others, ..)| cross(traits, others, &mut random));
        let genes = genes.map(|own| own.passed_on(mate.and_then(|mate| mate.2), &species.genes, &mut random));
        let child = parent.bear(traits, metabolism.is_some_and(|it| it.health <= 0.0), space)?;
        Some(bid(birth.parent, child.square, Some(Newcomer { memory: birth.memory.clone(), genes, ..child })))
    }));
    bids
}

type Winner<'a> =
    (&'a Life, &'a mut Body, &'a mut Energy, Option<(&'a mut Breeding, &'a mut Feedback)>, Option<&'a mut Journey>);

/// Grows those who win their room, and returns the children and seedlings who do. They come in
/// random order, so that their ids favour no parent.
pub(crate) fn grant_room(
    mut winners: Lookup<Winner>,
    snapshot: &mut Snapshot,
    species: &[Species],
    mut bids: Vec<Bid>,
) -> Vec<Newcomer> {
    bids.sort_unstable_by_key(|bid| bid.priority);
    let (mut reservations, mut newborn) = (Reservations::default(), Vec::new());
    let places_left = (MAX_ORGANISMS as usize).saturating_sub(snapshot.living());
    for Bid { bidder, square, child, .. } in bids {
        let species = &species[snapshot.at(bidder.layer, bidder.slot).species()];
        if (child.is_some() && newborn.len() >= places_left) || !reservations.try_reserve_for(species, square) {
            continue;
        }
        let (life, body, energy, breeder, journey) = winners.get_mut(snapshot.entity(bidder)).expect(STILL_THERE);
        snapshot.outdate(bidder.layer);
        if let Some(child) = child {
            energy.amount -= child.energy;
            if let Some((breeding, feedback)) = breeder {
                (breeding.bred_at, feedback.outcome) = (Some(life.age), Outcome::Bred);
            }
            newborn.push(*child);
        } else {
            body.radius = square.radius;
            journey.into_iter().for_each(Journey::forget_way);
        }
    }
    newborn
}
