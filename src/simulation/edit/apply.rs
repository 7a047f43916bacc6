use super::displace::remove_all;
use super::kinds::{Edit, EditKind};
use super::{ground, release, settings, trails, walls};
use crate::Error;
use crate::field::field_named;
use crate::geometry::Point;
use crate::ground::{Patch, type_named};
use crate::organism::{Goal, Id, species_named};
use crate::scenario::limits::{MAX_AMOUNT, MAX_COORDINATE};
use crate::simulation::birth;
use crate::simulation::world::World;

/// After an error, nothing has changed.
pub(crate) fn apply(world: &mut World, edit: &Edit) -> Result<(), Error> {
    match &edit.0 {
        EditKind::AddWall(wall) => walls::build_clear_of_trails(world, &[walls::checked(*wall)?]),
        EditKind::RemoveWall(area) => walls::remove_walls(world, &[walls::checked(*area)?]),
        EditKind::RemoveObstacle(obstacle) => walls::remove_obstacle(world, *obstacle),
        EditKind::Ground { name, area } => {
            let kind = type_named(&world.setup.scenario.ground_types, name).map_err(Error::refused)?;
            ground::paint(world, &[Patch::new(walls::checked(*area)?, kind)])
        }
        EditKind::Place { species, at } => place(world, species, *at),
        EditKind::Release { creature, count, area } => release::release(world, creature, *count, *area),
        EditKind::Remove(id) => remove(world, *id),
        EditKind::Set(settings) => settings::set(world, settings),
        EditKind::Trails(spec) => trails::set_trails(world, spec),
        EditKind::Script { name, source } => settings::replace_script(world, name, source),
        EditKind::Reload(texts) => settings::reload(world, texts),
        EditKind::GoOn => Ok(()),
        EditKind::Brush(swath, paint) => super::brush::sweep(world, swath, paint),
        EditKind::SetField { name, values } => set_field(world, name, values),
        EditKind::Goal(id, to) => set_goal(world, *id, *to),
    }?;
    world.script.has_stopped = false;
    Ok(())
}

fn place(world: &mut World, species: &str, at: Point) -> Result<(), Error> {
    let index = species_named(&world.setup.scenario.species, species).map_err(Error::refused)?;
    birth::place(world, &birth::next_placed(world, index as u16, at)).map_err(Error::refused)
}

fn remove(world: &mut World, id: Id) -> Result<(), Error> {
    let organism = world.entities.handle(id).ok_or_else(|| Error::refused(format!("there is no organism {id}")))?;
    remove_all(world, vec![organism]);
    Ok(())
}

fn set_field(world: &mut World, name: &str, values: &[f64]) -> Result<(), Error> {
    let index = field_named(&world.fields, name).map_err(Error::refused)?;
    world.fields[index].set_all(values, MAX_AMOUNT).map_err(Error::refused)
}

fn set_goal(world: &mut World, id: Id, to: Point) -> Result<(), Error> {
    let entity = world.entities.animal(id)?;
    if !to.is_finite() || to.max_norm() > MAX_COORDINATE {
        return Err(Error::refused(format!("a goal must lie within {MAX_COORDINATE} of the origin")));
    }
    world.entities.ecs.insert_one(entity, Goal(to)).expect("it has just been found");
    Ok(())
}
