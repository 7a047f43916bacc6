//! Turning a running world back into a scenario.

use super::written_land::with_land;
use crate::Error;
use crate::geometry::{Point, Square};
use crate::organism::{Brain, Breeding, Genes, Organism, Traits, weight_count};
use crate::random::Purpose;
use crate::scenario::limits::MAX_LISTED;
use crate::scenario::spec::{DroughtSpec, EventSpec, OrganismSpec, Spec};
use crate::scenario::{IndividualSpec, Scenario};
use crate::simulation::birth::{Reservations, places_around, starting_radius};
use crate::simulation::world::World;
use crate::sort::{CollectTree, sort_by_key};

/// So that the file stays well under the size that can be read.
const MAX_LISTED_WEIGHTS: usize = 2_500_000;

/// A scenario that starts from this terrain and these organisms, with their ages, energy and inheritance. Also
/// describes what it had to leave out.
pub(crate) fn as_scenario(world: &World, living: Vec<Organism>) -> Result<(Scenario, Vec<String>), Error> {
    let weights: usize = living.iter().filter_map(own_brain).map(|brain| weight_count(brain.layers())).sum();
    for (count, limit, what) in
        [(living.len(), MAX_LISTED, "organisms"), (weights, MAX_LISTED_WEIGHTS, "weights of brains")]
    {
        if count > limit {
            return Err(Error::refused(format!("a scenario lists at most {limit} {what}; a save holds any number")));
        }
    }
    let (scenario, trails_spec) = (&world.setup.scenario, &world.land.trails_spec);
    let mut spec: Spec = (*scenario.spec).clone();
    // A listed organism omits values that equal its species', and must not get them from `individuals` instead.
    spec.species.values_mut().for_each(|species| (species.count, species.individuals) = (0, Vec::new()));
    spec.species.values_mut().for_each(|species| species.from = None);
    spec.events = spec.events.into_iter().filter_map(|event| still_to_come(event, world.tick)).collect();
    spec.organisms = listed(world, &living).into();
    let written = with_land(scenario, spec, &world.land)?;
    let spec = &written.spec;

    let animals = |has: fn(&Organism) -> bool| living.iter().filter(|organism| has(organism)).count();
    let left_out = [
        ("animals' memories", animals(|it| !it.memory().is_empty())),
        ("animals' shown values", animals(|it| !it.shown().is_empty())),
        ("links", world.entities.link_count),
        ("ancestry", animals(|it| it.generation() > 0 && it.own_species.evolves())),
        ("what the fields hold", world.fields.len()),
        ("what the world's script remembers", world.script.memory.entries().len()),
        ("organisms with no room at their full size", living.len() - spec.organisms.len()),
        ("trail nodes under a wall", trails_spec.nodes.len() - spec.trails.nodes.len()),
        ("trail links that a wall cuts", trails_spec.links.len() - spec.trails.links.len()),
    ];
    let left_out = left_out.iter().filter(|&&(_, count)| count > 0).map(|(what, count)| format!("{what} ({count})"));
    Ok((written, left_out.collect()))
}

/// Counted from `now`. Of an event that has passed, only the rest of a drought is left.
fn still_to_come(event: EventSpec, now: u64) -> Option<EventSpec> {
    if event.tick > now {
        return Some(EventSpec { tick: event.tick - now, ..event });
    }
    let drought = event.drought?;
    let ticks = drought.ticks.checked_sub(now + 1 - event.tick).filter(|&ticks| ticks > 0)?;
    let drought = Some(DroughtSpec { ticks, ..drought });
    Some(EventSpec { tick: 1, drought, introduce: None, add_wall: None, remove_wall: None, ground: None })
}

/// One that is smaller than is usual at its age moves aside if it needs room, and is left out if there is none nearby.
fn listed(world: &World, living: &[Organism]) -> Vec<OrganismSpec> {
    let (terrain, life_cycle) = (&world.land.terrain, world.setup.scenario.rules().life_cycle);
    let square = |organism: &Organism| Square {
        centre: organism.position(),
        radius: starting_radius(
            Some(organism.age()),
            traits(organism).radius,
            &organism.own_species.numbers,
            life_cycle,
        ),
    };
    let mut living = living.to_vec();
    sort_by_key(&mut living, |organism| organism.radius() < square(organism).radius);
    let mut reservations = Reservations::on(terrain);
    let mut reserve = |organism: &Organism, square: Square| {
        let rounded =
            Square { centre: Point::new(rounded(square.centre.x, 100.0), rounded(square.centre.y, 100.0)), ..square };
        let has_room = |&square: &Square| {
            world.land.has_place_for(organism.own_species, square)
                && reservations.try_reserve_for(organism.own_species, square)
        };
        [rounded, square].into_iter().find(has_room).map(|square| square.centre)
    };
    // Reserve for all who fit where they stand, before anyone moves.
    let in_place: Vec<Option<Point>> = living.iter().map(|organism| reserve(organism, square(organism))).collect();
    let listed = living.iter().zip(in_place).filter_map(|(organism, in_place)| {
        let nearby = || {
            places_around(square(organism), world.key(Purpose::Placement).of(organism.id().get()).stream())
                .filter(|square| terrain.in_view(organism.position(), square.centre))
                .find_map(|square| reserve(organism, square))
        };
        Some(entry(organism, in_place.or_else(nearby)?, life_cycle && organism.own_species.has_life_cycle()))
    });
    listed.collect()
}

fn entry(organism: &Organism, at: Point, life_cycle: bool) -> OrganismSpec {
    let (age, energy) = (organism.age(), organism.store);
    let bred_ago =
        organism.component::<Breeding>().and_then(|breeding| breeding.bred_at).map(|then| age.saturating_sub(then));
    let IndividualSpec { traits, genes, weights } = individual(organism);
    OrganismSpec {
        species: organism.species().to_owned(),
        at,
        goal: organism.goal(),
        age: life_cycle.then_some(age),
        start_energy: life_cycle.then(|| rounded(energy.amount / energy.capacity, 1000.0).clamp(0.001, 1.0)),
        bred_ago: bred_ago.filter(|&ticks| life_cycle && (ticks as f64) < organism.own_species.numbers.breed_interval),
        // A memory may hold ticks and ids, which would mean something else in a new world.
        memory: serde_json::Map::new(),
        genes,
        traits,
        weights,
    }
}

/// What it has inherited, where that differs from its species.
pub(crate) fn individual(organism: &Organism) -> IndividualSpec {
    let values = organism.component::<Genes>().map(|genes| genes.0.to_vec()).unwrap_or_default();
    let genes = organism.own_species.genes.iter().zip(values).filter(|&(gene, value)| gene.check(value).is_ok());
    IndividualSpec {
        genes: genes.map(|(gene, value)| (gene.name.clone(), value)).collect_tree(),
        traits: traits(organism).unlike(&organism.own_species.numbers),
        weights: own_brain(organism).map_or_else(Vec::new, |_| organism.weights()),
    }
}

/// Its brain, unless that is the one that its species starts with.
fn own_brain(organism: &Organism) -> Option<Brain> {
    let start = organism.own_species.brain.as_ref()?.start.as_ref();
    organism.component::<Brain>().as_deref().filter(|&brain| Some(brain) != start).cloned()
}

fn traits(organism: &Organism) -> Traits {
    organism.component::<Traits>().map_or(Traits::of(&organism.own_species.numbers), |own| *own)
}

/// To the nearest `1 / parts`, so that the file is easy to edit.
fn rounded(value: f64, parts: f64) -> f64 {
    (parts * value).round() / parts
}
