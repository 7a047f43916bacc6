//! One scenario and seed give one history: on any number of threads, and in every release.

use std::path::Path;

use serde_json::Value;
use terrarium::{Behaviours, Scenario, Simulation};

fn after(scenario: &Scenario, ticks: u64) -> Simulation {
    let mut world = Simulation::new(scenario, &Behaviours::new()).unwrap();
    (0..ticks).for_each(|_| world.step());
    world
}

#[test]
fn threads_change_nothing_and_the_seed_changes_everything() {
    // Big enough to be split between threads, and to have its rows reordered on the way.
    let settings = [
        ("world.width", 5000),
        ("world.height", 3000),
        ("rocks.count", 100),
        ("species.clover.count", 6000),
        ("species.rabbit.count", 4200),
        ("species.fox.count", 200),
    ];
    let scenario = settings
        .into_iter()
        .try_fold(
            Scenario::built_in("steppe").unwrap().with("species.clover.count", 0).unwrap(),
            |scenario, (path, value)| scenario.with(path, value),
        )
        .unwrap();
    let digest = |scenario: &Scenario, threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| after(scenario, 140).digest())
    };
    let alone = digest(&scenario, 1);
    assert_eq!([digest(&scenario, 2), digest(&scenario, 7)], [alone; 2]);
    assert_ne!(digest(&scenario.with("seed", 2).unwrap(), 2), alone);
}

/// A pure optimisation must leave these alone. A deliberate change of rules updates them, in a commit of its own.
#[test]
fn each_built_in_scenario_has_its_pinned_digest() {
    let pinned = include_str!("fixtures/digests.txt");
    for name in Scenario::built_in_names() {
        let ticks = if name == "steppe" { 12 } else { 500 };
        let line = format!("{name} {ticks} {:016x}", after(&Scenario::built_in(name).unwrap(), ticks).digest());
        assert!(pinned.lines().any(|pin| pin == line), "tests/fixtures/digests.txt lacks the line: {line}");
    }
}

/// Whether `new` holds all that `old` does. A later release may add keys.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn a_version_1_save_opens_whole_and_runs_on() {
    let (fixture, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1.save"), tempfile::tempdir().unwrap());
    let mut world = Simulation::load(&fixture, &Behaviours::new()).unwrap();
    world.save(folder.path().join("again.save")).unwrap();
    let contents =
        |path: &Path| serde_json::from_str(std::fs::read_to_string(path).unwrap().lines().nth(1).unwrap()).unwrap();
    assert!(keeps(&contents(&folder.path().join("again.save")), &contents(&fixture)));
    assert!(world.tick() == 400 && world.censuses().all(|(_, census)| census.population() > 0));

    let walls = world.terrain().obstacles().len();
    (0..200).for_each(|_| world.step());
    assert_eq!(world.terrain().obstacles().len(), walls + 1, "the event at tick 500 cuts a wall in two");
}

#[test]
fn a_version_1_scenario_opens_and_runs() {
    let world = after(&Scenario::from_json(include_str!("fixtures/v1.json")).unwrap(), 200);
    assert_eq!(world.censuses().filter(|(_, census)| census.population() > 0).count(), 5);
}
