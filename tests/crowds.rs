//! Animals arrive, among plants and among each other, without shivering.

#[path = "common/worlds.rs"]
mod worlds;

use serde_json::{Value, json};
use terrarium::{Behaviours, Kind, Point, Scenario, Simulation};
use worlds::run;

type Pair = [f64; 2];

/// Walkers of radius 5 and speed 3 in a world of 800 by 300.
fn scene(walls: &[[f64; 4]], walkers: &[(Pair, Option<Pair>)], bushes: &[Pair]) -> Value {
    let walkers = walkers.iter().map(|(at, goal)| json!({ "species": "walker", "at": at, "goal": goal }));
    json!({
        "world": { "width": 800, "height": 300 },
        "rules": { "life_cycle": false },
        "obstacles": walls.iter().map(|[x, y, width, height]| json!({ "x": x, "y": y, "width": width, "height": height })).collect::<Value>(),
        "species": { "walker": { "kind": "herbivore", "behaviour": "traveller", "speed": 3, "sight": 200 }, "bush": { "kind": "plant", "radius": 10 } },
        "organisms": walkers.chain(bushes.iter().map(|at| json!({ "species": "bush", "at": at }))).collect::<Value>()
    })
}

/// A wall across the middle, `length` thick, with a passage of `width` through it.
fn passage(length: f64, width: f64) -> [[f64; 4]; 2] {
    let (x, side) = (400.0 - length / 2.0, 150.0 - width / 2.0);
    [[x, 0.0, length, side], [x, 300.0 - side, length, side]]
}

fn herd(count: u32) -> impl Iterator<Item = Pair> {
    (0..count).map(|index| [40.0 + 24.0 * f64::from(index / 8), 60.0 + 24.0 * f64::from(index % 8)])
}

fn crossing(count: u32) -> Vec<(Pair, Option<Pair>)> {
    herd(count)
        .flat_map(|[x, y]| [([x, y], Some([x + 600.0, y])), ([x + 612.0, y + 12.0], Some([x + 12.0, y + 12.0]))])
        .collect()
}

/// On three seeds, everyone with a goal rests on it by `ticks`, and under 3% of steps undo the one before.
fn assert_all_arrive(mut scenario: Value, ticks: u64) {
    let goals: Vec<Option<Pair>> = scenario["organisms"]
        .as_array()
        .unwrap()
        .iter()
        .map(|listed| serde_json::from_value(listed["goal"].clone()).unwrap())
        .collect();
    for seed in 0..3 {
        scenario["seed"] = seed.into();
        let mut world = run(&scenario, 0);
        let (mut steps, mut reversals) = (0, 0);
        let is_done = |world: &Simulation| {
            world.organisms().zip(&goals).all(|(walker, goal)| goal.is_none_or(|goal| walker.position() == goal.into()))
        };
        while !is_done(&world) {
            assert!(world.tick() < ticks, "seed {seed}: not everyone has arrived");
            let before: Vec<Point> = world.organisms().map(|walker| walker.velocity()).collect();
            world.step();
            for (walker, last) in world
                .organisms()
                .zip(before)
                .filter(|(walker, last)| walker.velocity().length().min(last.length()) > 0.3)
            {
                steps += 1;
                reversals += u32::from(walker.velocity().unit().dot(last.unit()) < -0.5);
            }
        }
        assert!(reversals * 33 <= steps, "seed {seed}: {reversals} of {steps} steps turn back");
    }
}

#[test]
fn a_pair_head_on_pass_without_losing_time() {
    assert_all_arrive(
        scene(&[], &[([100.0, 150.0], Some([400.0, 150.0])), ([400.0, 150.0], Some([100.0, 150.0]))], &[]),
        104,
    );
}

#[test]
fn a_herd_gets_through_one_door() {
    let walkers: Vec<_> = herd(48).map(|[x, y]| ([x, y], Some([x + 550.0, 290.0 - y]))).collect();
    assert_all_arrive(scene(&passage(20.0, 26.0), &walkers, &[]), 900);
}

#[test]
fn two_herds_cross_in_a_corridor() {
    assert_all_arrive(scene(&passage(300.0, 45.0), &crossing(20), &[]), 1200);
}

#[test]
fn in_a_passage_too_narrow_for_two_one_backs_out() {
    assert_all_arrive(scene(&passage(200.0, 14.0), &crossing(2), &[]), 900);
}

#[test]
fn standing_animals_make_way_and_then_go_back() {
    let walkers =
        [([50.0, 150.0], Some([750.0, 150.0])), ([350.0, 150.0], None), ([400.0, 150.0], Some([400.0, 150.0]))];
    assert_all_arrive(scene(&passage(200.0, 14.0), &walkers, &[]), 700);
}

#[test]
fn a_walker_searches_its_way_out_of_a_cup_of_plants() {
    let back = (0..7).map(|index| [400.0, 87.0 + 21.0 * f64::from(index)]);
    let sides = (1..5).flat_map(|index| [87.0, 213.0].map(|y| [400.0 - 21.0 * f64::from(index), y]));
    assert_all_arrive(
        scene(&[], &[([200.0, 147.0], Some([500.0, 150.0]))], &back.chain(sides).collect::<Vec<_>>()),
        260,
    );
}

#[test]
fn a_walker_takes_the_other_door_when_a_plant_plugs_the_near_one() {
    let walls = [[390.0, 0.0, 20.0, 138.0], [390.0, 162.0, 20.0, 110.0]];
    assert_all_arrive(scene(&walls, &[([200.0, 150.0], Some([600.0, 150.0]))], &[[400.0, 150.0]]), 300);
}

#[test]
fn walkers_who_meet_in_the_crooked_gaps_of_a_thicket_all_get_through() {
    for seed in 0..4 {
        let mut thicket = scene(&[], &crossing(8), &[]);
        thicket["seed"] = seed.into();
        thicket["species"]["bush"] = json!({ "kind": "plant", "radius": 10, "count": 75, "area": { "x": 200, "y": 0, "width": 400, "height": 300 } });
        let bushes: Vec<Pair> = run(&thicket, 0).organisms().skip(16).map(|bush| bush.position().into()).collect();
        assert_all_arrive(scene(&[], &crossing(8), &bushes), 1500);
    }
}

#[test]
fn a_herd_with_one_goal_gathers_round_it_and_comes_to_rest() {
    let walkers: Vec<_> = herd(40).map(|at| (at, Some([650.0, 150.0]))).collect();
    let world = run(&scene(&passage(20.0, 36.0), &walkers, &[]), 700);
    assert!(
        world
            .organisms()
            .all(|walker| walker.velocity() == Point::ZERO
                && walker.position().distance(Point::new(650.0, 150.0)) < 110.0)
    );
}

#[test]
fn the_migrating_herd_takes_the_cheap_way_and_not_the_short_one() {
    let mut world = Simulation::new(&Scenario::built_in("migration").unwrap(), &Behaviours::new()).unwrap();
    let [pass, ford, summer] = ["pass", "ford", "summer"].map(|node| world.trails().position(node).unwrap());
    let deer_near = |world: &Simulation, place: Point, range| {
        world.organisms().filter(|deer| deer.kind() != Kind::Plant && deer.position().distance(place) < range).count()
    };
    let (mut at_pass, mut at_ford) = (0, 0);
    for _ in 0..1400 {
        world.step();
        (at_pass, at_ford) = (at_pass + deer_near(&world, pass, 60.0), at_ford + deer_near(&world, ford, 60.0));
    }
    assert!(at_pass == 0 && at_ford > 500 && deer_near(&world, summer, 260.0) >= 28, "{at_pass}, {at_ford}");
}

#[test]
fn only_the_planning_modes_finish_the_race() {
    let mut world = Simulation::new(&Scenario::built_in("race").unwrap(), &Behaviours::new()).unwrap();
    (0..272).for_each(|_| world.step());
    let finishers: Vec<&str> =
        world.organisms().filter(|runner| runner.position().x > 950.0).map(|runner| runner.species()).collect();
    assert_eq!(finishers, ["auto", "shortest"]);
}
