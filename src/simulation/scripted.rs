//! The turn of the world's own script, and the world as it is lent for that.

use std::sync::Arc;

use super::birth::{self, Reservations};
use super::edit::{self, Repainted};
use super::entities::Entities;
use super::roster::{Member, Roster};
use super::world::World;
use crate::behaviour::{Drawing, Printed, WorldAccess, WorldContext, WorldResult, WorldScript, panics};
use crate::field::Field;
use crate::ground::{Ground, Patch};
use crate::measure::Measures;
use crate::organism::{Energy, Handle, Id, Layer, Organism, Slot, Table, organism_at};
use crate::random::{Purpose, Random};
use crate::scenario::limits::WORLD_MEMORY_LIMIT;
use crate::scenario::{Folder, Placed, Scenario};
use crate::{Error, ErrorKind};

/// In one turn.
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
        painted: Repainted::new(world),
        world,
        spawned: Reservations::default(),
        printed: Printed::default(),
        drawings: 0,
        has_opened_memory: false,
    };
    let result = panics::contain(|| part(&*script, &mut WorldAccess::new(&mut context)))
        .unwrap_or_else(|panic| Err(panic.into()));
    let memory =
        if context.has_opened_memory { context.world.script.memory.check_and_note(WORLD_MEMORY_LIMIT) } else { Ok(()) };
    context.give_back();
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
    painted: Repainted,
    has_opened_memory: bool,
}

impl ScriptContext<'_> {
    fn living_member(&self, id: Id) -> Option<Member> {
        self.roster.find_living(id, &self.world.entities.snapshot)
    }

    fn layer_of(&self, species: u16) -> Layer {
        if self.scenario().species[usize::from(species)].is_plant() { Layer::Plants } else { Layer::Animals }
    }

    fn give_back(self) {
        let World { entities, journal, .. } = self.world;
        self.printed.into_lines().into_iter().for_each(|line| journal.world_printed(line));
        for member in self.roster.into_removed() {
            entities.ecs.despawn(member.entity).expect("no one is removed twice");
            entities.snapshot.outdate(member.layer);
        }
        entities.refresh_snapshot();
        edit::follow_ground(self.world, &self.painted);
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

    fn headcount(&self) -> usize {
        self.roster.count_living()
    }

    fn living(&self, species: Option<u16>) -> Vec<Id> {
        self.roster.living(species.map(|species| (species, self.layer_of(species))), &self.world.entities.snapshot)
    }

    fn organism(&self, id: Id) -> Option<Organism<'_>> {
        let Member { entity, layer, .. } = self.roster.find(id, &self.world.entities.snapshot)?;
        organism_at(entity, layer, &self.world.entities.ecs, &self.scenario().species)
    }

    fn is_alive(&self, id: Id) -> bool {
        self.living_member(id).is_some()
    }

    fn spawn(&mut self, placed: &Placed) -> Option<Id> {
        let has_room = birth::has_room(self.world, placed, self.roster.count(), &self.spawned, |id| !self.is_alive(id));
        let (identity, entity, square) = has_room.then(|| birth::place_unseen(self.world, placed))?;
        let species = &self.world.setup.scenario.species[usize::from(placed.species)];
        self.spawned.try_reserve_for(species, square);
        self.roster.add(Member { identity, entity, layer: self.layer_of(placed.species) });
        Some(identity.id)
    }

    fn remove(&mut self, id: Id, cause: &str) {
        let Some(member) = self.living_member(id) else { return };
        let Some(square) = self.organism(id).map(|organism| organism.vitals.body.square()) else { return };
        self.roster.remove(member);
        let World { setup, journal, .. } = self.world;
        if setup.scenario.species[usize::from(member.identity.species)].is_solid {
            self.spawned.release(square);
        }
        journal.died_of(member.identity, &setup.scenario.species, square.centre, cause);
    }

    fn feed(&mut self, id: Id, amount: f64) {
        let Some(Member { entity, layer, .. }) = self.living_member(id) else { return };
        let Entities { ecs, snapshot, .. } = &mut self.world.entities;
        let (energy, &Slot(slot)) = ecs.query_one_mut::<(&mut Energy, &Slot)>(entity).expect("it is alive");
        energy.amount = (energy.amount + amount).clamp(0.0, energy.capacity);
        // One spawned in this turn is not in the snapshot yet.
        if let Some(body) = snapshot.get(Handle { id, layer, slot }) {
            snapshot.update_energy(body.handle(), *energy);
        }
    }

    fn set(&mut self, path: &str, value: String) -> Result<(), Error> {
        let folder = std::mem::replace(&mut self.world.setup.scenario.files.folder, Folder::Barred);
        let result = edit::set_in_turn(self.world, &[(path.to_owned(), value)]);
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
