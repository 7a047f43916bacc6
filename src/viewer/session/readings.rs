//! The measures that the window charts, at one tick.

use std::collections::BTreeMap;

use crate::Simulation;

#[derive(Default)]
pub(crate) struct Readings {
    pub tick: u64,
    pub values: BTreeMap<String, f64>,
}

impl Readings {
    /// Those that the scenario's `charts` name, where a species' name stands for its population, and the mean of
    /// each gene. A world with neither is not measured.
    pub(super) fn of(world: &Simulation) -> Self {
        let scenario = world.scenario();
        let means = scenario
            .species
            .iter()
            .flat_map(|species| species.genes.iter().map(|gene| Self::gene_mean(&species.name, &gene.name)));
        let wanted: Vec<String> = scenario.spec.charts.values().flatten().cloned().chain(means).collect();
        let all = if wanted.is_empty() { BTreeMap::new() } else { world.measures() };
        let values = wanted.into_iter().filter_map(|name| {
            let value = all.get(&name).copied().or_else(|| Some(world.census(&name)?.population() as f64))?;
            Some((name, value))
        });
        Self { tick: world.tick(), values: values.collect() }
    }

    pub fn gene_mean(species: &str, gene: &str) -> String {
        format!("{species}.{gene}.mean")
    }
}
