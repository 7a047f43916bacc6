//! The three large cases of the ABM framework comparison, in Rust and in Luau, against Mesa. Set-up and steps are timed
//! together, on one thread.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;

use terrarium::{Filter, Organism, Point, Scenario, Simulation};

use crate::Outcome;
use crate::comparison_models::behaviours;
use crate::measure::{on_threads, seconds};
use crate::mesa::Mesa;

const SEEDS: u64 = 5;

pub struct Case {
    pub name: &'static str,
    /// The key that names its script.
    key: &'static str,
    steps: u32,
    statistics: &'static str,
    /// From the world at the end. Each of Mesa's programs prints the same after its time.
    measure: fn(&Simulation) -> [f64; 2],
}

pub const CASES: [Case; 3] = [
    Case {
        name: "flocking",
        key: "species.bird.behaviour",
        steps: 100,
        statistics: "order and neighbours",
        measure: flock,
    },
    Case { name: "schelling", key: "script", steps: 20, statistics: "unhappy, and neighbours alike", measure: town },
    Case { name: "wolves", key: "script", steps: 100, statistics: "mean sheep and wolves", measure: pasture },
];

fn flock(world: &Simulation) -> [f64; 2] {
    let neighbours = |bird: Organism| world.with_senses(bird.id(), |senses| senses.survey(Filter::Kin, 15.0).count);
    let sums = [
        world.animals().map(|bird| bird.velocity()).sum::<Point>().length(),
        world.animals().filter_map(neighbours).sum::<usize>() as f64,
    ];
    sums.map(|sum| sum / world.animals().count() as f64)
}

fn town(world: &Simulation) -> [f64; 2] {
    let homes = world.animals().map(|one| ([one.position().x as i32, one.position().y as i32], one.species_index()));
    let homes = HashMap::<_, _>::from_iter(homes);
    let alike = Vec::from_iter(homes.iter().map(|([x, y], group)| {
        (0..25).filter(|at| homes.get(&[x + at % 5 - 2, y + at / 5 - 2]) == Some(group)).count() - 1
    }));
    [alike.iter().filter(|&&count| count < 8).count() as f64, alike.iter().sum::<usize>() as f64 / alike.len() as f64]
}

fn pasture(world: &Simulation) -> [f64; 2] {
    // A census sums the populations as each tick begins, and Mesa's program as each step ends.
    [("sheep", 1000), ("wolf", 500)].map(|(species, at_first)| {
        let total = world.census(species).map_or(0, |census| census.organism_ticks() + census.population() - at_first);
        total as f64 / world.tick() as f64
    })
}

impl Case {
    /// The seconds, and then the two statistics.
    pub fn ours(&self, is_in_rust: bool, seed: u64) -> Result<Vec<f64>, Box<dyn Error>> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("comparison");
        let mut scenario = Scenario::load(folder.join(self.name).with_extension("json"))?.with("seed", seed)?;
        if is_in_rust {
            scenario = scenario.with(self.key, self.name)?;
        }
        let run = || {
            let mut world = Simulation::new(&scenario, &behaviours())?;
            (0..self.steps).try_for_each(|_| world.try_step()).map(|()| world)
        };
        let (time, world) = on_threads(1, || seconds(run));
        Ok([time].into_iter().chain((self.measure)(&world?)).collect())
    }
}

/// The mean and the standard deviation of one of the numbers that each run gave.
fn spread(runs: &[Vec<f64>], at: usize) -> String {
    let mean = runs.iter().map(|run| run[at]).sum::<f64>() / runs.len() as f64;
    let variance = runs.iter().map(|run| (run[at] - mean).powi(2)).sum::<f64>() / (runs.len() - 1) as f64;
    format!("{mean:.2} ± {:.2}", variance.sqrt())
}

pub fn run() -> Outcome {
    let mesa = Mesa::install()?;
    for case in &CASES {
        let mut sides = [("Mesa", Vec::new()), ("Rust", Vec::new()), ("Luau", Vec::new())];
        for seed in 1..=SEEDS {
            let runs = [mesa.run(&format!("{}.py", case.name), seed)?, case.ours(true, seed)?, case.ours(false, seed)?];
            sides.iter_mut().zip(runs).for_each(|((_, all), run)| all.push(run));
        }
        println!("{}: the median time, the speed over Mesa's, and {}", case.name, case.statistics);
        sides.iter_mut().for_each(|(_, runs)| runs.sort_by(|a, b| a[0].total_cmp(&b[0])));
        let median = |runs: &[Vec<f64>]| runs[runs.len() / 2][0];
        for (name, runs) in &sides {
            let (time, ratio) = (1e3 * median(runs), median(&sides[0].1) / median(runs));
            println!("  {name}: {time:.1} ms, {ratio:.1} times; {}, {}", spread(runs, 1), spread(runs, 2));
        }
    }
    Ok(())
}
