//! Changes that come in one tick share their passes over the world.

use serde_json::{Value, json};

use super::edits::warnings;
use super::{assert_snapshot_is_current, assert_valid, world};
use crate::navigation::Journey;
use crate::random::Random;
use crate::{
    Behaviours, Cause, Event, Point, Rect, Scenario, Simulation, Spawn, WorldAccess, WorldResult, WorldScript,
};

const DUE: u64 = 6;

fn voles() -> Value {
    let walkers = (1..20).map(|at| json!({ "species": "vole", "at": [30 * at, 10], "goal": [600 - 30 * at, 590] }));
    json!({
        "world": { "width": 600, "height": 600 },
        "fields": { "scent": { "start": 1, "diffuse": 0.2, "cell": 5 } },
        "species": { "herb": { "kind": "plant", "count": 60 }, "vole": { "kind": "herbivore", "count": 60, "behaviour": "traveller" } },
        "organisms": Vec::from_iter(walkers),
    })
}

fn areas(seed: u64, width: f64, height: f64) -> Vec<Value> {
    let mut random = Random::for_test(seed);
    let area = |_| json!({ "x": random.below(580), "y": 20 + random.below(540), "width": width, "height": height });
    (0..150).map(area).collect()
}

/// Gives the world as it is after their tick.
fn assert_alike_together_and_apart(mut scenario: Value, kind: &str, changes: &[Value]) -> Simulation {
    let event = |change: &Value| json!({ "tick": DUE, kind: change });
    scenario["events"] = changes.iter().map(event).collect();
    let mut together = world(&scenario);
    // Any other event parts them, and this one does nothing.
    let idle = json!({ "tick": DUE, "drought": { "ticks": 1, "growth": 1 } });
    scenario["events"] = changes.iter().flat_map(|change| [event(change), idle.clone()]).collect();
    let (mut apart, mut then) = (world(&scenario), None);
    for tick in 1..40 {
        together.step();
        apart.step();
        assert_eq!(together.events(), apart.events());
        then = then.or((tick == DUE).then(|| together.clone()));
    }
    let state = |world: &Simulation| {
        let places = Vec::from_iter(world.organisms().map(|it| it.position()));
        (places, world.measures(), world.terrain().obstacles().to_vec())
    };
    assert_eq!(state(&together), state(&apart));
    assert_valid(&together);
    then.unwrap()
}

#[test]
fn many_new_walls_come_to_the_same_as_one_by_one() {
    let (mut scenario, mut walls) = (voles(), areas(3, 14.0, 9.0));
    scenario["trails"] =
        json!({ "nodes": { "den": [20, 300], "ford": [580, 300] }, "links": [{ "from": "den", "to": "ford" }] });
    walls[75] = json!({ "x": 300, "y": 295, "width": 14, "height": 9 });
    let world = assert_alike_together_and_apart(scenario, "add_wall", &walls);
    assert!(world.events().iter().any(|event| matches!(event, Event::Died { cause: Cause::Removed, .. })));
    assert!(!warnings(&world).is_empty());
}

#[test]
fn many_removals_come_to_the_same_as_one_by_one() {
    let mut scenario = voles();
    scenario["obstacles"] = areas(4, 60.0, 6.0)[..60].into();
    let world = assert_alike_together_and_apart(scenario, "remove_wall", &areas(5, 20.0, 30.0));
    assert!(world.terrain().obstacles().len() > 70);
}

#[test]
fn many_introductions_come_to_the_same_as_one_by_one() {
    let group = |(area, species)| json!({ "species": species, "count": 4, "area": area });
    let groups = Vec::from_iter(areas(6, 20.0, 20.0).into_iter().zip(["herb", "vole"].iter().cycle()).map(group));
    let world = assert_alike_together_and_apart(voles(), "introduce", &groups);
    assert!(world.organisms().count() > 400 && warnings(&world).len() > 10);
}

#[test]
fn ground_that_is_covered_again_in_its_tick_drowns_no_one() {
    let mut scenario = voles();
    let flood =
        |kind, width| json!({ "tick": 1, "ground": { "type": kind, "x": 0, "y": 0, "width": width, "height": 600 } });
    scenario["events"] = json!([flood("water", 600), flood("grass", 300)]);
    let mut world = world(&scenario);
    let on_the_left = world.organisms().filter(|it| it.species() == "herb" && it.position().x < 300.0).count();
    world.step();
    assert_eq!(world.census("herb").unwrap().population(), on_the_left as u64);
    assert!(on_the_left > 10);
    assert_valid(&world);
}

/// Feeds everyone, old and new, and lays mud in two corners.
struct Keeper;

impl WorldScript for Keeper {
    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        world.spawn("herb", Point::new(500.0, 100.0), Spawn::default())?;
        for id in Vec::from_iter(world.organisms().iter().map(|it| it.id())) {
            world.feed(id, -1.0)?;
        }
        world.paint_area("mud", Rect::new(0.0, 0.0, 30.0, 30.0))?;
        Ok(world.paint_area("mud", Rect::new(570.0, 570.0, 30.0, 30.0))?)
    }
}

#[test]
fn what_a_script_feeds_is_seen_and_only_ways_near_its_paint_are_forgotten() {
    let mut scenario = voles();
    (scenario["script"], scenario["species"]["vole"]["count"]) = ("keeper".into(), 0.into());
    scenario["organisms"] = json!([
        { "species": "vole", "at": [200, 300], "goal": [400, 300] },
        { "species": "vole", "at": [585, 300], "goal": [585, 590] },
    ]);
    let behaviours = Behaviours::new().with_world_script("keeper", Keeper);
    let mut world = Simulation::new(&Scenario::from_json(&scenario.to_string()).unwrap(), &behaviours).unwrap();
    world.step();
    assert_snapshot_is_current(&world);
    let ways = world.organisms().filter_map(|it| Some(it.component::<Journey>()?.planned_points().count()));
    assert_eq!(Vec::from_iter(ways), [1, 0]);
}
