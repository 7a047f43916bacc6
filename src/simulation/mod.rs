//! The living world. Each phase of a tick has a file, and [`Simulation::step`] lists them.

mod births;
mod contests;
mod deaths;
mod digest;
mod edits;
mod events;
mod export;
mod guard;
mod heredity;
mod metabolism;
mod movement;
mod observe;
mod open;
mod parallel;
mod plants;
mod populate;
mod room;
mod save;
mod store;
#[cfg(test)]
mod tests;
mod think;
mod turn;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use edits::Edit;
pub use events::{Cause, Census};
pub(crate) use events::{Event, fault_identity};
pub use observe::Organism;
pub(crate) use observe::{Explanation, Inspection};
pub(crate) use parallel::thread_pool;
use store::Store;

use crate::Error;
use crate::behaviour::{Behaviour, Behaviours, Niche};
use crate::navigation::{Terrain, Trails};
use crate::random::{Key, Purpose};
use crate::scenario::spec::TrailsSpec;
use crate::scenario::{Problems, Scenario, key_path};

/// The parts of a tick that are timed, in order.
pub(crate) const PHASES: [&str; 6] =
    ["think and route", "attacks and bites", "move and burn", "plants", "births and deaths", "grid"];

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
    behaviours: Behaviours,
    /// Both by species. Plants have no behaviour.
    minds: Arc<[Option<Arc<dyn Behaviour>>]>,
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
            behaviours: behaviours.clone(),
            minds: minds(scenario, behaviours, problems),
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
        self.events.clear();
        let mut clock = Instant::now();
        let mut laps = [Duration::ZERO; PHASES.len()];
        let mut lap = |phase: usize| laps[phase] = std::mem::replace(&mut clock, Instant::now()).elapsed();

        self.follow_timeline();
        self.censuses.iter_mut().for_each(Census::count_tick);
        let wishes = self.think();
        lap(0);
        self.land_blows(wishes.blows);
        self.share_food(wishes.bites);
        lap(1);
        self.settle_right_of_way();
        let mut changes = self.move_and_burn();
        lap(2);
        self.grow_plants(&mut changes);
        lap(3);
        let newborn = self.grant_room(wishes.births, &mut changes);
        self.bury(changes.deaths);
        self.deliver(newborn);
        lap(4);
        self.tick += 1;
        self.store.refresh(self.tick);
        lap(5);
        self.phase_times = laps;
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

    pub(crate) fn behaviours(&self) -> &Behaviours {
        &self.behaviours
    }

    /// How long each of [`PHASES`] took on the last tick.
    pub(crate) fn phase_times(&self) -> [Duration; PHASES.len()] {
        self.phase_times
    }

    /// This tick's random stream for `purpose`.
    fn key(&self, purpose: Purpose) -> Key {
        Key::new(self.scenario.seed(), self.tick, purpose)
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

fn minds(scenario: &Scenario, behaviours: &Behaviours, problems: &mut Problems) -> Arc<[Option<Arc<dyn Behaviour>>]> {
    let minds = scenario.species.iter().map(|species| {
        let mind = (!species.is_plant()).then(|| behaviours.for_species(species, scenario))?;
        mind.map_err(|cause| problems.add(key_path!("species", species.name, "behaviour"), cause)).ok()
    });
    minds.collect()
}

fn niches(scenario: &Scenario) -> Arc<[Niche]> {
    (0..scenario.species.len()).map(|index| Niche::of(index, &scenario.species)).collect()
}
