//! The public interface of a world. Each method only delegates.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::entities::Entities;
use super::observe::{self, Census, Event, SpeciesNames, names_of};
use super::persist::{self, Attachments, registry};
use super::setup::Setup;
use super::systems::GivenIntents;
use super::timing::PhaseTimes;
use super::world::World;
use super::{Edit, birth, edit, schedule, world_script};
use crate::Error;
use crate::behaviour::Behaviours;
use crate::field::{Field, field_named};
use crate::files::OutputFile;
use crate::geometry::Point;
use crate::navigation::{Terrain, Trails};
use crate::organism::{Columns, Id, Layer, Organism, organisms_in, species_named};
use crate::scenario::{Problems, Scenario};

/// A world in motion.
///
/// One scenario and seed give one history, on any number of threads and across a save. Ticks run on
/// the current [rayon](https://docs.rs/rayon) thread pool. A clone goes on exactly as the original would.
///
/// ```
/// use terrarium::{Behaviours, Scenario, Simulation};
///
/// let mut world = Simulation::new(&Scenario::built_in("meadow")?, &Behaviours::new())?;
/// for _ in 0..100 {
///     world.step();
/// }
/// assert!(world.census("rabbit").is_some_and(|rabbits| rabbits.population() > 0));
/// # Ok::<(), terrarium::Error>(())
/// ```
pub struct Simulation {
    pub(super) world: World,
    pub(super) phase_times: PhaseTimes,
    pub(super) made_from: Arc<MadeFrom>,
}

pub(super) enum MadeFrom {
    /// Before the world's script changed any values.
    Scenario(Box<Scenario>),
    /// With the names of the species at the time of loading.
    Save(Attachments, SpeciesNames),
}

impl Simulation {
    /// The scenario's world at tick 0.
    ///
    /// # Errors
    /// If it names a behaviour that is not in `behaviours`, a script does not compile, its
    /// organisms do not fit, or the setup of its own script fails.
    pub fn new(scenario: &Scenario, behaviours: &Behaviours) -> Result<Self, Error> {
        let simulation = Self::new_or_failed(scenario, behaviours)?;
        simulation.check_has_not_failed().map(|()| simulation)
    }

    /// The world with its organisms placed, before its script's `setup` has run.
    pub(super) fn populated(scenario: &Scenario, behaviours: &Behaviours) -> Result<Self, Error> {
        let mut problems = Problems::default();
        let mut world = World::empty(Setup::new(scenario.clone(), behaviours, &mut problems));
        world.paint_patches();
        birth::populate(&mut world, &mut problems);
        problems.check(&scenario.source)?;
        Ok(Self::of(world, MadeFrom::Scenario(Box::new(scenario.clone()))))
    }

    pub(super) fn set_up(mut self) -> Self {
        self.world.journal.failure =
            world_script::take_turn(&mut self.world, |script, world| script.setup(world)).err();
        self
    }

    pub(super) fn of(world: World, made_from: MadeFrom) -> Self {
        Self { world, phase_times: PhaseTimes::default(), made_from: Arc::new(made_from) }
    }

    pub(super) fn loaded((world, attachments): (World, Attachments)) -> Self {
        let species = names_of(&world.setup.scenario.species, None);
        Self::of(world, MadeFrom::Save(attachments, species))
    }

    /// Resumes a save, which goes on tick for tick as if it had never stopped. `behaviours` must
    /// hold the Rust behaviours that it names.
    ///
    /// ```
    /// # use terrarium::{Behaviours, Scenario, Simulation};
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("meadow.save");
    /// let behaviours = Behaviours::new();
    /// let mut world = Simulation::new(&Scenario::built_in("meadow")?, &behaviours)?;
    /// world.step();
    /// world.save(&path)?;
    /// assert_eq!(Simulation::load(&path, &behaviours)?.digest(), world.digest());
    /// # Ok::<(), terrarium::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, is from a newer release or names an unknown behaviour.
    pub fn load(path: impl AsRef<Path>, behaviours: &Behaviours) -> Result<Self, Error> {
        persist::load(path.as_ref(), behaviours).map(Self::loaded)
    }

    /// Writes the world to one file, with its scenario and scripts. The file is replaced whole or not at all.
    ///
    /// # Errors
    /// If the file cannot be written, or the world has [failed](Self::failure).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.save_to(OutputFile::create(path.as_ref())?, Attachments::default())
    }

    /// The contents of a save, as [`Self::save`] would write them.
    ///
    /// # Errors
    /// If the world has [failed](Self::failure).
    pub fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        self.check_has_not_failed()?;
        let mut bytes = Vec::new();
        persist::write_save(&self.world, Attachments::default(), &mut bytes).expect("it is all in memory");
        Ok(bytes)
    }

    /// Resumes the contents of a save.
    ///
    /// # Errors
    /// As for [`Self::load`].
    pub fn from_bytes(bytes: &[u8], behaviours: &Behaviours) -> Result<Self, Error> {
        persist::from_bytes(bytes, Path::new("save"), behaviours).map(Self::loaded)
    }

    /// Another run of the same experiment. A world that was made from a scenario starts afresh with this seed. One that
    /// was resumed from a save goes on from where it stands, with this seed for all that follows.
    ///
    /// # Errors
    /// If the scenario cannot start with this seed, as when its organisms find no room.
    pub fn reseeded(&self, seed: u64) -> Result<Self, Error> {
        if let MadeFrom::Scenario(scenario) = &*self.made_from {
            return Self::new(&scenario.with("seed", seed)?, self.behaviours());
        }
        let mut world = self.clone();
        world.apply(&Edit::set("seed", seed)).map(|()| world)
    }

    /// Runs one tick, unless the world has [failed](Self::failure) or [stopped](Self::has_stopped).
    pub fn step(&mut self) {
        self.run_tick(&GivenIntents::default());
    }

    /// As [`Self::step`].
    ///
    /// # Errors
    /// If the world has failed, on this tick or before.
    pub fn try_step(&mut self) -> Result<(), Error> {
        self.step_with([])
    }

    pub(super) fn run_tick(&mut self, given: &GivenIntents) {
        if self.failure().is_none() && !self.has_stopped() {
            self.phase_times = schedule::run_tick(&mut self.world, given);
        }
    }

    /// Whether the world's script has ended the run. The world can still be saved, and any edit lets it go on.
    pub fn has_stopped(&self) -> bool {
        self.world.script.has_stopped
    }

    /// Why the world has stopped for good, if it has: its own script failed, or an animal's turn took many seconds.
    ///
    /// Going on would spoil an experiment, or let the clock decide a history. So the world can still be read, but no
    /// longer stepped, edited or saved. An animal's turn leaves its tick unfinished; the script fails after a whole one.
    pub fn failure(&self) -> Option<&Error> {
        self.world.journal.failure.as_ref()
    }

    /// Changes the world between ticks. What comes of it is added to the [events](Self::events).
    ///
    /// ```
    /// use terrarium::{Behaviours, Edit, Event, Point, Scenario, Simulation};
    ///
    /// let field = r#"{ "world": { "width": 200, "height": 200 }, "species": { "fox": { "kind": "carnivore" } } }"#;
    /// let mut world = Simulation::new(&Scenario::from_json(field)?, &Behaviours::new())?;
    /// world.apply(&Edit::place("fox", Point::new(50.0, 80.0)))?;
    /// let Some(&Event::Placed { id, .. }) = world.events().last() else { unreachable!() };
    /// world.apply(&Edit::set("species.fox.speed", 4))?;
    /// assert_eq!(world.organism(id).map(|fox| fox.speed()), Some(4.0));
    /// # Ok::<(), terrarium::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it cannot be done. Nothing has changed then.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        self.check_has_not_failed()?;
        edit::apply(&mut self.world, edit)
    }

    /// What happened in the last tick and in any edits since, in order. Those whom the scenario
    /// starts with have no event, and a save holds none.
    pub fn events(&self) -> &[Event] {
        self.world.journal.events()
    }

    /// Ticks completed so far.
    pub fn tick(&self) -> u64 {
        self.world.tick
    }

    /// The scenario that it follows.
    pub fn scenario(&self) -> &Scenario {
        &self.world.setup.scenario
    }

    /// The terrain as it stands now.
    pub fn terrain(&self) -> &Terrain {
        &self.world.land.terrain
    }

    /// The terrain as one species walks it: with its paces and costs, and with what bars it among the obstacles.
    pub fn terrain_for(&self, species: &str) -> Option<&Terrain> {
        Some(&self.world.land.cost_maps[species_named(&self.scenario().species, species).ok()?])
    }

    /// The name of the type of ground at a point, unless that is outside the world.
    pub fn ground_at(&self, point: Point) -> Option<&str> {
        let point = self.terrain().topology().wrap(point);
        let kind = self.terrain().bounds().admits(point).then(|| self.world.land.kind_at(point))?;
        Some(&self.scenario().ground_types[kind].name)
    }

    /// The trails as they stand now.
    pub fn trails(&self) -> &Trails {
        &self.world.land.trails
    }

    /// The behaviours that its scenario can name.
    pub fn behaviours(&self) -> &Behaviours {
        &self.world.setup.registry
    }

    /// The living, in order of id.
    pub fn organisms(&self) -> impl Iterator<Item = Organism<'_>> {
        self.in_layers(&Layer::LIVING, None).into_iter()
    }

    /// The living plants, in order of id.
    pub fn plants(&self) -> impl Iterator<Item = Organism<'_>> {
        self.in_layers(&[Layer::Plants], None).into_iter()
    }

    /// The living animals and agents, in order of id.
    pub fn animals(&self) -> impl Iterator<Item = Organism<'_>> {
        self.in_layers(&[Layer::Animals, Layer::Passive], None).into_iter()
    }

    /// The carcasses, in order of id. Their energy is the share that is neither eaten nor rotten.
    pub fn carcasses(&self) -> impl Iterator<Item = Organism<'_>> {
        self.in_layers(&[Layer::Carcasses], None).into_iter()
    }

    /// The living of one species, or of all, as columns of numbers.
    ///
    /// # Errors
    /// If there is no such species.
    pub fn columns(&self, species: Option<&str>) -> Result<Columns<'_>, Error> {
        let all = &*self.scenario().species;
        let Some(name) = species else { return Ok(Columns::new(self.organisms().collect(), all)) };
        let index = species_named(all, name).map_err(Error::refused)?;

        Ok(Columns::new(self.in_layers(&[all[index].layer()], Some(index)), &all[index..=index]))
    }

    fn in_layers(&self, layers: &[Layer], species: Option<usize>) -> Vec<Organism<'_>> {
        organisms_in(layers, species, &self.world.entities.ecs, &self.scenario().species, self.scenario().seed())
    }

    /// The living organism with this id. It takes constant time, once the first call has built an index.
    pub fn organism(&self, id: Id) -> Option<Organism<'_>> {
        self.world.entities.organism(id, self.scenario())
    }

    /// Each link's two ends, the lower id first, and its name if it has one. They are sorted.
    pub fn links(&self) -> impl Iterator<Item = (Id, Id, Option<String>)> {
        let links = self.world.entities.links().into_iter();
        links.map(|(one, other, name)| (one, other, (!name.is_empty()).then(|| name.into())))
    }

    /// The ancestry of the living by first parents, in Newick format. There is one tree, on a line of its own, for each
    /// founder that is alive or has living descendants. Labels are ids, and lengths are the ticks between births. Of
    /// the dead, it holds only founders and those from whom two or more branches lead to the living.
    pub fn family_tree(&self) -> String {
        self.world.journal.evolution.newick(&self.world.entities.ecs)
    }

    /// The counts of the species with exactly this name.
    pub fn census(&self, species: &str) -> Option<&Census> {
        self.censuses().find(|&(name, _)| name == species).map(|(_, census)| census)
    }

    /// Every species' name and counts, sorted by name.
    pub fn censuses(&self) -> impl Iterator<Item = (&str, &Census)> {
        self.scenario().species.iter().map(|species| species.name.as_str()).zip(&self.world.journal.censuses)
    }

    /// Every measure by name, as the last tick left it: those that scripts record and count, `SPECIES.energy.sum`,
    /// `SPECIES.GENE.mean`, `SPECIES.GENE.sd` and `FIELD.sum`. A mean over no one is left out. It takes a pass over
    /// every organism and cell.
    pub fn measures(&self) -> BTreeMap<String, f64> {
        let World { entities, fields, measures, .. } = &self.world;
        observe::measure(&entities.ecs, &self.scenario().species, fields, measures)
    }

    /// The fields, sorted by name.
    pub fn fields(&self) -> &[Field] {
        &self.world.fields
    }

    /// The field with this name. Names ignore letter case, `_` and `-`.
    ///
    /// # Errors
    /// If there is no such field.
    pub fn field(&self, name: &str) -> Result<&Field, Error> {
        field_named(self.fields(), name).map(|index| &self.fields()[index]).map_err(Error::refused)
    }

    /// The value of a field's cell, unless the point is outside the world.
    ///
    /// # Errors
    /// If there is no such field.
    pub fn sense(&self, field: &str, at: Point) -> Result<Option<f64>, Error> {
        Ok(self.field(field)?.value_at(at))
    }

    /// The first 20 different faults since this simulation was made or loaded, as `file:line: cause`, or
    /// `behaviour: cause` where there is no line. Those on one line, or that differ only in numbers, count as one.
    pub fn faults(&self) -> &[String] {
        self.world.journal.faults()
    }

    /// A hash of all state that can affect the future. Two runs with one digest and the same Rust
    /// behaviours go on alike. Names of files are left out. Compare digests within one release only.
    pub fn digest(&self) -> u64 {
        persist::digest(&self.world)
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        let World { setup, land, tick, entities, fields, measures, script, journal } = &self.world;
        let entities = Entities::new(registry::copy(&entities.ecs), entities.next_id, &setup.scenario);
        let world = World {
            setup: setup.clone(),
            land: land.clone(),
            tick: *tick,
            entities,
            fields: fields.clone(),
            measures: measures.clone(),
            script: script.clone(),
            journal: journal.clone(),
        };
        Self { world, phase_times: self.phase_times, made_from: Arc::clone(&self.made_from) }
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Simulation")
            .field("scenario", &self.scenario().name())
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
