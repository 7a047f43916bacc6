//! Ground that slows, bars and feeds.

mod changes;
mod costs;
mod generated;
mod paces;
mod pictures;
mod quickest;
#[path = "../common/worlds.rs"]
mod worlds;

use serde_json::{Value, json};
use terrarium::{Behaviours, Point, Rect, Scenario, Simulation};
use worlds::run;

/// One traveller of speed 2, with 300 units to go.
fn lone(ground: Value) -> Value {
    json!({
        "world": { "width": 400, "height": 200 },
        "ground": ground,
        "species": { "walker": { "kind": "herbivore", "behaviour": "traveller" } },
        "organisms": [{ "species": "walker", "at": [50, 100], "goal": [350, 100] }],
        "rules": { "life_cycle": false }
    })
}

fn area(kind: &str, [x, y, width, height]: [f64; 4]) -> Value {
    json!({ "type": kind, "x": x, "y": y, "width": width, "height": height })
}

fn refusal(scenario: &Value) -> String {
    let scenario = Scenario::from_json(&scenario.to_string());
    scenario.and_then(|scenario| Simulation::new(&scenario, &Behaviours::new())).unwrap_err().to_string()
}

fn resumed(world: &Simulation) -> Simulation {
    let folder = tempfile::tempdir().unwrap();
    world.save(folder.path().join("now.save")).unwrap();
    Simulation::load(folder.path().join("now.save"), &Behaviours::new()).unwrap()
}

/// Each position of the first organism, until it is at its goal.
fn walk(scenario: &Value) -> Vec<Point> {
    let goal: Point = serde_json::from_value(scenario["organisms"][0]["goal"].clone()).unwrap();
    let (mut world, mut path) = (run(scenario, 0), Vec::new());
    while path.last() != Some(&goal) {
        assert!(path.len() < 5000, "it is still at {:?} in {scenario}", path.last());
        path.push(world.organisms().next().unwrap().position());
        world.step();
    }
    path
}

/// The first letter of the ground at the middle of each of so many cells.
fn letters(world: &Simulation, cell: f64) -> Vec<String> {
    let Rect { max, .. } = world.terrain().bounds();
    let middles = |side: f64| (0..(side / cell) as u32).map(move |at| (f64::from(at) + 0.5) * cell);
    let letter = |at: Point| match world.terrain().can_walk_straight(at, at, 0.0) {
        true => &world.ground_at(at).unwrap()[..1],
        false => "#",
    };
    middles(max.y).map(|y| middles(max.x).map(|x| letter(Point::new(x, y))).collect()).collect()
}

fn assert_all_can_stand(world: &Simulation) {
    for one in world.organisms() {
        let (at, terrain) = (one.position(), world.terrain_for(one.species()).unwrap());
        assert!(terrain.can_walk_straight(at, at, one.radius() - 1e-6), "{} at {at:?}", one.species());
        assert_ne!(world.ground_at(at), Some("water"));
    }
}
