use std::collections::BTreeSet;
use std::time::Duration;

use super::console::table;
use crate::experiment::{digest_text, rounded};
use crate::tooling::PHASES;
use crate::words::clipped;
use crate::{Cause, Simulation};

pub(super) fn readable(simulation: &Simulation) -> String {
    let named: BTreeSet<&str> =
        simulation.censuses().flat_map(|(_, census)| census.named_deaths().map(|(cause, _)| cause)).collect();
    let heading = ["species", "alive", "placed", "born", "starved", "old age", "killed", "removed"];
    let mut rows = vec![heading.into_iter().chain(named.iter().copied()).chain(["faults"]).map(String::from).collect()];
    for (name, census) in simulation.censuses() {
        let counts = [census.population(), census.placed(), census.births()]
            .into_iter()
            .chain(Cause::ALL.map(|cause| census.deaths(cause)))
            .chain(
                named
                    .iter()
                    .map(|&cause| census.named_deaths().find(|&(own, _)| own == cause).map_or(0, |(_, count)| count)),
            )
            .chain([census.faults()]);
        rows.push([name.to_owned()].into_iter().chain(counts.map(|count| count.to_string())).collect());
    }
    let scenario = simulation.scenario();
    let title = format!(
        "{} at tick {} (seed {}, digest {})",
        clipped(scenario.name(), 100),
        simulation.tick(),
        scenario.seed(),
        digest_text(simulation)
    );
    let stopped = if simulation.has_stopped() { ", where its script stopped it" } else { "" };
    let counts = if scenario.species.is_empty() { String::new() } else { format!("\n\n{}", table(&rows, 1)) };
    format!("{title}{stopped}{counts}{}", measures(simulation))
}

/// Empty if the only measures are the defaults.
fn measures(simulation: &Simulation) -> String {
    let measures = simulation.measures();
    if measures.len() == simulation.scenario().species.iter().filter(|species| species.has_life_cycle()).count() {
        return String::new();
    }
    let shown = |value: f64| {
        if rounded(value) == 0.0 && value != 0.0 { format!("{value:.2e}") } else { rounded(value).to_string() }
    };
    let rows = measures.into_iter().map(|(name, value)| vec![name, shown(value)]);
    let heading = ["measure", "value"].map(String::from).to_vec();
    format!("\n\n{}", table(&[heading].into_iter().chain(rows).collect::<Vec<_>>(), 1))
}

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
