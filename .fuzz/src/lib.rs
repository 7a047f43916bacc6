//! What the fuzz targets share.

mod mutate;

use std::path::PathBuf;
use std::sync::LazyLock;

pub use mutate::mutate_json;
use serde_json::Value;
use tempfile::TempDir;
use terrarium::{Behaviours, Scenario, Simulation, fuzzing};

/// Plants grow on every tenth.
const TICKS: usize = 11;
const MAX_ORGANISMS: usize = 500;
const MAX_CELLS: f64 = 50_000.0;

/// In memory where that is possible, since a save is flushed to its disk.
pub fn scratch_file(name: &str) -> PathBuf {
    static FOLDER: LazyLock<TempDir> =
        LazyLock::new(|| TempDir::new_in("/dev/shm").or_else(|_| TempDir::new()).unwrap());
    FOLDER.path().join(name)
}

/// False for a scenario that asks for much work, which is allowed but would be taken for a hang.
pub fn is_small(scenario: &Value) -> bool {
    let number = |value: &Value, default| value.as_f64().unwrap_or(default);
    let entries = |key: &str| scenario[key].as_object().into_iter().flat_map(|object| object.values());
    let events = || scenario["events"].as_array().into_iter().flatten();
    let counted = entries("species").chain(events().map(|event| &event["introduce"])).chain([&scenario["rocks"]]);
    let area = number(&scenario["world"]["width"], 0.0) * number(&scenario["world"]["height"], 0.0);
    let has_ground = scenario["ground"].is_object() || events().any(|event| event["ground"].is_object());
    let ground_cell = has_ground.then(|| number(&scenario["ground"]["cell"], 8.0));
    let mut cells = entries("fields").map(|field| number(&field["cell"], 10.0)).chain(ground_cell);
    counted.map(|it| number(&it["count"], 0.0)).sum::<f64>() <= MAX_ORGANISMS as f64
        && cells.all(|cell| area <= MAX_CELLS * cell * cell)
        && number(&scenario["rules"]["script_budget"], 0.0) <= 100_000.0
}

/// The scenario's world, unless it is large or is refused.
pub fn build(scenario: &Scenario) -> Option<Simulation> {
    is_small(&fuzzing::TO_JSON(scenario)).then(|| Simulation::new(scenario, &Behaviours::new()).ok())?
}

/// Runs a few ticks. A clone and a resumed save must then have the world's digest, and must again after one more tick.
pub fn exercise(mut world: Simulation) {
    for _ in 0..TICKS {
        if world.organisms().count() > MAX_ORGANISMS {
            return;
        }
        world.step();
    }
    world.measures();
    if world.failure().is_some() {
        return;
    }
    let mut worlds = [world.clone(), resumed(&world), world];
    assert_alike(&worlds);
    worlds.iter_mut().for_each(Simulation::step);
    assert_alike(&worlds);
}

pub fn resumed(world: &Simulation) -> Simulation {
    let path = scratch_file("resumed.save");
    world.save(&path).unwrap();
    Simulation::load(&path, &Behaviours::new()).unwrap_or_else(|error| panic!("its own save is refused: {error}"))
}

fn assert_alike([clone, resumed, world]: &[Simulation; 3]) {
    assert_eq!(clone.digest(), world.digest(), "a clone differs at tick {}", world.tick());
    assert_eq!(resumed.digest(), world.digest(), "a resumed save differs at tick {}", world.tick());
}
