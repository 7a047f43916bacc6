//! Running one simulation to its end, and what is kept of it.
//!
//! Sweeps store these types. A key added to one needs a default, so that older folders still open.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Recorder, Retention, rounded};
use crate::sort::CollectTree;
use crate::tooling::{Sample, initial_value};
use crate::{Census, Error, Simulation};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunOutcome {
    pub tick: u64,
    pub digest: String,
    pub species: BTreeMap<String, Tally>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub series: Vec<SeriesSample>,
    /// Whether the world's script ended it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stopped: bool,
    /// Final values.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub measures: BTreeMap<String, f64>,
    /// The names of the values in each sample of the series, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sampled: Vec<String>,
    /// By species and cause.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub deaths: BTreeMap<String, BTreeMap<String, u64>>,
    /// What the world's script wrote, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub tables: BTreeMap<String, StoredTable>,
    /// A failed run has only this and its tick.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredTable {
    pub columns: Vec<String>,
    /// CSV with no header: the tick, and then the columns up to the last that the row has.
    pub rows: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub end: SpeciesState,
    /// Its population averaged over every tick, the first and last included.
    pub mean: f64,
    /// When it died out.
    pub extinct_tick: Option<u64>,
    pub births: u64,
    pub deaths: u64,
    pub faults: u64,
    pub mutates: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpeciesState {
    pub population: u64,
    /// Means, in the order of `Traits::NAMES`. Plants and the extinct have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SeriesSample {
    pub tick: u64,
    /// In order of name.
    pub species: Vec<SpeciesState>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub measures: Vec<Option<f64>>,
}

pub(crate) fn digest_text(world: &Simulation) -> String {
    format!("{:016x}", world.digest())
}

impl RunOutcome {
    /// Runs up to `ticks` ticks, sampling at the start, every `every` ticks and at the end. `None` if interrupted.
    pub fn of(
        simulation: &mut Simulation,
        ticks: u64,
        every: Option<u64>,
        is_stopped: fn() -> bool,
        mut after_tick: impl FnMut(&Simulation) -> Result<(), Error>,
    ) -> Result<Option<Self>, Error> {
        simulation.check_has_not_failed()?;
        let mut recorder = Recorder::new(simulation, every.unwrap_or(u64::MAX), Retention::All);
        let first_tick = simulation.tick();
        while simulation.tick() - first_tick < ticks && !simulation.has_stopped() {
            if is_stopped() {
                return Ok(None);
            }
            let stepped = simulation.try_step();
            stepped.and(after_tick(simulation))?;
            recorder.record(simulation);
        }
        Ok(Some(Self::at_end(simulation, recorder, every.is_some())))
    }

    /// `recorder` has followed every tick of the run.
    pub fn at_end(simulation: &Simulation, mut recorder: Recorder, keeps_series: bool) -> Self {
        recorder.finish(simulation);
        let first_tick = recorder.samples()[0].tick;
        let series = || recorder.samples().iter().filter(|_| keeps_series);
        let sampled: BTreeSet<&String> = series().flat_map(|sample| sample.measures.names()).collect();
        let stored = |sample: &Sample| SeriesSample {
            tick: sample.tick,
            species: states(sample),
            measures: sampled.iter().map(|name| sample.measures.get(name)).collect(),
        };
        let last = recorder.samples().last().map(|last| &last.measures);
        let last = last
            .into_iter()
            .flat_map(|last| last.names().iter().filter_map(|name| Some((name.clone(), last.get(name)?))));
        Self {
            tick: simulation.tick(),
            digest: digest_text(simulation),
            stopped: simulation.has_stopped(),
            species: tallies(simulation, &recorder, simulation.tick() - first_tick),
            series: series().map(|sample| stored(sample)).collect(),
            measures: last.collect_tree(),
            sampled: sampled.into_iter().cloned().collect(),
            deaths: deaths(simulation),
            tables: BTreeMap::new(),
            error: None,
        }
    }

    /// Keeps only the error's first line, which has the location and cause.
    pub fn failed(tick: u64, error: &Error) -> Self {
        Self { tick, error: Some(error.to_string().lines().next().unwrap_or_default().to_owned()), ..Self::default() }
    }

    pub fn faults(&self) -> u64 {
        self.species.values().map(|tally| tally.faults).sum()
    }

    pub fn measure(&self, name: &str) -> Option<f64> {
        self.measures.get(name).copied().or_else(|| self.untaken(name, self.tick))
    }

    /// A measure's final value, or a species' final population.
    pub fn value(&self, name: &str) -> Option<f64> {
        let population = self.species.get(name).filter(|_| !self.measures.contains_key(name));
        population.map(|tally| tally.end.population as f64).or_else(|| self.measure(name))
    }

    /// Like [`Self::value`], for a sample of the series.
    pub fn reader<'a>(&'a self, name: &'a str) -> impl Fn(&SeriesSample) -> Option<f64> + 'a {
        let measure = self.sampled.iter().position(|held| held == name);
        let species = self.species.keys().position(|held| held == name);
        move |sample| match (measure, species) {
            (None, Some(at)) => Some(sample.species.get(at)?.population as f64),
            _ => measure.and_then(|at| *sample.measures.get(at)?).or_else(|| self.untaken(name, sample.tick)),
        }
    }

    fn untaken(&self, name: &str, tick: u64) -> Option<f64> {
        initial_value(name, tick, |owner| self.species.contains_key(owner))
    }
}

fn deaths(simulation: &Simulation) -> BTreeMap<String, BTreeMap<String, u64>> {
    let by_cause = |census: &Census| census.by_cause().map(|(cause, count)| (cause.to_owned(), count)).collect_tree();
    simulation.censuses().map(|(name, census)| (name.to_owned(), by_cause(census))).collect_tree()
}

fn states(sample: &Sample) -> Vec<SpeciesState> {
    let states = sample.censuses.iter().zip(&sample.traits).map(|(census, means)| SpeciesState {
        population: census.population(),
        traits: means.iter().flat_map(|means| means.values().map(rounded)).collect(),
    });
    states.collect()
}

fn tallies(simulation: &Simulation, recorder: &Recorder, ticks: u64) -> BTreeMap<String, Tally> {
    let (totals, ends) = (recorder.totals(), recorder.samples().last().map(|last| states(last)).unwrap_or_default());
    let tallies = simulation.censuses().zip(ends).enumerate().map(|(index, ((name, census), end))| {
        let tally = Tally {
            mean: rounded(totals[index].sum as f64 / (ticks as f64 + 1.0)),
            extinct_tick: totals[index].last_tick_alive.filter(|_| end.population == 0).map(|tick| tick + 1),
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
