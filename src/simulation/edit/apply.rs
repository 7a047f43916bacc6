//! Carrying out edits and timed events.

use std::sync::Arc;

use super::kinds::{Edit, EditKind};
use super::{settings, walls};
use crate::Error;
use crate::geometry::Point;
use crate::navigation::Journey;
use crate::organism::Id;
use crate::scenario::spec::TrailsSpec;
use crate::scenario::{Placed, Problems, Source, TimedEvent, build_trails};
use crate::simulation::birth;
use crate::simulation::observe::Cause;
use crate::simulation::systems::{Death, bury};
use crate::simulation::world::World;
use crate::words::{find_name, unknown};

/// Makes the change, or says why not and changes nothing.
pub(crate) fn apply(world: &mut World, edit: &Edit) -> Result<(), Error> {
    match &edit.0 {
        EditKind::AddWall(wall) => walls::add_wall(world, *wall),
        EditKind::RemoveWall(area) => walls::remove_wall(world, *area),
        EditKind::RemoveObstacle(obstacle) => walls::remove_obstacle(world, *obstacle),
        EditKind::Place { species, at } => place(world, species, *at),
        EditKind::Remove(id) => remove(world, *id),
        EditKind::Set(settings) => settings::set(world, settings),
        EditKind::Trails(spec) => set_trails(world, spec),
        EditKind::Script { name, source } => settings::replace_script(world, name, source),
    }
}

/// Those of the tick that is beginning.
pub(crate) fn run_timed_events(world: &mut World) {
    let due: Vec<TimedEvent> = world.setup.scenario.timed_events_at(world.tick + 1).collect();
    for event in due {
        // A wall beyond the limit on rectangles is the only failure, and is left unbuilt.
        match event {
            TimedEvent::AddWall(wall) => drop(walls::add_wall(world, wall)),
            TimedEvent::RemoveWall(area) => drop(walls::remove_wall(world, area)),
            TimedEvent::Introduce { species, count, area } => birth::introduce(world, species, count, area),
            TimedEvent::Drought { .. } => {}
        }
    }
}

fn place(world: &mut World, species: &str, at: Point) -> Result<(), Error> {
    let names = world.setup.scenario.species.iter().map(|species| species.name.as_str());
    let index = find_name(species, names.clone()).ok_or_else(|| Error::refused(unknown("species", species, names)))?;
    birth::place(world, Placed { species: index as u16, at, goal: None }).map_err(Error::refused)
}

fn remove(world: &mut World, id: Id) -> Result<(), Error> {
    let World { setup, entities, journal, .. } = world;
    let organism = entities.snapshot.find(id).ok_or_else(|| Error::refused(format!("there is no organism {id}")))?;
    bury(vec![Death { organism, cause: Cause::Removed }], entities, &setup.scenario.species, journal);
    entities.refresh_snapshot();
    Ok(())
}

fn set_trails(world: &mut World, spec: &TrailsSpec) -> Result<(), Error> {
    let mut problems = Problems::default();
    let trails = build_trails(spec, Some(&world.land.terrain), &mut problems);
    problems.check(&Source { name: world.setup.scenario.name().to_owned(), ..Source::default() })?;
    (world.land.trails, world.land.trails_spec) = (Arc::new(trails), Arc::new(spec.clone()));
    world.entities.ecs.query_mut::<&mut Journey>().into_iter().for_each(Journey::forget_trail);
    Ok(())
}
