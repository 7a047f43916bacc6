//! The turn of the world's own script, and the context that it runs in.

use std::sync::Arc;

use super::birth::{self, Reservations};
use super::edit::{self, DirtyAreas};
use super::roster::Roster;
use super::world::World;
use crate::behaviour::{Drawing, Printed, WorldAccess, WorldContext, WorldResult, WorldScript, panics};
use crate::field::Field;
use crate::ground::{Ground, Patch};
use crate::measure::Measures;
use crate::organism::{Energy, Id, Identity, Layer, Organism, Table};
use crate::random::{Purpose, Random};
use crate::scenario::limits::WORLD_MEMORY_LIMIT;
use crate::scenario::{Folder, Placed, Scenario};
use crate::{Error, ErrorKind};

const MAX_DRAWINGS: usize = 100_000;

/// Runs one `part` of the script, if the world has one.
pub(super) fn take_turn(
    world: &mut World,
    part: fn(&dyn WorldScript, &mut WorldAccess) -> WorldResult,
) -> Result<(), Error> {
    let Some(script) = world.setup.world_script.clone() else { return Ok(()) };
    let mut context = ScriptContext {
        random: world.key(Purpose::World).stream(),
        roster: Roster::new(&world.entities),
        painted: DirtyAreas::new(world),
        world,
        spawned: Reservations::default(),
        printed: Printed::default(),
        drawings: 0,
        has_opened_memory: false,
    };
    let result = panics::contain(|| part(&*script, &mut WorldAccess::new(&mut context)))
        .unwrap_or_else(|panic| Err(panic.into()));
    let memory = if context.has_opened_memory {
        context.world.script.memory.check_and_cache(WORLD_MEMORY_LIMIT)
    } else {
        Ok(())
    };
    context.finish();
    result.and_then(|()| Ok(memory?)).map_err(|cause| match cause.downcast_ref::<Error>() {
        Some(located) if located.kind() == ErrorKind::Script => located.clone(),
        _ => Error::in_file(ErrorKind::Script, world.setup.scenario.spec.world_script().unwrap_or_default(), cause),
    })
}

struct ScriptContext<'a> {
    world: &'a mut World,
    roster: Roster,
    spawned: Reservations,
    random: Random,
    printed: Printed,
    drawings: usize,
    painted: DirtyAreas,
    has_opened_memory: bool,
}

impl ScriptContext<'_> {
    fn layer_of(&self, species: u16) -> Layer {
        if self.scenario().species[usize::from(species)].is_plant() { Layer::Plants } else { Layer::Animals }
    }

    fn finish(self) {
        let World { entities, journal, .. } = self.world;
        self.printed.into_lines().into_iter().for_each(|line| journal.world_printed(line));
        for id in self.roster.removed {
            entities.despawn(id, entities.find(id).expect("no one is removed twice"));
        }
        entities.refresh_snapshot();
        edit::apply_ground_change(self.world, &self.painted);
    }
}

impl WorldContext for ScriptContext<'_> {
    fn scenario(&self) -> &Scenario {
        &self.world.setup.scenario
    }

    fn tick(&self) -> u64 {
        self.world.tick
    }

    fn params(&self) -> &Arc<Table> {
        &self.world.setup.params
    }

    fn memory(&mut self) -> &mut Table {
        self.has_opened_memory = true;
        &mut self.world.script.memory
    }

    fn fields(&self) -> &[Field] {
        &self.world.fields
    }

    fn fields_mut(&mut self) -> &mut [Field] {
        &mut self.world.fields
    }

    fn measures(&mut self) -> &mut Measures {
        &mut self.world.measures
    }

    fn population(&self, species: u16) -> u64 {
        self.world.journal.censuses[usize::from(species)].population()
    }

    fn living_count(&self) -> usize {
        self.roster.count() - self.roster.removed.len()
    }

    fn living(&self, species: Option<u16>) -> Vec<Id> {
        self.roster.living(species.map(|species| (species, self.layer_of(species))), &self.world.entities.snapshot)
    }

    fn organism(&self, id: Id) -> Option<Organism<'_>> {
        self.world.entities.organism(id, self.scenario())
    }

    fn is_alive(&self, id: Id) -> bool {
        self.world.entities.find(id).is_some() && !self.roster.removed.contains(&id)
    }

    fn spawn(&mut self, placed: &Placed) -> Option<Id> {
        let has_room = birth::has_room(self.world, placed, self.roster.count(), &self.spawned, |id| {
            self.roster.removed.contains(&id)
        });
        let (identity, square) = has_room.then(|| birth::place_without_refresh(self.world, placed))?;
        let species = &self.world.setup.scenario.species[usize::from(placed.species)];
        self.spawned.try_reserve_for(species, square);
        self.roster.spawned.push(identity);
        Some(identity.id)
    }

    fn remove(&mut self, id: Id, cause: &str) {
        let Some(organism) = self.organism(id).filter(|_| self.is_alive(id)) else { return };
        let (identity, square) = (Identity { id, species: organism.species_index() as u16 }, organism.body.square());
        if organism.own_species.is_solid {
            self.spawned.release(square);
        }
        self.roster.removed.insert(id);
        self.world.journal.died_of(identity, &self.world.setup.scenario.species, square.centre, cause);
    }

    fn feed(&mut self, id: Id, amount: f64) {
        let Some((entity, _)) = self.world.entities.find(id).filter(|_| self.is_alive(id)) else { return };
        // One spawned in this turn is not in the snapshot yet.
        let (handle, entities) = (self.world.entities.handle(id), &mut self.world.entities);
        let energy = entities.ecs.query_one_mut::<&mut Energy>(entity).expect("it is alive");
        energy.amount = (energy.amount + amount).clamp(0.0, energy.capacity);
        handle.into_iter().for_each(|handle| entities.snapshot.update_energy(handle, *energy));
    }

    fn set(&mut self, path: &str, value: String) -> Result<(), Error> {
        let folder = std::mem::replace(&mut self.world.setup.scenario.files.folder, Folder::Forbidden);
        let result = edit::set_from_script(self.world, &[(path.to_owned(), value)]);
        self.world.setup.scenario.files.folder = folder;
        self.painted.extend(result?);
        Ok(())
    }

    fn ground(&self) -> Option<&Ground> {
        self.world.land.ground.as_deref()
    }

    fn paint(&mut self, patches: &[Patch]) -> Result<(), Error> {
        let ground = Arc::make_mut(self.world.land.ensure_ground());
        self.painted.extend(ground.paint_within_limit(patches).map_err(Error::refused)?);
        Ok(())
    }

    fn draw(&mut self, drawing: Drawing) -> Result<(), String> {
        if self.drawings >= MAX_DRAWINGS {
            return Err(format!("this is past the limit of {MAX_DRAWINGS} drawings in one turn"));
        }
        self.drawings += 1;
        self.world.journal.drew(drawing);
        Ok(())
    }

    fn print(&mut self, line: &str) {
        self.printed.add(line);
    }

    fn random(&mut self) -> f64 {
        self.random.fraction()
    }

    fn stop(&mut self) {
        self.world.script.has_stopped = true;
    }
}
