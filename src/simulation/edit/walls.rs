//! Changing the terrain under a living world.

use std::sync::Arc;

use super::displace::displace;
use crate::Error;
use crate::geometry::{Point, Rect};
use crate::navigation::Journey;
use crate::scenario::limits::{FURTHEST, MOST_OBSTACLES};
use crate::simulation::world::World;

pub(super) fn add_wall(world: &mut World, wall: Rect) -> Result<(), Error> {
    set_obstacles(world, wall, [world.land.terrain.obstacles(), &[wall]].concat())?;
    displace(world, wall, |_, body| wall.padded(body.radius()).covers(body.position()));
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
        "an area needs a width and height above 0, and must lie within {} of the origin",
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
    world.land.refit(&world.setup.scenario.species);
    world.entities.ecs.query_mut::<&mut Journey>().into_iter().for_each(Journey::forget_way);
    world.fields.iter_mut().for_each(|field| field.follow_walls(&world.land.terrain));
    world.journal.terrain_changed(changed);
    Ok(())
}
