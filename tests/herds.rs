//! Herds use the whole of an opening, gather compactly, and neither shiver nor slide.

#[path = "common/worlds.rs"]
mod worlds;

use std::collections::HashMap;

use serde_json::{Value, json};
use terrarium::{Behaviours, Edit, Id, Intent, Organism, Point, Scenario, Senses, Simulation, Table};
use worlds::{run, world_with};

fn rect([x, y, width, height]: [f64; 4]) -> Value {
    json!({ "x": x, "y": y, "width": width, "height": height })
}

/// 300 deer in a world that is 120 of their widths by 80, with a barrier across the middle.
fn herd(radius: f64, speed: f64, start_height: f64) -> Value {
    let scale = radius / 5.0;
    let area = rect([20.0, 20.0, 300.0, start_height].map(|side| scale * side));
    json!({
        "world": { "width": 1200.0 * scale, "height": 800.0 * scale }, "rules": { "life_cycle": false },
        "species": { "deer": { "kind": "herbivore", "count": 300, "radius": radius, "speed": speed, "behaviour": "cross", "area": area } }
    })
}

fn opening(width: f64, radius: f64, speed: f64) -> Value {
    let (mut scenario, side) = (herd(radius, speed, 760.0), 400.0 - width / 2.0);
    let walls = [0.0, 800.0 - side].map(|y| rect([580.0, y, 40.0, side].map(|side| side * radius / 5.0)));
    scenario["obstacles"] = walls.into_iter().collect();
    scenario
}

/// How many pass in the time that a body takes to walk 30 of its widths, and at what height each passed, in fifths of
/// a radius.
fn flow(scenario: &Value) -> (f64, Vec<f64>) {
    let cross = |senses: &Senses, memory: &mut Table| {
        let y = memory.number("y").unwrap_or(senses.position().y);
        memory.set("y", y);
        let is_across = senses.position().x > 180.0 * senses.radius();
        if is_across {
            Intent::new().die("arrived")
        } else {
            Intent::new().move_to(Point::new(220.0 * senses.radius(), y))
        }
    };
    let [radius, speed] = ["radius", "speed"].map(|key| scenario["species"]["deer"][key].as_f64().unwrap());
    let (mut world, mut crossed) = (world_with(scenario, &Behaviours::new().with("cross", cross)), HashMap::new());
    while crossed.len() < 300 {
        assert!(world.tick() < 2000, "only {} have crossed", crossed.len());
        world.step();
        for deer in world.animals().filter(|deer| deer.position().x > 120.0 * radius) {
            crossed.entry(deer.id()).or_insert((world.tick(), deer.position().y * 5.0 / radius));
        }
    }
    let (mut ticks, heights): (Vec<u64>, _) = crossed.into_values().unzip();
    ticks.sort_unstable();
    (240.0 * 60.0 * radius / speed / (ticks[269] - ticks[29]) as f64, heights)
}

/// Each of `lanes` equal parts of an opening takes at least half of its share.
fn assert_all_used(heights: &[f64], width: f64, lanes: usize) {
    let lane_of = |height: f64| ((height - 400.0 + width / 2.0) / width * lanes as f64) as usize;
    let counts = Vec::from_iter((0..lanes).map(|lane| heights.iter().filter(|&&y| lane_of(y) == lane).count()));
    assert!(counts.iter().all(|&count| 2 * lanes * count >= heights.len()), "{counts:?}");
}

#[test]
fn flow_grows_with_the_width_of_an_opening() {
    for (width, min) in [(24.0, 19.0), (48.0, 40.0), (96.0, 80.0), (192.0, 170.0)] {
        let (flow, heights) = flow(&opening(width, 5.0, 3.0));
        assert!(flow >= min, "{flow} through {width}");
        assert_all_used(&heights, width, (width / 24.0) as usize);
    }
}

#[test]
fn it_does_so_at_other_sizes_and_speeds() {
    for (radius, speed) in [(3.0, 3.0), (8.0, 2.5)] {
        let (flow, _) = flow(&opening(192.0, radius, speed));
        assert!(flow >= 120.0, "{flow} at radius {radius}");
    }
}

#[test]
fn a_herd_fans_out_round_the_end_of_a_wall() {
    let mut scenario = herd(5.0, 3.0, 460.0);
    scenario["obstacles"] = json!([rect([580.0, 0.0, 40.0, 500.0])]);
    let (flow, heights) = flow(&scenario);
    assert!(flow >= 100.0 && heights.iter().filter(|&&y| y > 550.0).count() > 100, "{flow}");
}

#[test]
fn a_herd_fills_a_causeway_over_slow_ground_and_keeps_to_it() {
    for (width, min, max_strays) in [(48.0, 40.0, 20), (96.0, 80.0, 10), (192.0, 170.0, 10)] {
        let mut scenario = herd(5.0, 3.0, 760.0);
        let side = 400.0 - width / 2.0;
        let bog = [0.0, 800.0 - side].map(|y| json!({ "type": "bog", "x": 500, "y": y, "width": 200, "height": side }));
        scenario["ground"] = json!({ "types": { "bog": { "pace": 0.1 } }, "areas": bog });
        let (flow, heights) = flow(&scenario);
        let strays = heights.iter().filter(|y| (*y - 400.0).abs() > width / 2.0 + 5.0).count();
        assert!(flow >= min && strays < max_strays, "{flow} over {width}, and {strays} wade");
        assert_all_used(&heights, width, (width / 32.0).round() as usize);
    }
}

#[test]
fn a_fast_walker_overtakes_a_slow_file_and_loses_little_time() {
    let slow = (0..4).map(|at| json!({ "species": "slow", "at": [80 + 30 * at, 100], "goal": [660 + 30 * at, 100] }));
    let world = run(
        &json!({
            "world": { "width": 800, "height": 200 }, "rules": { "life_cycle": false },
            "species": { "slow": { "kind": "herbivore", "behaviour": "traveller", "speed": 1 }, "fast": { "kind": "herbivore", "behaviour": "traveller", "speed": 3 } },
            "organisms": slow.chain([json!({ "species": "fast", "at": [20, 100], "goal": [620, 100] })]).collect::<Value>()
        }),
        206,
    );
    assert_eq!(world.animals().last().unwrap().position(), Point::new(620.0, 100.0));
}

#[test]
fn a_herd_with_one_goal_comes_to_rest_in_a_disc_round_it() {
    let sizes = [(5.0, 3.0), (3.0, 4.0), (8.0, 2.0)];
    // At the world's edge there is room for only half a disc.
    for (x, share) in [(300.0, 1.0), (394.0, 0.5)] {
        for (seed, (radius, speed)) in sizes.into_iter().cycle().take(6).enumerate() {
            let scale = radius / 5.0;
            let goal = Point::new(x, 100.0) * scale;
            let at =
                |index: u32| Point::new(f64::from(20 + 14 * (index % 8)), f64::from(40 + 14 * (index / 8))) * scale;
            let scenario = json!({
                "seed": seed, "world": { "width": 400.0 * scale, "height": 200.0 * scale }, "rules": { "life_cycle": false },
                "species": { "deer": { "kind": "herbivore", "behaviour": "traveller", "radius": radius, "speed": speed } },
                "organisms": (0..64).map(|index| json!({ "species": "deer", "at": at(index), "goal": goal })).collect::<Value>()
            });
            let world = run(&scenario, (300.0 * radius / speed) as u64);
            let packed = (64.0 * 4.0 * radius * radius / std::f64::consts::PI / share).sqrt();
            let distances = || world.animals().map(|deer| deer.position().distance(goal));
            assert!(distances().all(|distance| distance < 1.5 * packed), "seed {seed} at {x}");
            assert!(distances().any(|distance| distance == 0.0), "seed {seed} at {x}");
            assert!(world.animals().all(|deer| deer.velocity() == Point::ZERO), "seed {seed} at {x}");
        }
    }
}

fn travellers(obstacles: &[[f64; 4]], trips: &[[[f64; 2]; 2]]) -> Value {
    json!({
        "world": { "width": 900, "height": 400 }, "rules": { "life_cycle": false },
        "obstacles": obstacles.iter().copied().map(rect).collect::<Value>(),
        "species": { "deer": { "kind": "herbivore", "behaviour": "traveller", "radius": 5, "speed": 3 } },
        "organisms": trips.iter().map(|[at, goal]| json!({ "species": "deer", "at": at, "goal": goal })).collect::<Value>()
    })
}

#[test]
fn a_walker_reaches_its_own_gathering_past_a_wall_or_another_group() {
    let goal = [800.0, 200.0];
    let cup = [[770.0, 100.0, 4.0, 200.0], [700.0, 100.0, 70.0, 4.0], [700.0, 296.0, 70.0, 4.0]];
    let group =
        (0..25).map(|at| [[270.0 + 14.0 * f64::from(at % 5), 170.0 + 14.0 * f64::from(at / 5)], [300.0, 200.0]]);
    let past_a_group = Vec::from_iter([[goal, goal], [[20.0, 200.0], goal]].into_iter().chain(group));
    for scenario in [travellers(&cup, &[[goal, goal], [[755.0, 200.0], goal]]), travellers(&[], &past_a_group)] {
        let world = run(&scenario, 400);
        assert!(world.animals().nth(1).unwrap().position().distance(goal.into()) < 16.0);
    }
}

#[test]
fn one_at_the_rim_moves_in_when_the_rest_have_gone() {
    let trips =
        (0..49).map(|at| [[100.0 + 14.0 * f64::from(at % 7), 150.0 + 14.0 * f64::from(at / 7)], [400.0, 200.0]]);
    let mut world = run(&travellers(&[], &Vec::from_iter(trips)), 700);
    let distance = |deer: Organism| deer.position().distance(Point::new(400.0, 200.0));
    let mut by_distance = Vec::from_iter(world.animals().map(|deer| (distance(deer), deer.id())));
    by_distance.sort_by(|a, b| a.0.total_cmp(&b.0));
    by_distance[1..48].iter().for_each(|&(_, id)| world.apply(&Edit::remove(id)).unwrap());
    (0..60).for_each(|_| world.step());
    assert!(world.animals().all(|deer| distance(deer) < 16.0));
}

/// The share of steps that turn back by over 135 degrees, and the most in a row.
fn reversals(mut world: Simulation, ticks: u64) -> (f64, u32) {
    let (mut last, mut steps, mut reversals, mut longest) = (HashMap::<Id, (Point, u32)>::new(), 0, 0, 0);
    for _ in 0..ticks {
        world.step();
        for animal in world.animals() {
            let (step, (before, run)) = (animal.velocity(), last.entry(animal.id()).or_default());
            let is_back = step.length().min(before.length()) > 0.1 && step.unit().dot(before.unit()) < -0.707;
            (*before, *run) = (step, if is_back { *run + 1 } else { 0 });
            (steps, reversals) = (steps + u32::from(step.length() > 0.1), reversals + u32::from(is_back));
            longest = longest.max(*run);
        }
    }
    (f64::from(reversals) / f64::from(steps), longest)
}

#[test]
fn neither_rabbits_nor_foxes_shiver() {
    for name in ["meadow", "island"] {
        let world = Simulation::new(&Scenario::built_in(name).unwrap(), &Behaviours::new()).unwrap();
        let (share, longest) = reversals(world, 1500);
        assert!(share < 0.005 && longest < 5, "{name}: {share}, and {longest} in a row");
    }
}

#[test]
#[cfg(feature = "luau")]
fn gazelles_drink_facing_the_water() {
    let mut world = Simulation::new(&Scenario::built_in("savanna").unwrap(), &Behaviours::new()).unwrap();
    let (mut drinking, mut facing) = (0, 0);
    for _ in 0..100 {
        (0..10).for_each(|_| world.step());
        for gazelle in world.animals().filter(|it| it.species() == "gazelle" && it.velocity() == Point::ZERO) {
            let is_wet =
                world.with_senses(gazelle.id(), |senses| senses.ground_at(senses.position()) == Some("shallows"));
            if is_wet == Some(true) {
                drinking += 1;
                facing +=
                    u32::from(gazelle.heading().dot((Point::new(660.0, 430.0) - gazelle.position()).unit()) > 0.7);
            }
        }
    }
    assert!(drinking > 100 && 10 * facing > 7 * drinking, "{facing} of {drinking}");
}

#[test]
fn a_rabbit_between_two_foxes_runs_out_to_the_side() {
    let scenario = json!({
        "world": { "width": 400, "height": 400 },
        "species": { "rabbit": { "kind": "herbivore" }, "fox": { "kind": "carnivore", "behaviour": "traveller" } },
        "organisms": [{ "species": "rabbit", "at": [196, 201] }, { "species": "fox", "at": [160, 200] }, { "species": "fox", "at": [240, 200] }]
    });
    let rabbit = run(&scenario, 40).animals().next().unwrap().position();
    assert!((rabbit.x - 200.0).abs() < 15.0 && rabbit.y > 240.0, "{rabbit:?}");
    assert_eq!(reversals(run(&scenario, 0), 40).1, 0);
}

#[test]
fn walkers_side_by_side_whose_paths_cross_do_not_slide_along_each_other() {
    let walker = |from: f64, to: f64| json!({ "species": "deer", "at": [20, from], "goal": [780, to] });
    let scenario = json!({
        "world": { "width": 800, "height": 400 }, "rules": { "life_cycle": false },
        "species": { "deer": { "kind": "herbivore", "behaviour": "traveller", "radius": 5, "speed": 3 } },
        "organisms": [walker(180.0, 300.0), walker(220.0, 100.0)]
    });
    let (mut world, mut touching) = (run(&scenario, 0), 0);
    for _ in 0..280 {
        world.step();
        let [one, other] = [0, 1].map(|nth| world.animals().nth(nth).unwrap().position());
        touching += u32::from((one.x - other.x).abs().max((one.y - other.y).abs()) < 10.5);
    }
    assert!(touching < 10 && world.animals().all(|deer| Some(deer.position()) == deer.goal()), "{touching}");
}
