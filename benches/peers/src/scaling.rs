//! How time and memory grow with the number of animals, and with the length of a run.

use std::process::Command;

use terrarium::{Behaviours, Scenario, Simulation};

use crate::measure::{advance, ceiling, memory, rate, world};
use crate::{Outcome, ecology};

/// Each size runs in a process of its own, so that its peak memory is its own.
pub const ONE_SIZE: &str = "--one-size";

pub fn run() -> Outcome {
    for animals in ["10000", "100000", "1000000"] {
        Command::new(std::env::current_exe()?).args([ONE_SIZE, animals]).status()?;
    }
    Ok(())
}

pub fn one_size(animals: u32) -> Outcome {
    let world = world(&ecology::scenario(animals), &Behaviours::new(), 10)?;
    let organisms: u64 = world.censuses().map(|(_, census)| census.population()).sum();
    let bytes = memory("VmHWM:").map_or("unknown".to_owned(), |peak| format!("{:.0}", peak / organisms as f64));
    // One turn of the plants. A million animals take long enough for one run to be steady.
    let ticks = 10;
    let [one, two] = [1, 2].map(|threads| {
        if animals > 100_000 { advance(&mut world.clone(), ticks, threads) } else { rate(&world, ticks, threads) }
    });
    println!(
        "{animals} animals: {:.0} ns an animal-tick on one thread, {:.2} times as fast on two; peak bytes an organism: {bytes}",
        1e9 / one,
        two / one
    );
    if animals <= 100_000 {
        println!("  two separate worlds, a thread each: {:.2} times one", ceiling(&world, ticks));
    }
    Ok(())
}

/// The program's own code is left out, since the system may drop and reload its pages at any time.
pub fn long_run(name: &str) -> Outcome {
    let mut world = Simulation::new(&Scenario::built_in(name)?, &Behaviours::new())?;
    for stop in [10_000, 100_000, 1_000_000] {
        while world.tick() < stop {
            world.step();
        }
        let populations: Vec<String> =
            world.censuses().map(|(name, census)| format!("{} {name}", census.population())).collect();
        println!(
            "{name} at tick {stop}: {:.1} MB of data; {}",
            memory("RssAnon:").unwrap_or(f64::NAN) / 1e6,
            populations.join(", ")
        );
    }
    Ok(())
}
