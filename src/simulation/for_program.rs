//! What only the command line and the window ask of a world.

use std::sync::Arc;

use super::api::MadeFrom;
use super::observe::{Explanation, Rehearsal};
use super::observe::{Populations, Sample};
use super::persist::{self, registry};
use super::timing::PhaseTimes;
use super::world::World;
use super::{Simulation, sunlight};
use crate::Error;
use crate::behaviour::{Behaviours, Drawing};
use crate::field::Field;
use crate::ground::Ground;
use crate::navigation::Terrain;
use crate::organism::Identity;
use crate::organism::Layer;
use crate::organism::{Organism, Snapshot};
use crate::scenario::Files;
use crate::scenario::Scenario;
use crate::scenario::spec::TrailsSpec;

impl Simulation {
    /// The digest as users see it.
    pub(crate) fn digest_text(&self) -> String {
        format!("{:016x}", self.digest())
    }

    /// Gives also what had to be left out, in words.
    pub(crate) fn to_scenario(&self) -> Result<(Scenario, Vec<String>), Error> {
        persist::as_scenario(&self.world, self.organisms().collect())
    }

    pub(crate) fn populations(&self) -> Populations<'_> {
        let World { tick, entities, fields, measures, journal, .. } = &self.world;
        let (censuses, species) = (&journal.censuses, &self.scenario().species);
        Populations { tick: *tick, censuses, ecs: &entities.ecs, species, fields, scripted: measures }
    }

    /// Runs one tick, and gives the world's failure as an error.
    pub(crate) fn try_step(&mut self) -> Result<(), Error> {
        self.step();
        self.check_has_not_failed()
    }

    /// What scripts printed at file level, each line after its script's name.
    pub(crate) fn printed_at_load(&self) -> impl Iterator<Item = String> {
        self.world
            .setup
            .printed_at_load
            .iter()
            .flat_map(|(name, lines)| lines.iter().map(move |line| format!("{name}: {line}")))
    }

    pub(crate) fn living_animals(&self) -> u64 {
        self.world.entities.snapshot.count(Layer::Animals) as u64
    }

    /// The living animals summed over the ticks.
    pub(crate) fn animal_ticks(&self) -> u64 {
        let censuses = self.scenario().species.iter().zip(&self.world.journal.censuses);
        censuses
            .filter(|(species, _)| !species.is_plant())
            .map(|(_, census)| census.organism_ticks())
            .fold(0, u64::saturating_add)
    }

    /// `None` for a plant.
    pub(crate) fn explain(&self, organism: &Organism) -> Option<Explanation> {
        Explanation::of(organism, &self.world.environment())
    }

    /// `None` for a plant, and for a user's behaviour in Rust, which might notice being called.
    pub(crate) fn rehearse(&self, organism: &Organism) -> Option<Rehearsal> {
        let mind = self.world.setup.behaviours[usize::from(organism.vitals.species)].as_deref()?;
        let is_ours = organism.species.is_scripted() || self.registry().is_built_in(&organism.species.behaviour);
        Rehearsal::of(organism, Some(mind).filter(|_| is_ours)?, &self.world.environment())
    }

    /// Compiles a scenario's scripts and runs their top levels, and gives what is wrong with them.
    pub(crate) fn check_scripts(scenario: &Scenario, behaviours: &Behaviours) -> Result<(), Error> {
        let mut problems = crate::scenario::Problems::default();
        super::setup::Setup::new(scenario.clone(), behaviours, &mut problems);
        problems.check(&scenario.source)
    }

    /// Sorted by name.
    pub(crate) fn fields(&self) -> &[Field] {
        &self.world.fields
    }

    /// What scripts drew on the last tick.
    pub(crate) fn drawings(&self) -> &[Drawing] {
        self.world.journal.drawings()
    }

    /// The samples that came with its save, from before the tick at which it was loaded.
    pub(crate) fn saved_history(&self) -> Vec<Arc<Sample>> {
        if let MadeFrom::Save(attachments) = &*self.made_from { attachments.history() } else { Vec::new() }
    }

    /// Visits those that have a `Part`, in no set order. It costs nothing for those that do not.
    pub(crate) fn for_each_with<Part: hecs::Component>(&self, mut visit: impl FnMut(Identity, &Part)) {
        self.world.entities.ecs.query::<(&Identity, &Part)>().iter().for_each(|(&who, part)| visit(who, part));
    }

    /// The same for two parts.
    pub(crate) fn for_each_with_both<One: hecs::Component, Other: hecs::Component>(
        &self,
        mut visit: impl FnMut(Identity, &One, &Other),
    ) {
        self.world
            .entities
            .ecs
            .query::<(&Identity, &One, &Other)>()
            .iter()
            .for_each(|(&who, one, other)| visit(who, one, other));
    }

    /// The factor on plants' growth in the next tick.
    pub(crate) fn weather(&self) -> f64 {
        sunlight::weather(self.scenario(), self.tick())
    }

    pub(crate) fn shared_terrain(&self) -> Arc<Terrain> {
        Arc::clone(&self.world.land.terrain)
    }

    pub(crate) fn shared_ground(&self) -> Option<&Arc<Ground>> {
        self.world.land.ground.as_ref()
    }

    pub(crate) fn trails_spec(&self) -> &TrailsSpec {
        &self.world.land.trails_spec
    }

    /// All the behaviours that its scenario could name.
    pub(crate) fn registry(&self) -> &Behaviours {
        &self.world.setup.registry
    }

    /// The files that it holds. A change to one acts only once a setting names it.
    pub(crate) fn files_mut(&mut self) -> &mut Files {
        &mut self.world.setup.scenario.files
    }

    /// A generous estimate of the memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        let ecs = &self.world.entities.ecs;
        let cells: usize = self.world.fields.iter().map(|field| size_of_val(&field.values()[..])).sum();
        let memory = 4 * self.world.script.memory.bytes(1).unwrap_or(0);
        let cells = cells + self.shared_ground().map_or(0, |ground| ground.kinds().len());
        65_536 + cells + memory + registry::bytes(ecs) + ecs.len() as usize * (Snapshot::BYTES_A_BODY + 32)
    }

    /// How long each phase took on the last tick.
    pub(crate) fn phase_times(&self) -> PhaseTimes {
        self.phase_times
    }
}
