//! The methods of `Simulation` and `Edit` that are part of [`crate::tooling`].

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::api::MadeFrom;
use super::edit::{EditKind, Paint};
use super::inspect::Inspection;
use super::observe::{Ancestor, LineId, Lines, MeasureValues, Sample, names_of};
use super::persist::{self, Attachments, registry};
use super::setup::Setup;
use super::timing::PhaseTimes;
use super::{Edit, Event, Simulation, sunlight};
use crate::Error;
use crate::behaviour::{Behaviours, Drawing};
use crate::files::OutputFile;
use crate::geometry::Swath;
use crate::ground::Ground;
use crate::navigation::Terrain;
use crate::organism::{Id, Snapshot};
use crate::scenario::spec::TrailsSpec;
use crate::scenario::{Files, Problems, Scenario};

impl Simulation {
    /// Returns the world even if its script's setup fails.
    pub(crate) fn new_or_failed(scenario: &Scenario, behaviours: &Behaviours) -> Result<Self, Error> {
        Self::populated(scenario, behaviours).map(Self::set_up)
    }

    /// Compiles a scenario's scripts and runs their top levels.
    pub(crate) fn check_scripts(scenario: &Scenario, behaviours: &Behaviours) -> Result<(), Error> {
        let mut problems = Problems::default();
        Setup::new(scenario.clone(), behaviours, &mut problems);
        problems.check(&scenario.source)
    }

    pub(crate) fn check_has_not_failed(&self) -> Result<(), Error> {
        self.failure().cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn save_to(&self, mut file: OutputFile, attachments: Attachments) -> Result<(), Error> {
        self.check_has_not_failed()
            .map_err(|error| error.reworded(|_| file.error("the world failed in the middle of a tick").to_string()))?;
        persist::write_save(&self.world, attachments, &mut file).map_err(|cause| file.error(cause))?;
        file.finish()
    }

    /// The world as a scenario, and a description of what that leaves out.
    pub(crate) fn to_scenario(&self) -> Result<(Scenario, Vec<String>), Error> {
        persist::as_scenario(&self.world, self.organisms().collect())
    }

    /// The measures of the world's script keep their last values. It shares their names with an `earlier` sample.
    pub(crate) fn sample(&self, with_measures: bool, earlier: Option<&Sample>) -> Sample {
        let measures = with_measures.then(|| {
            let mut values = self.measures();
            values.extend(self.world.measures.last_of_world().map(|(name, value)| (name.to_string(), value)));
            MeasureValues::new(values, earlier.map(|sample| &sample.measures))
        });
        let species = names_of(&self.scenario().species, earlier.map(|sample| &sample.species));
        Sample::new(
            self.tick(),
            species,
            &self.world.journal.censuses,
            &self.world.entities.ecs,
            measures.unwrap_or_default(),
        )
    }

    /// The samples that came with its save, from before the tick at which it was loaded.
    pub(crate) fn saved_history(&self) -> Vec<Arc<Sample>> {
        if let MadeFrom::Save(attachments, species) = &*self.made_from {
            attachments.history(species)
        } else {
            Vec::new()
        }
    }

    pub(crate) fn inspect(&self, id: Id) -> Option<Inspection> {
        self.organism(id).map(|organism| Inspection::of(&organism, &self.world))
    }

    /// What scripts printed at file level, each line after its script's name.
    pub(crate) fn printed_at_load(&self) -> impl Iterator<Item = String> {
        let printed = self.world.setup.printed_at_load.iter();
        printed.flat_map(|(name, lines)| lines.iter().map(move |line| format!("{name}: {line}")))
    }

    /// The lines of descent, and their log of events.
    pub(crate) fn lines(&self) -> &Arc<Lines> {
        self.world.journal.evolution.lines()
    }

    /// The named line of a living animal.
    pub(crate) fn line_of(&self, id: Id) -> LineId {
        self.world.journal.evolution.line_of(id)
    }

    /// The family tree of an even sample of at most `max` of a species' living, in order of id.
    pub(crate) fn ancestors(&self, species: usize, max: usize) -> Vec<Ancestor> {
        let living = Vec::from_iter(self.animals().filter(|it| it.species_index() == species).map(|it| it.id()));
        self.world.journal.evolution.ancestors(living.iter().copied().step_by(living.len().div_ceil(max).max(1)))
    }

    pub(crate) fn link_count(&self) -> usize {
        self.world.entities.link_count
    }

    /// What scripts drew on the last tick.
    pub(crate) fn drawings(&self) -> &[Drawing] {
        self.world.journal.drawings()
    }

    /// The factor on plants' growth in the next tick.
    pub(crate) fn weather(&self) -> f64 {
        sunlight::weather(self.scenario(), self.tick())
    }

    /// A pointer that differs once the field has changed. Being weak, it does not make the engine copy the cells.
    pub(crate) fn field_version(&self, index: usize) -> Weak<Vec<f64>> {
        Arc::downgrade(self.world.fields[index].shared_values())
    }

    /// A field's values, with NaN in each cell that has no data.
    pub(crate) fn field_with_gaps(&self, index: usize) -> Vec<f64> {
        self.world.fields[index].values_with_gaps()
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

    /// The files that it holds. A change to one acts only once a setting names it.
    pub(crate) fn files_mut(&mut self) -> &mut Files {
        &mut self.world.setup.scenario.files
    }

    /// A generous estimate of the memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        let ecs = &self.world.entities.ecs;
        let cells: usize = self.world.fields.iter().map(|field| size_of_val(field.values())).sum();
        let memory = 4 * self.world.script.memory.bytes(1).unwrap_or(0);
        let cells = cells + self.shared_ground().map_or(0, |ground| ground.kinds().len());
        let row = |event: &Event| {
            if let Event::Row { values, .. } = event { 128 + 4 * values.bytes(1).unwrap_or(0) } else { 0 }
        };
        let memory = memory + self.events().iter().map(row).sum::<usize>();
        self.world.journal.evolution.bytes()
            + 65_536
            + cells
            + memory
            + registry::bytes(ecs)
            + ecs.len() as usize * (Snapshot::BYTES_PER_BODY + 32)
    }

    /// How long each phase took on the last tick.
    pub(crate) fn phase_times(&self) -> PhaseTimes {
        self.phase_times
    }
}

impl Edit {
    /// Every script and module at once, by name. It reads no file, so it is the same when played again.
    pub(crate) fn reload(texts: BTreeMap<String, Arc<str>>) -> Self {
        Self(EditKind::Reload(texts))
    }

    pub(crate) fn trails(trails: TrailsSpec) -> Self {
        Self(EditKind::Trails(trails))
    }

    pub(crate) fn brush(swath: Swath, paint: Paint) -> Self {
        Self(EditKind::Brush(swath, paint))
    }

    pub(crate) fn is_setting(&self) -> bool {
        matches!(self.0, EditKind::Set(_))
    }
}
