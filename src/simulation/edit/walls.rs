//! Changing the terrain under a living world.

use std::sync::Arc;

use crate::Error;
use crate::geometry::{Point, Rect, Square};
use crate::navigation::Journey;
use crate::organism::{Body, Layer, PackedBody};
use crate::random::Purpose;
use crate::scenario::limits::{FURTHEST, MOST_OBSTACLES};
use crate::simulation::birth::{FreeSpace, Reservations, places_round};
use crate::simulation::entities::STILL_THERE;
use crate::simulation::observe::Cause;
use crate::simulation::systems::{Death, bury};
use crate::simulation::world::World;

pub(super) fn add_wall(world: &mut World, wall: Rect) -> Result<(), Error> {
    set_obstacles(world, wall, [world.land.terrain.obstacles(), &[wall]].concat())?;
    let (snapshot, lottery) = (&world.entities.snapshot, world.key(Purpose::Room));
    let mut covered = Vec::new();
    for grid in snapshot.grids() {
        grid.near(wall, |body| {
            covered.extend(
                wall.padded(body.square.radius).covers(body.square.centre).then(|| snapshot.occupant(body.tag)),
            );
        });
    }
    covered.sort_unstable_by_key(|body| lottery.of(body.id().get()).ticket());

    let (mut reservations, mut deaths) = (Reservations::default(), Vec::new());
    for body in covered {
        let organism = body.handle();
        match (body.layer() == Layer::Animals).then(|| place_beside_wall(world, body, &mut reservations)).flatten() {
            Some(place) => {
                world.entities.ecs.get::<&mut Body>(snapshot.entity(organism)).expect(STILL_THERE).position = place
            }
            None => deaths.push(Death::new(organism, Cause::Removed)),
        }
    }
    bury(deaths, &Default::default(), &mut world.entities, &world.setup.scenario, &mut world.journal);
    world.entities.snapshot.outdate(Layer::Animals);
    world.entities.refresh_snapshot();
    Ok(())
}

pub(super) fn remove_wall(world: &mut World, area: Rect) -> Result<(), Error> {
    let area = checked(area)?;
    set_obstacles(
        world,
        area,
        world.land.terrain.obstacles().iter().flat_map(|obstacle| obstacle.without(area)).collect(),
    )
}

pub(super) fn remove_obstacle(world: &mut World, obstacle: Rect) -> Result<(), Error> {
    let others = world.land.terrain.obstacles().iter().copied().filter(|&other| other != obstacle);
    set_obstacles(world, obstacle, others.collect())
}

/// Refuses a rectangle that no scenario could hold.
pub(super) fn checked(area: Rect) -> Result<Rect, Error> {
    let is_near = Rect::around(Point::ZERO, 2.0 * FURTHEST).admits(area.min)
        && Rect::around(Point::ZERO, 2.0 * FURTHEST).admits(area.max);
    if is_near && area.width() > 0.0 && area.height() > 0.0 {
        return Ok(area);
    }
    Err(Error::refused(format!(
        "a wall needs a width and height above 0, and must lie within {} of the origin",
        2.0 * FURTHEST
    )))
}

fn set_obstacles(world: &mut World, changed: Rect, obstacles: Vec<Rect>) -> Result<(), Error> {
    if obstacles.len() > MOST_OBSTACLES {
        return Err(Error::refused(format!(
            "the terrain would have more than the limit of {MOST_OBSTACLES} rectangles"
        )));
    }
    world.land.terrain = Arc::new(world.land.terrain.with_obstacles(obstacles)?);
    world.entities.ecs.query_mut::<&mut Journey>().into_iter().for_each(Journey::forget_way);
    world.fields.iter_mut().for_each(|field| field.follow_walls(&world.land.terrain));
    world.journal.terrain_changed(changed);
    Ok(())
}

fn place_beside_wall(world: &World, body: PackedBody, reservations: &mut Reservations) -> Option<Point> {
    let space = FreeSpace::between_ticks(&world.land.terrain, &world.entities.snapshot);
    let (radius, key) = (body.radius(), world.key(Purpose::Placement).of(body.id().get()));
    let nearest = Square { centre: space.terrain.nearest_free_by_lot(body.position(), radius, key)?, radius };
    let mut places = places_round(nearest, key.stream());
    let species = &world.setup.scenario.species[body.species()];
    let place = places.find(|&square| {
        space.has_room_for(species, square, Some(body.handle())) && reservations.try_reserve_for(species, square)
    });
    place.map(|square| square.centre)
}
