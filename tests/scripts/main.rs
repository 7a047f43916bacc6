//! Behaviours that users write, in Luau and in Rust.
#![cfg(all(feature = "cli", feature = "luau"))]

mod agents;
mod ancestry;
mod brains;
mod budget;
mod cells;
mod chance;
mod commands;
mod creatures;
mod effects;
mod errors;
mod fields;
mod genes;
mod ground;
mod idioms;
mod interface;
mod keeping;
mod links;
mod manual;
mod models;
mod modules;
mod points;
mod rasters;
mod rust;
mod sandbox;
mod senses;
mod showcases;
mod sky;
mod starter;
mod tables;
mod tutorial;
mod world_script;
mod wrapping;

use serde_json::{Value as Json, json};
use terrarium::{Behaviours, Error, Organism, Scenario, Simulation, Table};

/// One `walker` at 50, 100 in an empty world with no life cycle, whose mind is `mind.luau`.
fn lone() -> Json {
    json!({
        "world": { "width": 400, "height": 200 },
        "species": { "walker": { "kind": "herbivore", "radius": 5, "speed": 2, "sight": 100, "behaviour": "mind.luau" } },
        "organisms": [{ "species": "walker", "at": [50, 100] }],
        "rules": { "life_cycle": false }
    })
}

/// Enough walkers to be shared among threads.
fn herd() -> Json {
    let mut herd = lone();
    herd["world"] = json!({ "width": 2000, "height": 2000 });
    herd["species"]["walker"]["count"] = json!(600);
    herd
}

/// As [`lone`], with a life cycle in which living costs nothing. The walker holds 50 of its 100 energy.
fn costless() -> Json {
    let mut scenario = lone();
    scenario["rules"] = json!({});
    scenario["species"]["walker"]["hunger"] = json!(false);
    scenario["species"]["walker"]["start_energy"] = json!(0.5);
    scenario
}

/// Lists walkers at these distances from the left, in place of the lone one.
fn in_a_row(mut scenario: Json, places: &[f64]) -> Json {
    scenario["organisms"] = places.iter().map(|x| json!({ "species": "walker", "at": [x, 100] })).collect();
    scenario
}

fn start(scenario: &Json, script: &str) -> Result<Simulation, Error> {
    start_with(scenario, &[("mind.luau", script)])
}

fn start_with(scenario: &Json, files: &[(&str, &str)]) -> Result<Simulation, Error> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    std::fs::write(folder.path().join("world.json"), scenario.to_string()).unwrap();
    Simulation::new(&Scenario::load(folder.path().join("world.json"))?, &Behaviours::new())
}

fn after(ticks: u64, mut simulation: Simulation) -> Simulation {
    (0..ticks).for_each(|_| simulation.step());
    simulation
}

/// A script whose function has this body, from line 2.
fn thinking(body: &str) -> String {
    format!("return function(me)\n{body}\nend\n")
}

/// Runs a function with this body, which must not fail.
#[track_caller]
fn run(scenario: &Json, body: &str, ticks: u64) -> Simulation {
    let simulation = after(ticks, start(scenario, &thinking(body)).unwrap());
    assert_eq!(simulation.faults(), [""; 0]);
    simulation
}

/// Runs a herd on one thread, and on three with a save half way, and returns the first.
#[track_caller]
fn one_history(scenario: &Json, script: &str, ticks: u64) -> Simulation {
    let on = |threads, ticks, simulation| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| after(ticks, simulation))
    };
    let straight = on(1, ticks, start(scenario, script).unwrap());
    // The script's file is gone by now, so the save must hold it.
    let resumed = on(3, ticks - ticks / 2, resumed(&on(3, ticks / 2, start(scenario, script).unwrap())));
    assert_eq!(straight.digest(), resumed.digest());
    assert_eq!((straight.census("walker"), straight.measures()), (resumed.census("walker"), resumed.measures()));
    straight
}

/// What a lone walker remembers after one tick.
#[track_caller]
fn remembered(body: &str) -> Table {
    memory(&run(&lone(), body, 1))
}

/// The one fault that is reported for a script that must fail on every tick.
#[track_caller]
fn fault_of(script: &str) -> String {
    let simulation = after(3, start(&lone(), script).unwrap());
    assert_eq!(simulation.census("walker").unwrap().faults(), 3, "{script}");
    assert_eq!(simulation.faults().len(), 1, "{:?}", simulation.faults());
    simulation.faults()[0].clone()
}

#[track_caller]
fn assert_fault(body: &str, expected: &str) {
    let fault = fault_of(&thinking(body));
    assert!(fault.starts_with("mind.luau:2: ") && fault.contains(expected), "{body} gave {fault}");
}

#[track_caller]
fn measure(simulation: &Simulation, name: &str) -> f64 {
    *simulation.measures().get(name).unwrap_or_else(|| panic!("no {name} among {:?}", simulation.measures()))
}

fn resumed(simulation: &Simulation) -> Simulation {
    let folder = tempfile::tempdir().unwrap();
    simulation.save(folder.path().join("now.save")).unwrap();
    Simulation::load(folder.path().join("now.save"), &Behaviours::new()).unwrap()
}

/// `scenario` with a world's script whose `setup` and `step` have these bodies, and `mind.luau` with that one.
fn with_world(mut scenario: Json, [setup, step]: [&str; 2], mind: &str) -> Result<Simulation, Error> {
    scenario["script"] = json!("world.luau");
    let script = format!("return {{ step = function(world)\n{step}\nend, setup = function(world)\n{setup}\nend }}");
    start_with(&scenario, &[("world.luau", &script), ("mind.luau", &thinking(mind))])
}

/// Runs those, which must not fail, with and without a save half way. Both must give one history.
#[track_caller]
fn run_world(scenario: Json, bodies: [&str; 2], mind: &str, ticks: u64) -> Simulation {
    let half_way = after(ticks / 2, with_world(scenario, bodies, mind).unwrap());
    assert_eq!(half_way.failure(), None);
    let [resumed, straight] = [resumed(&half_way), half_way].map(|world| after(ticks - ticks / 2, world));
    assert_eq!((straight.faults(), straight.failure()), (&[][..], None));
    assert_eq!(straight.digest(), resumed.digest());
    straight
}

/// Agents with no behaviour, called `a`, at these places in a world of 20 by 20.
fn agents(places: &[[f64; 2]]) -> Json {
    json!({
        "world": { "width": 20, "height": 20 },
        "species": { "a": { "kind": "agent" } },
        "organisms": Vec::from_iter(places.iter().map(|at| json!({ "species": "a", "at": at }))),
    })
}

/// Why a `step` with this body ends the run.
#[track_caller]
fn failure_of(scenario: Json, step: &str) -> String {
    after(1, with_world(scenario, ["", step], "").unwrap()).failure().expect(step).to_string()
}

fn walker(simulation: &Simulation) -> Organism<'_> {
    simulation.organisms().find(|organism| organism.species() == "walker").unwrap()
}

fn memory(simulation: &Simulation) -> Table {
    walker(simulation).memory()
}

fn terrarium(folder: &std::path::Path) -> assert_cmd::Command {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_terrarium"));
    command.current_dir(folder);
    command
}
