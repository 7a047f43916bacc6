//! Cutting a scenario down to the organisms that its land has room for.

use crate::Error;
use crate::behaviour::Behaviours;
use crate::geometry::{Point, Square};
use crate::random::Purpose;
use crate::scenario::spec::Spec;
use crate::scenario::{Placed, Problems, Scenario};
use crate::simulation::birth::{Reservations, counts_that_fit, places_around, starting_body};
use crate::simulation::land::Land;
use crate::simulation::persist::with_land;
use crate::simulation::setup::Setup;
use crate::simulation::world::World;

/// A scenario that can be populated, and for each organism that `wanted` lists, whether it found room.
pub(super) fn fitted(wanted: &Scenario, behaviours: &Behaviours) -> Result<(Scenario, Vec<bool>), Error> {
    let mut problems = Problems::default();
    let mut empty = World::empty(Setup::new(wanted.clone(), behaviours, &mut problems));
    problems.check(&wanted.source)?;

    let (mut spec, mut reservations) = (Spec::clone(&wanted.spec), Reservations::on(&wanted.terrain));
    // Reserve for all who fit where they were put, before anyone moves.
    let mut found_room = Vec::from_iter(wanted.placed.iter().map(|placed| reserve(&empty, placed, &mut reservations)));
    for (index, has_room) in found_room.iter_mut().enumerate().filter(|(_, has_room)| !**has_room) {
        if let Some(place) = place_nearby(&empty, index, &mut reservations) {
            (spec.organisms[index].at, *has_room) = (place, true);
        }
    }
    spec.retain_organisms(&found_room);

    // A changed count changes the random places, so retry, with a wider margin each round.
    for percent in 0.. {
        empty.setup.scenario = with_land(wanted, spec.clone(), &empty.land)?;
        empty = World::empty(empty.setup);
        let (counts, mut all_fit) = (spec.species.values_mut().zip(counts_that_fit(&empty)), true);
        for (species, room) in counts.filter(|(species, room)| species.count > *room) {
            (species.count, all_fit) = (room - room / 100 * u32::min(percent, 50), false);
        }
        if all_fit {
            break;
        }
    }
    Ok((empty.setup.scenario, found_room))
}

/// Whether `land` has a place for it where it is put, if no one else is there.
pub(super) fn has_land(scenario: &Scenario, land: &Land, placed: &Placed) -> bool {
    let (species, square) = starting_body(scenario, placed);
    land.has_place_for(species, square)
}

fn reserve(world: &World, placed: &Placed, reservations: &mut Reservations) -> bool {
    let (species, square) = starting_body(&world.setup.scenario, placed);
    has_land(&world.setup.scenario, &world.land, placed) && reservations.try_reserve_for(species, square)
}

/// As in a living world, an animal with no room moves aside, and a plant does not.
fn place_nearby(world: &World, index: usize, reservations: &mut Reservations) -> Option<Point> {
    let (scenario, key) = (&world.setup.scenario, world.key(Purpose::Placement).of(index as u64));
    let placed = &scenario.placed[index];
    let (species, radius) = (usize::from(placed.species), starting_body(scenario, placed).1.radius);
    let cost_map = Some(&world.land.cost_maps[species]).filter(|_| !scenario.species[species].is_plant())?;
    let nearest = Square { centre: cost_map.nearest_free_with_tie_break(placed.at, radius, key)?, radius };
    let mut places = places_around(nearest, key.stream()).map(|square| square.centre.rounded_for(radius));
    places.find(|&centre| reserve(world, &Placed { at: centre, ..placed.clone() }, reservations))
}
