//! What `run --json` prints.

use std::collections::BTreeMap;

use serde::Serialize;

use super::outcome::digest_text;
use crate::{Census, Simulation};

#[derive(Serialize)]
struct Summary<'a> {
    tick: u64,
    seed: u64,
    digest: String,
    animal_ticks: u64,
    species: BTreeMap<&'a str, SpeciesSummary<'a>>,
    measures: BTreeMap<String, f64>,
}

#[derive(Serialize)]
struct SpeciesSummary<'a> {
    population: u64,
    placed: u64,
    births: u64,
    faults: u64,
    deaths: BTreeMap<&'a str, u64>,
}

impl Simulation {
    /// The JSON that `terrarium run --json` prints: its tick, seed, digest, counts and measures. It needs the `cli` or
    /// `viewer` feature.
    pub fn summary(&self) -> String {
        let species = self.censuses().map(|(name, census)| {
            (
                name,
                SpeciesSummary {
                    population: census.population(),
                    placed: census.placed(),
                    births: census.births(),
                    faults: census.faults(),
                    deaths: census.by_cause().collect(),
                },
            )
        });
        let summary = Summary {
            tick: self.tick(),
            seed: self.scenario().seed(),
            digest: digest_text(self),
            animal_ticks: animal_ticks(self),
            species: species.collect(),
            measures: self.measures(),
        };
        serde_json::to_string(&summary).expect("plain data always serialises")
    }
}

pub(crate) fn censuses_of_animals(simulation: &Simulation) -> impl Iterator<Item = &Census> {
    let all = simulation.scenario().species.iter().zip(simulation.censuses());
    all.filter(|(species, _)| !species.is_plant()).map(|(_, (_, census))| census)
}

/// The living animals summed over the ticks.
pub(crate) fn animal_ticks(simulation: &Simulation) -> u64 {
    censuses_of_animals(simulation).map(Census::organism_ticks).fold(0, u64::saturating_add)
}
