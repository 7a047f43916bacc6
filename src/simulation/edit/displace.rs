//! Moving or removing organisms that a change of the land leaves with no place to stand.

use crate::geometry::{Point, Rect, Square};
use crate::organism::{BodyRef, Handle};
use crate::random::Purpose;
use crate::simulation::birth::{FreeSpace, Reservations, places_around};
use crate::simulation::observe::Cause;
use crate::simulation::systems::{Death, remove_dead};
use crate::simulation::world::World;
use crate::sort::sort_by_key;

/// Of those near `area` that are `in_the_way`, animals are set down nearby, and the rest are removed.
pub(super) fn displace(world: &mut World, area: Rect, in_the_way: impl Fn(&World, BodyRef) -> bool) {
    let (snapshot, tie_break) = (&world.entities.snapshot, world.key(Purpose::Space));
    let mut covered = Vec::new();
    for grid in snapshot.grids() {
        grid.near(area, |body| covered.extend(Some(snapshot.occupant(body.tag)).filter(|&it| in_the_way(world, it))));
    }
    sort_by_key(&mut covered, |body| tie_break.of(body.id().get()).priority());

    let (mut reservations, mut moved, mut removed) = (Reservations::on(&world.land.terrain), Vec::new(), Vec::new());
    for body in covered {
        match body.layer().is_animal().then(|| place_nearby(world, body, &mut reservations)).flatten() {
            Some(place) => moved.push(((body.entity(), body.layer()), snapshot.topology().wrap(place))),
            None => removed.push(body.handle()),
        }
    }
    moved.into_iter().for_each(|(organism, place)| world.entities.set_down(organism, place));
    remove_all(world, removed);
}

pub(super) fn remove_all(world: &mut World, organisms: Vec<Handle>) {
    let deaths = organisms.into_iter().map(|organism| Death::new(organism, Cause::Removed)).collect();
    remove_dead(deaths, &Default::default(), &mut world.entities, &world.setup.scenario, &mut world.journal);
    world.entities.refresh_snapshot();
}

fn place_nearby(world: &World, body: BodyRef, reservations: &mut Reservations) -> Option<Point> {
    let space = FreeSpace::between_ticks(&world.land, &world.entities.snapshot);
    let (radius, key) = (body.radius(), world.key(Purpose::Placement).of(body.id().get()));
    let nearest = world.land.cost_maps[body.species()].nearest_free_with_tie_break(body.position(), radius, key)?;
    let mut places = places_around(Square { centre: nearest, radius }, key.stream());
    let species = &world.setup.scenario.species[body.species()];
    let place = places.find(|&square| {
        space.has_room_for(species, square, Some(body.handle())) && reservations.try_reserve_for(species, square)
    });
    place.map(|square| square.centre)
}
