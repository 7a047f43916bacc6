//! Timing that every benchmark shares.

use std::time::Instant;

use serde_json::Value;
use terrarium::{Behaviours, Error, Kind, Scenario, Simulation};

/// Each figure is the best of this many runs, ours and the peer's alike.
pub const RUNS: usize = 3;

pub fn seconds<Answer>(work: impl FnOnce() -> Answer) -> (f64, Answer) {
    let start = Instant::now();
    let answer = work();
    (start.elapsed().as_secs_f64(), answer)
}

pub fn best_rate(mut run: impl FnMut() -> f64) -> f64 {
    (0..RUNS).map(|_| run()).fold(0.0, f64::max)
}

pub fn on_threads<Answer: Send>(threads: usize, work: impl FnOnce() -> Answer + Send) -> Answer {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads start").install(work)
}

/// The scenario's world after `ticks` ticks.
pub fn world(scenario: &Value, behaviours: &Behaviours, ticks: u32) -> Result<Simulation, Error> {
    let mut world = Simulation::new(&Scenario::from_json(&scenario.to_string())?, behaviours)?;
    (0..ticks).for_each(|_| world.step());
    Ok(world)
}

pub fn animals(world: &Simulation) -> usize {
    world.organisms().filter(|organism| organism.kind() != Kind::Plant).count()
}

/// Animal-ticks a second over the next `ticks` ticks.
pub fn advance(world: &mut Simulation, ticks: u32, threads: usize) -> f64 {
    let before = animals(world);
    let (time, ()) = on_threads(threads, || seconds(|| (0..ticks).for_each(|_| world.step())));
    (before + animals(world)) as f64 / 2.0 * f64::from(ticks) / time
}

/// As [`advance`], on copies of `world`.
pub fn rate(world: &Simulation, ticks: u32, threads: usize) -> f64 {
    best_rate(|| advance(&mut world.clone(), ticks, threads))
}

/// How much more two threads get done than one when they share nothing: the most that this machine allows.
pub fn ceiling(world: &Simulation, ticks: u32) -> f64 {
    let side_by_side = || {
        let mut copies = [world.clone(), world.clone()];
        std::thread::scope(|scope| {
            copies
                .each_mut()
                .map(|copy| scope.spawn(|| advance(copy, ticks, 1)))
                .map(|run| run.join().expect("it ran"))
                .iter()
                .sum()
        })
    };
    best_rate(side_by_side) / rate(world, ticks, 1)
}

/// A line of this process's status, in bytes. Only Linux has it.
pub fn memory(line: &str) -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.lines().find_map(|held| held.strip_prefix(line))?.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0)
}
