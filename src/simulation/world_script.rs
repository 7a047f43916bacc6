//! The turn of the world's own script, and the context that it runs in.

use std::cell::Cell;
use std::sync::Arc;

use hecs::{Component, Entity};

use super::birth::{self, starting_body};
use super::edit::{self, DirtyAreas};
use super::moved_bodies::Place;
use super::roster::{Located, Roster};
use super::world::World;
use crate::behaviour::{Drawing, Printed, WorldAccess, WorldContext, WorldResult, WorldScript, panics};
use crate::field::Field;
use crate::geometry::{Point, Rect, Square};
use crate::ground::{Ground, Patch};
use crate::measure::Measures;
use crate::organism::{Body, Energy, Id, Identity, Memory, Organism, Shown, Species, Table, Tint};
use crate::random::{Purpose, Random, StreamKey};
use crate::scenario::limits::{MAX_ORGANISMS, WORLD_MEMORY_LIMIT};
use crate::scenario::{Folder, Placed, Scenario};
use crate::{Error, ErrorKind};

/// The limits for one turn.
const MAX_DRAWINGS: usize = 100_000;
const MAX_LOGS: usize = 1_000_000;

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
        printed: Printed::default(),
        drawings: 0,
        logs: 0,
        has_opened_memory: false,
        opened_memories: Vec::new(),
        searches: Cell::new(0),
    };
    let result = panics::contain(|| part(&*script, &mut WorldAccess::new(&mut context)))
        .unwrap_or_else(|panic| Err(panic.into()));
    let memory = context.check_memories();
    context.finish();
    result.and_then(|()| Ok(memory?)).map_err(|cause| match cause.downcast_ref::<Error>() {
        Some(located) if located.kind() == ErrorKind::Script => located.clone(),
        _ => Error::in_file(ErrorKind::Script, world.setup.scenario.spec.world_script().unwrap_or_default(), cause),
    })
}

struct ScriptContext<'a> {
    world: &'a mut World,
    roster: Roster,
    random: Random,
    printed: Printed,
    drawings: usize,
    logs: usize,
    painted: DirtyAreas,
    has_opened_memory: bool,
    /// The organisms whose memories the script has opened, to be checked when the turn ends.
    opened_memories: Vec<(Id, Entity)>,
    /// How many searches have drawn a tie-break key in this turn.
    searches: Cell<u64>,
}

impl ScriptContext<'_> {
    fn species(&self, index: u16) -> &Species {
        &self.scenario().species[usize::from(index)]
    }

    fn living_entity(&self, id: Id) -> Option<Entity> {
        self.world.entities.find(id).map(|(entity, _)| entity).filter(|&entity| !self.roster.is_removed(entity))
    }

    fn find_living(&self, id: Id) -> Option<Located> {
        self.roster.locate(id, &self.world.entities).filter(|it| !self.roster.is_removed(it.place.entity))
    }

    /// A living organism's component, which is added as `blank` if it has none.
    fn part_or<Part: Component>(&mut self, id: Id, blank: Part) -> Option<&mut Part> {
        let (entity, ecs) = (self.living_entity(id)?, &mut self.world.entities.ecs);
        if !ecs.satisfies::<&Part>(entity) {
            ecs.insert_one(entity, blank).ok()?;
        }
        ecs.query_one_mut::<&mut Part>(entity).ok()
    }

    fn check_memories(&mut self) -> Result<(), String> {
        if self.has_opened_memory {
            self.world.script.memory.check_and_cache(WORLD_MEMORY_LIMIT)?;
        }
        let limit = self.scenario().rules().memory_limit;
        let mut memories = self.world.entities.ecs.view_mut::<&mut Memory>();
        self.opened_memories.iter().try_for_each(|&(id, entity)| {
            let checked = memories.get_mut(entity).map_or(Ok(()), |memory| memory.0.check_and_cache(limit));
            checked.map_err(|cause| format!("organism {id}'s {cause}"))
        })
    }

    fn finish(self) {
        let World { entities, journal, .. } = self.world;
        self.printed.into_lines().into_iter().for_each(|line| journal.world_printed(line));
        self.roster.finish(entities);
        edit::apply_ground_change(self.world, &self.painted);
    }
}

fn count_up_to(limit: usize, what: &str, count: &mut usize) -> Result<(), String> {
    *count += 1;
    if *count <= limit { Ok(()) } else { Err(format!("this is past the limit of {limit} {what} in one turn")) }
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
        self.roster.count()
    }

    fn living(&self, species: Option<u16>) -> Vec<Id> {
        self.roster
            .living(species.map(|species| (species, self.species(species).layer())), &self.world.entities.snapshot)
    }

    fn organism(&self, id: Id) -> Option<Organism<'_>> {
        self.world.entities.organism(id, self.scenario())
    }

    fn body(&self, id: Id) -> Option<(Identity, Body)> {
        self.roster.locate(id, &self.world.entities).map(|Located { place, .. }| {
            (place.identity, Body { position: place.square.centre, radius: place.square.radius })
        })
    }

    fn is_alive(&self, id: Id) -> bool {
        self.living_entity(id).is_some()
    }

    fn centres_in(&self, area: Rect, species: Option<u16>, visit: &mut dyn FnMut(Id, Point)) {
        self.roster.centres_in(area, species, self.world, |found, is_wanted| {
            if is_wanted {
                let (id, centre) = found.id_and_centre();
                visit(id, centre);
            }
        });
    }

    fn next_tie_break(&self) -> StreamKey {
        self.world.key(Purpose::Sight).of(self.searches.replace(self.searches.get() + 1))
    }

    fn count_in(&self, area: Rect, species: Option<u16>) -> usize {
        let mut count = 0;
        self.roster.centres_in(area, species, self.world, |_, is_wanted| count += usize::from(is_wanted));
        count
    }

    fn next_placed(&self, species: u16, at: Point) -> Placed {
        birth::next_placed(self.world, species, at)
    }

    fn spawn(&mut self, placed: &Placed) -> Option<Id> {
        let (species, square) = starting_body(self.scenario(), placed);
        let square = Square { centre: self.world.land.terrain.topology().wrap(square.centre), ..square };
        let has_room = self.roster.count_with_removed() < MAX_ORGANISMS as usize
            && self.roster.has_room(species, square, None, self.world);
        let identity = has_room.then(|| birth::place_without_refresh(self.world, placed))?;
        let (entity, _) = self.world.entities.find(identity.id)?;
        self.roster
            .add(Place { identity, entity, square }, &self.world.setup.scenario.species[usize::from(placed.species)]);
        Some(identity.id)
    }

    fn remove(&mut self, id: Id, cause: &str) {
        let Some(organism) = self.find_living(id) else { return };
        self.world.entities.unlink_all(id);
        self.roster.remove(&organism);
        let Place { identity, square, .. } = organism.place;
        self.world.journal.died_of(identity, &self.world.setup.scenario.species, square.centre, cause);
    }

    fn set_down(&mut self, id: Id, to: Point) -> bool {
        let Some(mut organism) = self.find_living(id) else { return false };
        let Place { identity, entity, square: before } = organism.place;
        let species = &self.world.setup.scenario.species[usize::from(identity.species)];
        let square = Square { centre: self.world.land.terrain.topology().wrap(to), ..before };
        let has_room = self.roster.has_room(species, square, Some(entity), self.world);
        if has_room && square != before {
            organism.place.square = square;
            self.roster.set_down(&organism, species);
            self.world.entities.set_down((entity, organism.layer), square.centre);
        }
        has_room
    }

    fn organism_memory(&mut self, id: Id) -> Option<&mut Table> {
        let entity = self.living_entity(id)?;
        if self.opened_memories.last() != Some(&(id, entity)) {
            self.opened_memories.push((id, entity));
        }
        self.world.entities.ecs.query_one_mut::<&mut Memory>(entity).ok().map(|memory| &mut memory.0)
    }

    fn shown(&mut self, id: Id) -> Option<&mut Table> {
        self.part_or(id, Shown(Table::new())).map(|shown| &mut shown.0)
    }

    fn tint(&mut self, id: Id, colour: Option<[u8; 3]>) {
        self.part_or(id, Tint(None)).into_iter().for_each(|tint| tint.0 = colour);
    }

    fn link(&mut self, ends: [Id; 2], name: &str) {
        if ends.into_iter().all(|id| self.is_alive(id)) {
            self.world.entities.link(ends, name);
        }
    }

    fn unlink(&mut self, ends: [Id; 2], name: Option<&str>) {
        self.world.entities.unlink(ends, name);
    }

    fn link_count(&self) -> usize {
        self.world.entities.link_count
    }

    fn log(&mut self, name: &str, organism: Option<Id>, amount: Option<f64>) -> Result<(), String> {
        count_up_to(MAX_LOGS, "logs", &mut self.logs)?;
        let who = organism.and_then(|id| self.body(id)).map(|(identity, body)| (identity, body.position));
        self.world.journal.world_logged(name, who, &self.world.setup.scenario.species, amount);
        Ok(())
    }

    fn feed(&mut self, id: Id, amount: f64) {
        let Some(entity) = self.living_entity(id) else { return };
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

        self.roster.renumber(&self.world.entities.snapshot);
        self.painted.extend(result?);
        Ok(())
    }

    fn ground(&self) -> Option<&Ground> {
        self.world.land.ground.as_deref()
    }

    fn paint(&mut self, patches: &[Patch]) -> Result<(), Error> {
        let held = self.ground().map_or(0, |ground| ground.kinds()[0]);
        patches.iter().try_for_each(|patch| self.scenario().check_even([held, patch.kind])).map_err(Error::refused)?;
        let ground = Arc::make_mut(self.world.land.ensure_ground());
        self.painted.extend(ground.paint_within_limit(patches).map_err(Error::refused)?);
        Ok(())
    }

    fn draw(&mut self, drawing: Drawing) -> Result<(), String> {
        count_up_to(MAX_DRAWINGS, "drawings", &mut self.drawings)?;
        self.world.journal.drew(drawing);
        Ok(())
    }

    fn print(&mut self, line: &str) {
        self.printed.add(line);
    }

    fn row(&mut self, table: &str, values: Table) {
        self.world.journal.wrote_row(table, values);
    }

    fn random(&mut self) -> f64 {
        self.random.fraction()
    }

    fn stop(&mut self) {
        self.world.script.has_stopped = true;
    }
}
