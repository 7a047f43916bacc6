//! Changing the terrain under a living world.

use std::sync::Arc;

use super::displace::displace;
use super::trails::cut_by;
use crate::Error;
use crate::geometry::{Point, Rect, RectGrid};
use crate::navigation::{Journey, Terrain};
use crate::organism::{Body, Identity};
use crate::scenario::limits::{MAX_COORDINATE, MAX_OBSTACLES};
use crate::simulation::world::World;

pub(super) fn build_clear_of_trails(world: &mut World, walls: &[Rect]) -> Result<(), Error> {
    match cut_by(&world.land, walls) {
        Some(part) => Err(Error::refused(format!("this wall would cut {part}; move or remove that first"))),
        None => add_walls(world, walls),
    }
}

pub(super) fn add_walls(world: &mut World, walls: &[Rect]) -> Result<(), Error> {
    let Some(area) = walls.iter().copied().reduce(Rect::union) else { return Ok(()) };
    let new = insert_walls(world, walls)?;
    world.journal.terrain_changed(area);
    displace(world, area, |_, body| {
        let near = new.obstacles_in(body.square().rect().padded(body.radius()));
        near.into_iter().any(|wall| wall.padded(body.radius()).covers(body.position()))
    });
    Ok(())
}

/// Adds the leading `walls` that are valid and near no body or trail, and returns how many. The result is as if they
/// were added one by one, but the terrain is rebuilt once.
pub(super) fn add_isolated_walls(world: &mut World, walls: impl Iterator<Item = Rect>) -> usize {
    let is_isolated = |&wall: &Rect| {
        let mut is_near = world.land.links_near(wall).next().is_some()
            || world.land.trails_spec.nodes.values().any(|&node| wall.covers(node));
        for grid in world.entities.snapshot.grids() {
            grid.near(wall, |body| is_near |= wall.padded(body.square.radius).admits(body.square.centre));
        }
        !is_near && checked(wall).is_ok()
    };
    let room = MAX_OBSTACLES.saturating_sub(world.land.terrain.obstacles().len());
    let walls: Vec<Rect> = walls.take(room).take_while(is_isolated).collect();
    if walls.is_empty() || insert_walls(world, &walls).is_err() {
        return 0;
    }
    walls.iter().for_each(|&wall| world.journal.terrain_changed(wall));
    walls.len()
}

/// Returns a terrain of only the new walls.
fn insert_walls(world: &mut World, walls: &[Rect]) -> Result<Terrain, Error> {
    set_obstacles(world, [world.land.terrain.obstacles(), walls].concat())?;
    let new = world.land.terrain.with_obstacles(walls.iter().copied())?;
    for (body, journey) in world.entities.ecs.query_mut::<(&Body, &mut Journey)>() {
        journey.on_walls_added(body.square(), &new);
    }
    Ok(new)
}

pub(super) fn remove_walls(world: &mut World, areas: &[Rect]) -> Result<(), Error> {
    let Some(all) = areas.iter().copied().reduce(Rect::union) else { return Ok(()) };
    let holes = RectGrid::new(areas.to_vec(), all);
    let cut = |parts: Vec<Rect>, hole: Rect| parts.into_iter().flat_map(|part| part.without(hole)).collect();
    let what_is_left = |&obstacle: &Rect| holes.overlapping(obstacle.padded(1.0)).into_iter().fold(vec![obstacle], cut);
    after_removal(world, areas, world.land.terrain.obstacles().iter().flat_map(what_is_left).collect())
}

pub(super) fn remove_obstacle(world: &mut World, obstacle: Rect) -> Result<(), Error> {
    if !world.land.terrain.obstacles().contains(&obstacle) {
        return Err(Error::refused("there is no such obstacle"));
    }
    let others = world.land.terrain.obstacles().iter().copied().filter(|&other| other != obstacle);
    after_removal(world, &[obstacle], others.collect())
}

/// Replaces the obstacles after something was removed from `areas`.
fn after_removal(world: &mut World, areas: &[Rect], obstacles: Vec<Rect>) -> Result<(), Error> {
    set_obstacles(world, obstacles)?;
    areas.iter().for_each(|&area| world.journal.terrain_changed(area));
    for (identity, body, journey) in world.entities.ecs.query_mut::<(&Identity, &Body, &mut Journey)>() {
        journey.on_walls_removed(body.square(), areas, &world.land.cost_maps[usize::from(identity.species)]);
    }
    Ok(())
}

/// Refuses a rectangle that no scenario could hold.
pub(super) fn checked(area: Rect) -> Result<Rect, Error> {
    let is_near = Rect::around(Point::ZERO, 2.0 * MAX_COORDINATE).admits(area.min)
        && Rect::around(Point::ZERO, 2.0 * MAX_COORDINATE).admits(area.max);
    if is_near && area.width() > 0.0 && area.height() > 0.0 {
        return Ok(area);
    }
    Err(Error::refused(format!(
        "an area needs a width and height above 0, and must lie within {} of the origin",
        2.0 * MAX_COORDINATE
    )))
}

fn set_obstacles(world: &mut World, obstacles: Vec<Rect>) -> Result<(), Error> {
    if obstacles.len() > MAX_OBSTACLES {
        return Err(Error::refused(format!(
            "the terrain would have more than the limit of {MAX_OBSTACLES} rectangles"
        )));
    }
    let difference = difference(world.land.terrain.obstacles(), &obstacles);
    world.land.terrain = Arc::new(world.land.terrain.with_obstacles(obstacles)?);
    world.land.update_cost_maps(&world.setup.scenario.species);
    if let Some(area) = difference {
        world.fields.iter_mut().for_each(|field| field.follow_walls(&world.land.terrain, area));
    }
    Ok(())
}

/// Bounds all that differs. That may be more than was erased, since slivers are dropped too.
fn difference(old: &[Rect], new: &[Rect]) -> Option<Rect> {
    let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[head..], &new[head..]);
    let tail = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
    [old, new].into_iter().flat_map(|all| &all[..all.len() - tail]).copied().reduce(Rect::union)
}
