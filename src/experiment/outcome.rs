//! Running one simulation to its end, and what is kept of it.
//!
//! Sweeps store these types. A key added to one needs a default, so that older folders still open.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::rounded;
use crate::Simulation;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunOutcome {
    pub tick: u64,
    pub digest: String,
    pub species: BTreeMap<String, Tally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<Sample>,
}

/// How one species fared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub end: State,
    /// Its population averaged over every tick, the first and last included.
    pub mean: f64,
    /// The tick since which it has had no members, if it had some before.
    pub extinct_tick: Option<u64>,
    pub births: u64,
    pub deaths: u64,
    pub faults: u64,
    pub mutates: bool,
}

/// One species at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub population: u64,
    /// Means, in the order of `Traits::NAMES`. Plants and the extinct have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub tick: u64,
    /// In order of name.
    pub species: Vec<State>,
}

/// One species' population, followed tick by tick.
#[derive(Clone, Default)]
struct Course {
    sum: u64,
    last_tick_alive: Option<u64>,
}

impl RunOutcome {
    /// Runs `ticks` ticks, with a sample at the start, after each `every` ticks and at the end.
    /// Gives nothing if `is_stopped` ends it early.
    pub fn of(simulation: &mut Simulation, ticks: u64, every: Option<u64>, is_stopped: fn() -> bool) -> Option<Self> {
        let (mut courses, mut series) = (vec![Course::default(); simulation.censuses().count()], Vec::new());
        for done in 0..=ticks {
            if is_stopped() {
                return None;
            } else if done > 0 {
                simulation.step();
            }
            for (course, (_, census)) in courses.iter_mut().zip(simulation.censuses()) {
                course.sum += census.population();
                if census.population() > 0 {
                    course.last_tick_alive = Some(simulation.tick());
                }
            }
            if every.is_some_and(|every| done.is_multiple_of(every) || done == ticks) {
                series.push(Sample { tick: simulation.tick(), species: states(simulation) });
            }
        }
        let digest = simulation.digest_text();
        Some(Self { tick: simulation.tick(), digest, species: tallies(simulation, &courses, ticks), series })
    }
}

fn states(simulation: &Simulation) -> Vec<State> {
    let states = simulation.censuses().zip(simulation.mean_traits()).map(|((_, census), means)| State {
        population: census.population(),
        traits: means.into_iter().flat_map(|means| means.values().map(rounded)).collect(),
    });
    states.collect()
}

fn tallies(simulation: &Simulation, courses: &[Course], ticks: u64) -> BTreeMap<String, Tally> {
    let tallies = simulation.censuses().zip(states(simulation)).enumerate().map(|(index, ((name, census), end))| {
        let tally = Tally {
            mean: rounded(courses[index].sum as f64 / (ticks as f64 + 1.0)),
            extinct_tick: courses[index].last_tick_alive.filter(|_| end.population == 0).map(|tick| tick + 1),
            births: census.births(),
            deaths: census.total_deaths(),
            faults: census.faults(),
            mutates: simulation.scenario().species[index].numbers.mutation > 0.0,
            end,
        };
        (name.to_owned(), tally)
    });
    tallies.collect()
}
