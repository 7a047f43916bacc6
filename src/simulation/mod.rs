//! The living world. Each phase of a tick has a file, and [`Simulation::step`] lists them.

mod births;
mod bookings;
mod census;
mod components;
mod contests;
mod deaths;
mod digest;
mod edits;
mod events;
mod export;
mod faults;
mod guard;
mod heredity;
mod inspect;
mod metabolism;
mod movement;
mod newcomer;
mod offspring;
mod open;
mod organism;
mod parallel;
mod pending;
mod plants;
mod populate;
mod retune;
mod room;
mod save;
mod store;
#[cfg(test)]
mod tests;
mod think;
mod timing;
mod turn;
mod version_1;
mod walls;

use std::sync::Arc;
use std::time::Duration;

pub use census::{Cause, Census};
pub(crate) use edits::Edit;
pub(crate) use events::Event;
pub(crate) use faults::fault_identity;
pub(crate) use inspect::{Explanation, Inspection};
pub(crate) use open::Origin;
pub use organism::Organism;
pub(crate) use parallel::thread_pool;
use store::Store;
pub(crate) use timing::PHASES;
use timing::{Phase, Stopwatch};

use crate::behaviour::{Behaviour, Behaviours, Niche};
use crate::navigation::{Terrain, Trails};
use crate::random::{Purpose, StreamKey};
use crate::scenario::spec::TrailsSpec;
use crate::scenario::{Problems, Scenario, key_path};
use crate::{Error, ErrorKind};

/// Ticks between tidyings of the store.
const TIDY_EVERY: u64 = 128;

/// Each species' behaviour. Plants have none.
type BySpecies = Arc<[Option<Arc<dyn Behaviour>>]>;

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
#[derive(Clone)]
pub struct Simulation {
    scenario: Scenario,
    registry: Behaviours,
    behaviours: BySpecies,
    /// By species too.
    niches: Arc<[Niche]>,

    tick: u64,
    /// These start as the scenario's, and follow edits.
    terrain: Arc<Terrain>,
    trails: Arc<Trails>,
    trails_spec: Arc<TrailsSpec>,
    store: Store,
    censuses: Vec<Census>,

    events: Vec<Event>,
    faults: Vec<String>,
    phase_times: [Duration; PHASES.len()],
}

impl Simulation {
    /// The scenario's world at tick 0.
    ///
    /// # Errors
    /// If it names a behaviour that is not in `behaviours`, a script does not compile, or its
    /// organisms do not fit.
    pub fn new(scenario: &Scenario, behaviours: &Behaviours) -> Result<Self, Error> {
        let mut problems = Problems::default();
        let mut simulation = Self::empty(scenario, behaviours, &mut problems);
        simulation.populate(&mut problems);
        problems.check(&scenario.source)?;
        Ok(simulation)
    }

    fn empty(scenario: &Scenario, behaviours: &Behaviours, problems: &mut Problems) -> Self {
        Self {
            scenario: scenario.clone(),
            registry: behaviours.clone(),
            behaviours: behaviours_by_species(scenario, behaviours, problems),
            niches: niches(scenario),
            tick: 0,
            terrain: Arc::clone(&scenario.terrain),
            trails: Arc::clone(&scenario.trails),
            trails_spec: Arc::new(scenario.spec.trails.clone()),
            store: Store::new(),
            censuses: vec![Census::default(); scenario.species.len()],
            events: Vec::new(),
            faults: Vec::new(),
            phase_times: Default::default(),
        }
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        let mut stopwatch = Stopwatch::start();
        self.events.clear();
        self.run_timed_events();
        self.censuses.iter_mut().for_each(Census::count_tick);
        let wishes = self.think();
        stopwatch.lap(Phase::Thinking);

        self.land_blows(wishes.blows);
        self.share_food(wishes.bites);
        stopwatch.lap(Phase::Contests);

        self.settle_right_of_way();
        let mut pending = self.move_and_burn();
        stopwatch.lap(Phase::Movement);

        self.grow_plants(&mut pending);
        stopwatch.lap(Phase::Plants);

        let newborn = self.grant_room(wishes.births, &pending);
        self.bury(pending.deaths);
        self.deliver(newborn);
        stopwatch.lap(Phase::BirthsAndDeaths);

        self.tick += 1;
        self.store.refresh();
        if self.tick.is_multiple_of(TIDY_EVERY) {
            self.store.tidy();
        }
        stopwatch.lap(Phase::Grid);
        self.phase_times = stopwatch.laps;
    }

    /// Ticks completed so far.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The scenario that it follows.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The terrain as it stands now.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// The trails as they stand now.
    pub fn trails(&self) -> &Trails {
        &self.trails
    }

    pub(crate) fn shared_terrain(&self) -> Arc<Terrain> {
        Arc::clone(&self.terrain)
    }

    pub(crate) fn trails_spec(&self) -> &TrailsSpec {
        &self.trails_spec
    }

    /// All the behaviours that its scenario could name.
    pub(crate) fn registry(&self) -> &Behaviours {
        &self.registry
    }

    /// A generous estimate of the memory that a clone takes.
    pub(crate) fn bytes(&self) -> usize {
        self.store.bytes()
    }

    /// How long each of [`PHASES`] took on the last tick.
    pub(crate) fn phase_times(&self) -> [Duration; PHASES.len()] {
        self.phase_times
    }

    /// This tick's random stream for `purpose`.
    fn key(&self, purpose: Purpose) -> StreamKey {
        StreamKey::new(self.scenario.seed(), self.tick, purpose)
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Simulation")
            .field("scenario", &self.scenario.name())
            .field("tick", &self.tick)
            .finish_non_exhaustive()
    }
}

fn behaviours_by_species(scenario: &Scenario, registry: &Behaviours, problems: &mut Problems) -> BySpecies {
    let behaviours = scenario.species.iter().map(|species| {
        let key = || key_path!("species", species.name, "behaviour");
        if species.is_plant() {
            None
        } else if species.is_scripted() {
            compile(&species.behaviour, scenario).map_err(|error| problems.add_error(key(), error)).ok()
        } else {
            registry.for_species(species, scenario).map_err(|cause| problems.add(key(), cause)).ok()
        }
    });
    behaviours.collect()
}

#[cfg(feature = "luau")]
fn compile(name: &str, scenario: &Scenario) -> Result<Arc<dyn Behaviour>, Error> {
    let unread = || Error::new(ErrorKind::Script, format!("the script {name} has not been read"));
    Ok(Arc::new(crate::script::Script::new(name, scenario.files.texts.get(name).ok_or_else(unread)?)?))
}

#[cfg(not(feature = "luau"))]
fn compile(_name: &str, _scenario: &Scenario) -> Result<Arc<dyn Behaviour>, Error> {
    Err(Error::new(ErrorKind::Script, "this build has no Luau; turn on the crate's `luau` feature"))
}

fn niches(scenario: &Scenario) -> Arc<[Niche]> {
    (0..scenario.species.len()).map(|index| Niche::of(index, &scenario.species)).collect()
}
