//! How a run ended, for people and for programs.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use super::console::table;
use crate::simulation::PHASES;
use crate::words::clipped;
use crate::{Cause, Simulation};

#[derive(Serialize)]
struct Summary<'a> {
    tick: u64,
    seed: u64,
    digest: String,
    animal_ticks: u64,
    species: BTreeMap<&'a str, SpeciesSummary>,
}

#[derive(Serialize)]
struct SpeciesSummary {
    population: u64,
    placed: u64,
    births: u64,
    faults: u64,
    deaths: BTreeMap<&'static str, u64>,
}

/// One line, with no time or file path in it.
pub(super) fn json(simulation: &Simulation) -> String {
    let species = simulation.censuses().map(|(name, census)| {
        let deaths = Cause::ALL.into_iter().map(|cause| (cause.name(), census.deaths(cause))).collect();
        (
            name,
            SpeciesSummary {
                population: census.population(),
                placed: census.placed(),
                births: census.births(),
                faults: census.faults(),
                deaths,
            },
        )
    });
    let summary = Summary {
        tick: simulation.tick(),
        seed: simulation.scenario().seed(),
        digest: simulation.digest_text(),
        animal_ticks: simulation.animal_ticks(),
        species: species.collect(),
    };
    serde_json::to_string(&summary).expect("plain data always serialises")
}

pub(super) fn readable(simulation: &Simulation) -> String {
    let heading = ["species", "alive", "placed", "born", "starved", "old age", "killed", "removed", "faults"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for (name, census) in simulation.censuses() {
        let counts = [census.population(), census.placed(), census.births()]
            .into_iter()
            .chain(Cause::ALL.map(|cause| census.deaths(cause)))
            .chain([census.faults()]);
        rows.push([name.to_owned()].into_iter().chain(counts.map(|count| count.to_string())).collect());
    }
    let scenario = simulation.scenario();
    let title = format!(
        "{} at tick {} (seed {}, digest {})",
        clipped(scenario.name(), 100),
        simulation.tick(),
        scenario.seed(),
        simulation.digest_text()
    );
    format!("{title}\n\n{}", table(&rows, 1))
}

/// Where the time of `ticks` ticks went.
pub(super) fn profile(times: &[Duration; PHASES.len()], ticks: u64, animal_ticks: u64) -> String {
    let total: Duration = times.iter().sum();
    let seconds = total.as_secs_f64().max(1e-9);
    let mut rows = vec![["phase", "ms a tick", "share"].map(String::from).to_vec()];
    for (name, time) in PHASES.into_iter().zip(times).chain([("total", &total)]) {
        let time = time.as_secs_f64();
        rows.push(vec![
            name.to_owned(),
            format!("{:.3}", 1e3 * time / ticks.max(1) as f64),
            format!("{:.0}%", 100.0 * time / seconds),
        ]);
    }
    format!("{}\n{:.0} animal-ticks a second", table(&rows, 1), animal_ticks as f64 / seconds)
}
