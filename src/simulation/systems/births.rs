//! Births, seeds and growth. All need free space, and a random tie-break settles conflicts.

use super::deferred::{Deferred, Growth};
use crate::geometry::Square;
use crate::navigation::{Journey, Terrain};
use crate::organism::heredity::crossover;
use crate::organism::{
    Ancestry, Body, Brain, Breeding, Energy, Feedback, Genes, Handle, Identity, Layer, Life, Metabolism, Outcome,
    Snapshot, Species, Table, Traits,
};
use crate::random::{Purpose, StreamKey};
use crate::scenario::limits::MAX_ORGANISMS;
use crate::simulation::birth::{FreeSpace, Newcomer, Parent, Reservations};
use crate::simulation::entities::{Lookup, STILL_THERE};
use crate::simulation::parallel;
use crate::simulation::sunlight::Shade;

pub(crate) struct Birth {
    pub parent: Handle,
    pub mate: Option<Handle>,
    pub memory: Table,
}

/// A square that is free now, wanted for a child or for growth.
pub(crate) struct SpaceRequest {
    priority: u64,
    owner: Handle,
    square: Square,
    /// `None` if the owner itself is growing.
    child: Option<Box<Newcomer>>,
}

type Owner<'a> = (
    &'a Identity,
    &'a Body,
    &'a Energy,
    &'a Life,
    Option<&'a Ancestry>,
    Option<(&'a Traits, Option<&'a Metabolism>, Option<&'a Genes>, Option<&'a Brain>)>,
);

pub(crate) fn request_space(
    owners: Lookup<Owner>,
    space: &FreeSpace,
    species: &[Species],
    births: &[Birth],
    deferred: &Deferred,
    key: impl Fn(Purpose) -> StreamKey,
) -> Vec<SpaceRequest> {
    let (tie_break, breeding, heredity) = (key(Purpose::Space), key(Purpose::Breeding), key(Purpose::Genes));
    let request = |owner: Handle, square, child: Option<Newcomer>| {
        let priority = tie_break.of(owner.id.get()).of(u64::from(child.is_some())).priority();
        SpaceRequest { priority, owner, square, child: child.map(Box::new) }
    };
    let parent = |handle: Handle| {
        let (&identity, &body, &energy, life, ancestry, animal) =
            owners.get(space.snapshot.entity(handle)).expect(STILL_THERE);
        let (species, random) = (&species[usize::from(identity.species)], breeding.of(identity.id.get()).stream());
        (Parent { identity, body, energy, life, ancestry, mate: None, species, random }, animal)
    };

    let mut requests = parallel::filter_map(&deferred.changes.growth, |&Growth { organism, square }| {
        let species = &species[space.snapshot.at(organism.layer, organism.slot).species()];
        space.has_room_for(species, square, Some(organism)).then(|| request(organism, square, None))
    });
    let shade = Shade::new(space.snapshot.grid(Layer::Plants), species, space.snapshot.topology());
    requests.extend(parallel::filter_map(&deferred.changes.seeders, |&plant| {
        let seedling = parent(plant).0.seed(space, &shade)?;
        Some(request(plant, seedling.square, Some(seedling)))
    }));
    requests.extend(parallel::filter_map(births, |birth| {
        let (mut parent, animal) = parent(birth.parent);
        parent.mate = birth.mate.map(|mate| mate.id);
        let ((&traits, metabolism, genes, brain), species) = (animal?, parent.species);
        let mate = birth.mate.and_then(|mate| owners.get(space.snapshot.entity(mate))?.5);
        // `of(0)` separates this from the stream of a founder with this id on this tick.
        let mut random = heredity.of(birth.parent.id.get()).of(0).stream();
        let traits = mate.map_or(traits, |(&others, ..)| crossover(traits, others, &mut random));
        let genes = genes.map(|own| own.for_child(mate.and_then(|mate| mate.2), &species.genes, &mut random));
        let child = parent.give_birth(traits, metabolism.is_some_and(|it| it.health <= 0.0), space)?;
        let brain = brain
            .zip(species.brain.as_ref())
            .map(|(own, design)| own.for_child(mate.and_then(|mate| mate.3), design.mutation, &mut random));
        Some(request(
            birth.parent,
            child.square,
            Some(Newcomer { memory: birth.memory.clone(), genes, brain, ..child }),
        ))
    }));
    requests
}

type Winner<'a> =
    (&'a Life, &'a mut Body, &'a mut Energy, Option<(&'a mut Breeding, &'a mut Feedback)>, Option<&'a mut Journey>);

/// Grows those who get their space, and returns the children and seedlings who do. These are in random order, so that
/// their ids favour no parent.
pub(crate) fn grant_space(
    mut winners: Lookup<Winner>,
    snapshot: &mut Snapshot,
    species: &[Species],
    terrain: &Terrain,
    mut requests: Vec<SpaceRequest>,
) -> Vec<Newcomer> {
    requests.sort_unstable_by_key(|request| request.priority);
    let (mut reservations, mut newborn) = (Reservations::on(terrain), Vec::new());
    let places_left = (MAX_ORGANISMS as usize).saturating_sub(snapshot.living_count());
    for SpaceRequest { owner, square, child, .. } in requests {
        let species = &species[snapshot.at(owner.layer, owner.slot).species()];
        if (child.is_some() && newborn.len() >= places_left) || !reservations.try_reserve_for(species, square) {
            continue;
        }
        let (life, body, energy, breeder, journey) = winners.get_mut(snapshot.entity(owner)).expect(STILL_THERE);
        snapshot.invalidate(owner.layer);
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
