//! A document, and what each edit does to it.

use std::sync::Arc;

use super::fit::has_land;
use super::founders::Founders;
use crate::Error;
use crate::geometry::{Rect, RectGrid};
use crate::organism::heredity;
use crate::scenario::limits::MAX_LISTED;
use crate::scenario::spec::Spec;
use crate::scenario::{Files, Placed, Scenario, Setting};
use crate::simulation::api::{MadeFrom, Simulation};
use crate::simulation::edit::{self, Edit, EditKind, Paint};
use crate::simulation::land::Land;
use crate::simulation::observe::Event;
use crate::simulation::persist::{Attachments, StoredStart, with_land};
use crate::simulation::setup::Setup;
use crate::simulation::world::World;

/// A wall's corners may move this far when it is written as a corner and a size, and read back.
const ROUNDING: f64 = 1e-5;

/// Its scenario is always valid, but may ask for more organisms than fit. A start leaves those out.
#[derive(Clone)]
pub(crate) struct Document {
    pub(super) scenario: Scenario,
    pub(super) founders: Founders,
}

impl Document {
    /// The document of a newly opened world. `settings` are those that it was opened with.
    pub(super) fn of(world: &Simulation, settings: &[Setting]) -> Self {
        match &*world.made_from {
            MadeFrom::Scenario(scenario) => {
                let founders = Founders::at_start(scenario, &vec![true; scenario.placed.len()]);
                Self { scenario: Scenario::clone(scenario), founders }
            }
            MadeFrom::Save(Attachments { start, .. }, _) => {
                let stored = start.as_ref().and_then(|start| Self::stored(start, world)?.with_settings(settings).ok());
                stored.unwrap_or_else(|| Self::inferred(world))
            }
        }
    }

    fn stored(start: &StoredStart, world: &Simulation) -> Option<Self> {
        let Scenario { source, files, .. } = world.scenario().clone();
        let read = Scenario::read(source.name.clone(), &start.scenario.to_string(), files).ok()?;
        let founders = Founders::of_save(start.ids.clone(), world);
        (start.ids.len() == read.placed.len()).then(|| Self { scenario: Scenario { source, ..read }, founders })
    }

    /// For a save with no document. Differences from its scenario count as the user's edits, unless a script or an
    /// event could have made them.
    fn inferred(world: &Simulation) -> Self {
        let scenario = world.scenario();
        let ids = (1..).map(crate::Id::new).take(scenario.placed.len()).collect();
        let plain = Self { scenario: scenario.clone(), founders: Founders::of_save(ids, world) };
        if scenario.spec.script.is_some() || !scenario.spec.events.is_empty() {
            return plain;
        }
        let (mut founders, mut spec) = (plain.founders.clone(), Spec::clone(&scenario.spec));
        let absent = scenario.species.iter().zip(scenario.starting_counts()).filter(|&(_, number)| number == 0);
        absent.for_each(|(species, _)| founders.list_the_counted(&species.name, u32::MAX, &mut spec, world));
        Self::written(scenario, spec, &world.world.land, founders).unwrap_or(plain)
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn with_files(&self, files: Files) -> Self {
        Self { scenario: Scenario { files, ..self.scenario.clone() }, founders: self.founders.clone() }
    }

    /// Applies `edit` to `world`, and returns the edited document. `start` is that world as it began. An error may
    /// leave the world edited, so pass a copy.
    pub fn edited(&self, world: &mut Simulation, edit: &Edit, start: &Simulation) -> Result<Self, Error> {
        let earlier = world.events().len();
        world.apply(edit)?;
        let edited = self.following(edit, world, &world.events()[earlier..], start);
        edited.map_err(|error| error.reworded(|cause| format!("the world could not start with this: {cause}")))
    }

    /// `events` say who came or went by the edit.
    fn following(&self, edit: &Edit, world: &Simulation, events: &[Event], start: &Simulation) -> Result<Self, Error> {
        let (mut founders, mut spec) = (self.founders.clone(), Spec::clone(&self.scenario.spec));
        match &edit.0 {
            EditKind::Set(settings) => return self.with_settings(settings),
            EditKind::SetField { .. } => return Err(Error::refused("a scenario cannot hold a whole field's values")),
            EditKind::GoOn | EditKind::Script { .. } | EditKind::Reload(_) => return Ok(self.clone()),
            EditKind::Place { .. } | EditKind::Brush(_, Paint::Scatter(_)) => founders.add(events, &mut spec),
            EditKind::Release { creature, count, area } => {
                // Those who were put in one place are listed, as if each had been added by hand.
                let (scenario, _) = self.scenario.with_creature(creature, if area.is_some() { 0 } else { *count })?;
                let (mut spec, mut land) = (Spec::clone(&scenario.spec), Land::of(&scenario));
                founders.add(if area.is_some() { events } else { &[] }, &mut spec);
                land.terrain = Arc::clone(&self.scenario.terrain);
                return Self::written(&scenario, spec, &land, founders);
            }
            EditKind::Remove(_) => founders.remove(events, &mut spec),
            EditKind::Brush(swath, Paint::Clear(only)) => {
                let bounds = self.scenario.terrain.bounds();
                founders.clear(&RectGrid::new(edit::outline(swath, bounds), bounds), only.as_deref(), &mut spec, start);
                founders.remove(events, &mut spec);
            }
            &EditKind::Goal(id, to) => world.organism(id).iter().for_each(|it| founders.give_goal(it, to, &mut spec)),
            EditKind::RemoveObstacle(obstacle) => {
                let is_it = |own: &&Rect| own.min.distance(obstacle.min).max(own.max.distance(obstacle.max)) < ROUNDING;
                // A timed event may have built it.
                let Some(own) = self.scenario.terrain.obstacles().iter().find(is_it) else { return Ok(self.clone()) };
                return self.with_land_edit(&Edit::remove_obstacle(*own), start);
            }
            _ => return self.with_land_edit(edit, start),
        }
        Self::written(&self.scenario, spec, &Land::of(&self.scenario), founders)
    }

    /// The edit is made in the empty world, where no event or script has changed the land.
    fn with_land_edit(&self, edit: &Edit, start: &Simulation) -> Result<Self, Error> {
        let mut empty = World::empty(Setup { scenario: self.scenario.clone(), ..start.world.setup.clone() });
        let before = empty.land.clone();
        edit::apply(&mut empty, edit)?;
        let (mut founders, mut spec) = (self.founders.clone(), Spec::clone(&empty.setup.scenario.spec));
        // As in a running world, a plant is removed if it can no longer stand there.
        let is_lost = |placed: &Placed| {
            let stands_on = |land| has_land(&self.scenario, land, placed);
            self.scenario.species[usize::from(placed.species)].is_plant()
                && !stands_on(&empty.land)
                && stands_on(&before)
        };
        founders.keep_only(&Vec::from_iter(self.scenario.placed.iter().map(|placed| !is_lost(placed))), &mut spec);
        let edited = Self::written(&self.scenario, spec, &empty.land, founders)?;
        edited.scenario.check_reads_back().map(|()| edited)
    }

    /// Listed animals follow their species' numbers as the living do, and only a new seed moves the rocks.
    fn with_settings(&self, settings: &[Setting]) -> Result<Self, Error> {
        let (old, new) = (&self.scenario, self.scenario.with_all(settings)?);
        let keeps_rocks = new.seed() != old.seed() || new.terrain.obstacles() == old.terrain.obstacles();
        if keeps_rocks && old.spec.organisms.iter().all(|organism| organism.traits.is_empty()) {
            return Ok(Self { scenario: new, founders: self.founders.clone() });
        }
        let mut spec = Spec::clone(&new.spec);
        for (organism, placed) in spec.organisms.iter_mut().zip(&*old.placed).filter(|(it, _)| !it.traits.is_empty()) {
            let [before, after] = [old, &new].map(|scenario| &scenario.species[usize::from(placed.species)]);
            let traits = heredity::rescale(placed.individual.traits(before), &before.numbers, &after.numbers);
            organism.traits = traits.unlike(&after.numbers);
        }
        let mut land = Land::of(&new);
        if !keeps_rocks {
            land.terrain = Arc::clone(&old.terrain);
        }
        Self::written(&new, spec, &land, self.founders.clone())
    }

    fn written(scenario: &Scenario, spec: Spec, land: &Land, founders: Founders) -> Result<Self, Error> {
        if spec.organisms.len() > MAX_LISTED {
            return Err(Error::refused(format!("a scenario lists at most {MAX_LISTED} organisms")));
        }
        Ok(Self { scenario: with_land(scenario, spec, land)?, founders })
    }

    pub fn attachments(&self) -> Attachments {
        let mut scenario = serde_json::json!(self.scenario.spec);
        scenario["name"] = self.scenario.name().into();
        let start = StoredStart { scenario, ids: self.founders.listed_ids().to_vec() };
        Attachments { start: Some(start), ..Attachments::default() }
    }

    /// A generous estimate of the memory that it does not share with the document before it.
    pub fn bytes(&self) -> usize {
        let Scenario { spec, terrain, ground, .. } = &self.scenario;
        let cells = ground.as_ref().map_or(0, |laid| laid.ground.kinds().len());
        let points: usize = spec.fields.values().flat_map(|field| &field.patches).map(|it| 4 + it.along.len()).sum();
        let parts = spec.organisms.len() + spec.events.len() + spec.trails.links.len() + terrain.obstacles().len();
        let own = spec.species.values().flat_map(|species| &species.individuals);
        let individuals: usize = own.map(|individual| 1024 + 12 * individual.weights.len()).sum();
        16_384 + 2048 * spec.species.len() + individuals + 2 * cells + 16 * points + 320 * parts
    }
}
