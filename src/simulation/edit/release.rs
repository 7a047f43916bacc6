//! Adding a species to a living world.

use std::sync::Arc;

use super::walls::checked;
use crate::Error;
use crate::behaviour::Keeping;
use crate::geometry::Rect;
use crate::organism::{Identity, Snapshot};
use crate::scenario::{Creature, Problems};
use crate::simulation::birth::Group;
use crate::simulation::setup::Setup;
use crate::simulation::world::World;
use crate::words::quoted;

pub(super) fn release(world: &mut World, creature: &Creature, count: u32, area: Option<Rect>) -> Result<(), Error> {
    let area = area.map(checked).transpose()?;
    let (scenario, index) = world.setup.scenario.with_creature(creature, if area.is_some() { 0 } else { count })?;
    scenario.check_even_ground(world.land.ground.as_deref()).map_err(Error::refused)?;
    let mut problems = Problems::default();
    let setup = Setup::new(scenario, &world.setup.registry, &mut problems);
    problems.check(&setup.scenario.source)?;
    let group = Group::for_new(world, &setup.scenario.species[index], count, area);
    if count > 0 && group.len() == 0 {
        let place = if area.is_some() { "there" } else { "in this world" };
        return Err(Error::refused(format!(
            "there is no free ground {place} that {} can stand on",
            quoted(creature.name())
        )));
    }
    insert_species(world, setup, index as u16);
    group.spawn(world, index as u16, count);
    world.entities.refresh_snapshot();
    Ok(())
}

/// Species are indexed in order of name, so those after the `new` one move up.
fn insert_species(world: &mut World, setup: Setup, new: u16) {
    let renumbered = |species: u16| species + u16::from(species >= new);
    let World { land, entities, measures, journal, .. } = world;
    for (identity, keeping) in entities.ecs.query_mut::<(&mut Identity, Option<&mut Keeping>)>() {
        identity.species = renumbered(identity.species);
        // Kept intents were chosen before the new species existed, so every animal decides again.
        keeping.into_iter().for_each(|keeping| keeping.0 = None);
    }
    entities.snapshot = Snapshot::new(&setup.scenario.species, *setup.scenario.terrain.topology());
    measures.renumber(renumbered);
    journal.censuses.insert(new.into(), Default::default());
    journal.evolution.renumber(renumbered);
    let mut cost_maps = land.cost_maps.to_vec();
    cost_maps.insert(new.into(), Arc::clone(&land.terrain));
    land.cost_maps = cost_maps.into();
    land.update_cost_maps(&setup.scenario.species);
    world.setup = setup;
}
