//! Rules for cells against Mesa, and the cost of links and of agents that nothing touches.

use std::error::Error;

use serde_json::{Value, json};
use terrarium::{Behaviours, Scenario, Simulation};

use crate::Outcome;
use crate::measure::{RUNS, on_threads, seconds};
use crate::mesa::Mesa;

const LIFE: &str = r#"return {
	setup = function(world: World)
		world:update("alive", function(): boolean return math.random() < 0.35 end)
	end,
	step = function(world: World)
		world:update("alive", function(value: number, around: number): boolean
			return around == 3 or (value == 1 and around == 2)
		end)
	end,
}"#;
/// As in `life.py`.
const GENERATIONS: u32 = 20;

const READERS: u32 = 50;
const LINKS: &str = r#"return { setup = function(world: World)
	local others = world:organisms("other")
	for _, reader in world:organisms("reader") do
		while #world:linked(reader) < 100 do world:link(reader, random.choice(others)) end
	end
end }"#;
const READER: &str = r#"return function(me: Me)
	local sum = 0
	for _, other in me:linked() do sum += other.x end
	me:record("sum", sum)
end"#;

fn start(scenario: &Value, scripts: &[(&str, &str)]) -> Result<Simulation, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    scripts.iter().try_for_each(|(name, text)| std::fs::write(folder.path().join(name), text))?;
    std::fs::write(folder.path().join("world.json"), scenario.to_string())?;
    Ok(Simulation::new(&Scenario::load(folder.path().join("world.json"))?, &Behaviours::new())?)
}

/// The least seconds that a tick takes over the next `ticks`, on one thread, and the world after them.
fn tick_time(start: &Simulation, ticks: u32) -> (f64, Simulation) {
    let run = |_| {
        let mut world = start.clone();
        let (time, ()) = on_threads(1, || seconds(|| (0..ticks).for_each(|_| world.step())));
        (time / f64::from(ticks), world)
    };
    (0..RUNS).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is a run")
}

fn life() -> Outcome {
    let mesa = Mesa::install()?;
    let theirs = (0..RUNS).map(|_| mesa.run("life.py", 1)).collect::<Result<Vec<_>, _>>()?;
    let their_time = theirs.iter().map(|printed| printed[0]).fold(f64::INFINITY, f64::min);
    let scenario = json!({ "world": { "width": 200, "height": 200, "wrap": true }, "script": "life.luau", "fields": { "alive": { "cell": 1 } } });
    let (time, world) = tick_time(&start(&scenario, &[("life.luau", LIFE)])?, GENERATIONS);
    println!("Life on 200 by 200: Mesa {:.1} ms a generation, ending with {} alive", 1e3 * their_time, theirs[0][1]);
    println!(
        "  Luau {:.2} ms, {:.0} times as fast, ending with {}",
        1e3 * time,
        their_time / time,
        world.measures()["alive.sum"]
    );
    Ok(())
}

pub fn run() -> Outcome {
    life()?;
    for agents in [500, 50_000] {
        let species = json!({
            "reader": { "kind": "agent", "count": READERS, "behaviour": "reader.luau" },
            "other": { "kind": "agent", "count": agents - READERS },
        });
        let scenario =
            json!({ "world": { "width": 1000, "height": 1000 }, "script": "links.luau", "species": species });
        let (time, _) = tick_time(&start(&scenario, &[("links.luau", LINKS), ("reader.luau", READER)])?, 500);
        println!("A turn that reads 100 links among {agents} agents: {:.1} µs", 1e6 * time / f64::from(READERS));
    }
    for agents in [0, 1_000_000] {
        let species = json!({ "idle": { "kind": "agent", "count": agents } });
        let (time, _) =
            tick_time(&start(&json!({ "world": { "width": 1000, "height": 1000 }, "species": species }), &[])?, 1000);
        println!("A tick of {agents} agents with no behaviour: {:.1} µs", 1e6 * time);
    }
    Ok(())
}
