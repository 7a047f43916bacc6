//! Animals arrive, among plants and among each other, without shivering.

#[path = "common/worlds.rs"]
mod worlds;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use terrarium::{Behaviours, Intent, Kind, MoveStatus, Point, Scenario, Senses, Simulation, Table};
use worlds::{run, world_with};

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

/// On three seeds, everyone with a goal rests on it by `ticks`, and under 5% of steps undo the one before.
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
        assert!(reversals * 20 <= steps, "seed {seed}: {reversals} of {steps} steps turn back");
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
fn two_herds_take_turns_at_a_door_for_one() {
    assert_all_arrive(scene(&passage(12.0, 12.0), &crossing(20), &[]), 1100);
}

#[test]
fn most_of_a_great_crowd_wait_still_while_the_door_keeps_flowing() {
    let trip = |index: u32, side: f64| {
        let (out, y) = (24.0 * f64::from(index / 20), 160.0 + 24.0 * f64::from(index % 20));
        ([1000.0 + side * (60.0 + out), y], Some([1000.0 - side * (500.0 + out), y]))
    };
    let walkers: Vec<_> = (0..400).flat_map(|index| [trip(index, 1.0), trip(index, -1.0)]).collect();
    let mut scenario = scene(&[[994.0, 0.0, 12.0, 394.0], [994.0, 406.0, 12.0, 394.0]], &walkers, &[]);
    scenario["world"] = json!({ "width": 2000, "height": 800 });
    let (mut world, mut steps) = (run(&scenario, 300), 0);
    for _ in 0..200 {
        world.step();
        steps += world.organisms().filter(|walker| walker.velocity().length() > 0.3).count();
    }
    let has_crossed = |(now, (start, _)): &(Point, &(Pair, _))| (now.x > 1000.0) != (start[0] > 1000.0);
    let crossed = world.organisms().map(|walker| walker.position()).zip(&walkers).filter(has_crossed).count();
    assert!(steps / 200 < 200 && crossed >= 30, "{} move in a tick, and {crossed} have crossed", steps / 200);
}

#[test]
fn four_change_places_at_a_crossing_of_dead_ends() {
    let walls = [0.0, 406.0].map(|x| [0.0, 156.0].map(|y| [x, y, 394.0, 144.0]));
    let ends = [[350.0, 150.0], [400.0, 100.0], [450.0, 150.0], [400.0, 200.0]];
    let walkers: Vec<_> = (0..4).map(|arm| (ends[arm], Some(ends[(arm + 2) % 4]))).collect();
    assert_all_arrive(scene(walls.as_flattened(), &walkers, &[]), 400);
}

#[test]
fn those_bound_deepest_go_first_into_a_dead_end() {
    let [above, below] = passage(200.0, 12.0);
    let walkers: Vec<_> =
        (0..4).map(f64::from).map(|at| ([280.0 - 14.0 * at, 150.0], Some([400.0 + 14.0 * at, 150.0]))).collect();
    assert_all_arrive(scene(&[above, below, [490.0, 144.0, 10.0, 12.0]], &walkers, &[]), 900);
}

#[test]
fn a_herd_settles_in_close_formation() {
    let place = |index: u32| [600.0 + 12.0 * f64::from(index * 11 % 36 / 6), 120.0 + 12.0 * f64::from(index * 11 % 6)];
    let walkers: Vec<_> = herd(36).zip(0..).map(|(at, index)| (at, Some(place(index)))).collect();
    assert_all_arrive(scene(&[], &walkers, &[]), 800);
}

/// From 0.3 to 7, with as many slow as fast.
fn random_speed(random: &mut Xoshiro256PlusPlus) -> f64 {
    0.3 * (7.0_f64 / 0.3).powf(random.random_range(0.0..1.0))
}

/// Rooms with one door to each neighbour, off any grid, partly muddy, and walkers of three sizes and speeds.
fn random_crowd(seed: u64) -> Value {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (room, mut walls) = (random.random_range(60.0..75.0), Vec::new());
    for (line, bay) in (0..6).map(|at| (f64::from(1 + at / 3) * room, f64::from(at % 3) * room)) {
        for is_upright in [false, true] {
            let (door, width) = (random.random_range(8.0..room - 30.0), random.random_range(12.2..20.0));
            for (start, length) in [(bay, door), (bay + door + width, room - door - width)] {
                walls.push(if is_upright {
                    [line - 4.0, start, 8.0, length]
                } else {
                    [start, line - 4.0, length, 8.0]
                });
            }
        }
    }
    let mut places = || {
        let along = |at: u32| (f64::from(at / 3) + 0.5) * room + (f64::from(at % 3) - 1.0) * 16.0;
        let mut places: Vec<Pair> =
            (0..81).map(|at| [at / 9, at % 9].map(|at| along(at) + random.random_range(-1.5..1.5))).collect();
        places.shuffle(&mut random);
        places
    };
    let walkers: Vec<_> = places().into_iter().zip(places().into_iter().map(Some)).take(24).collect();
    let mut scenario = scene(&walls, &walkers, &[]);
    scenario["world"] = json!({ "width": 3.0 * room, "height": 3.0 * room });
    if seed.is_multiple_of(3) {
        scenario["ground"] = json!({ "areas": [{ "type": "mud", "x": room / 2.0, "y": room / 2.0, "width": room, "height": 2.0 * room }] });
    }
    for name in ["a", "b", "c"] {
        let (radius, speed) = (random.random_range(2.5..6.0), random_speed(&mut random));
        scenario["species"][name] =
            json!({ "kind": "herbivore", "behaviour": "traveller", "radius": radius, "speed": speed });
    }
    (0..walkers.len()).for_each(|at| scenario["organisms"][at]["species"] = ["a", "b", "c"][at % 3].into());
    scenario
}

/// A maze of corridors one body wide, with long dead ends, and a walker that is in the other's way. Every other one has
/// mud and forest.
fn random_maze(seed: u64, walkers: usize) -> Value {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut rows, mut stack, mut open) = ([['#'; 11]; 13], vec![[5_usize, 5]], Vec::new());
    // The two stubs at the start make sure of a fork.
    for [x, y] in [[5, 5], [4, 5], [3, 5], [6, 5], [7, 5]] {
        rows[y][x] = '.';
    }
    while let Some(&[x, y]) = stack.last() {
        let mut next = vec![[x + 2, y], [x.wrapping_sub(2), y], [x, y + 2], [x, y.wrapping_sub(2)]];
        next.retain(|&[x, y]| x < 10 && y < 12 && rows[y][x] == '#');
        next.shuffle(&mut random);
        let Some(&to) = next.first() else {
            stack.pop();
            continue;
        };
        for [x, y] in [to, [(x + to[0]) / 2, (y + to[1]) / 2]] {
            rows[y][x] = ['.', '.', '%', '&'][random.random_range(0..4) * (seed % 2) as usize];
            open.push([x, y].map(|at| 13.0 * at as f64 + 6.5));
        }
        stack.push(to);
    }
    open.shuffle(&mut random);
    let mut species = || json!({ "kind": "herbivore", "behaviour": "traveller", "radius": random.random_range(3.5..6.0), "speed": random_speed(&mut random) });
    let mut scenario = json!({
        "rules": { "life_cycle": false }, "ground": { "cell": 13, "rows": rows.map(String::from_iter) },
        "species": { "a": species(), "b": species() },
        "organisms": [{ "species": "a", "at": open[0], "goal": open[1] }, { "species": "b", "at": open[2], "goal": open[if seed.is_multiple_of(3) { 2 } else { 0 }] }]
    });
    if walkers > 2 {
        scenario["species"]["c"] = species();
        scenario["organisms"].as_array_mut().unwrap().push(json!({ "species": "c", "at": open[3], "goal": open[4] }));
    }
    scenario
}

/// `CROWD_SEEDS=1000` tries more.
fn seeds() -> u64 {
    std::env::var("CROWD_SEEDS").map_or(16, |count| count.parse().unwrap())
}

#[test]
fn random_crowds_all_arrive() {
    assert_all_settle(0..seeds(), random_crowd);
}

#[test]
fn random_pairs_change_places_in_a_maze() {
    assert_all_settle(0..4 * seeds(), |seed| random_maze(seed, 2));
}

#[test]
fn a_fast_walker_and_a_slow_one_keep_the_order_that_they_have_changed_to() {
    let wedged_at_a_corner = [139, 897, 2546, 3126, 4138];
    let (out_of_the_passing_place_too_soon, head_on_at_a_fork) = ([608, 923], [2960]);
    let seeds = wedged_at_a_corner.into_iter().chain(out_of_the_passing_place_too_soon).chain(head_on_at_a_fork);
    assert_all_settle(seeds, |seed| random_maze(seed, 2));
}

#[test]
fn three_change_places_in_a_maze() {
    assert_all_settle((0..12).chain([139, 164, 184]), |seed| random_maze(seed, 3));
}

/// Everyone arrives, with bodies solid and no one too fast.
fn assert_all_settle(seeds: impl Iterator<Item = u64>, scenario: impl Fn(u64) -> Value) {
    for (seed, scenario) in seeds.map(|seed| (seed, scenario(seed))) {
        let speeds = scenario["species"].as_object().unwrap().values().filter_map(|species| species["speed"].as_f64());
        let limit = (12_000.0 / speeds.fold(3.0, f64::min)) as u64;
        let listed = scenario["organisms"].as_array().unwrap();
        let goals: Vec<Point> = listed.iter().map(|it| serde_json::from_value(it["goal"].clone()).unwrap()).collect();
        let mut world = run(&scenario, 0);
        while world.organisms().zip(&goals).any(|(walker, goal)| walker.position().distance(*goal) > 1e-6) {
            assert!(world.tick() < limit, "seed {seed}: not everyone has arrived in {scenario}");
            world.step();
            let walkers: Vec<_> = world.organisms().collect();
            for (at, walker) in walkers.iter().enumerate() {
                let speed = scenario["species"][walker.species()]["speed"].as_f64().unwrap();
                assert!(walker.velocity().length() <= speed + 1e-6, "seed {seed}");
                assert!(world.terrain().can_walk_straight(
                    walker.position(),
                    walker.position(),
                    walker.radius() - 1e-5
                ));
                for other in &walkers[..at] {
                    let apart = walker.position() - other.position();
                    assert!(apart.x.abs().max(apart.y.abs()) >= walker.radius() + other.radius() - 1e-5, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn a_jam_goes_on_alike_from_a_save() {
    let (mut world, file) =
        (run(&scene(&passage(40.0, 12.0), &crossing(12), &[]), 160), tempfile::NamedTempFile::new().unwrap());
    world.save(file.path()).unwrap();
    assert!(std::fs::read_to_string(file.path()).unwrap().contains(r#""aside":{"#));
    let mut loaded = Simulation::load(file.path(), &Behaviours::new()).unwrap();
    for _ in 0..150 {
        assert_eq!(world.digest(), loaded.digest());
        world.step();
        loaded.step();
    }
}

#[test]
fn a_door_clears_though_walkers_change_their_minds() {
    let fickle = |senses: &Senses, memory: &mut Table| {
        let home = memory.point("home").unwrap_or(senses.position());
        memory.set("home", home);
        let is_returning = senses.tick() < 500 && (senses.tick() + 17 * senses.id().get()) % 200 > 150;
        Intent::new().move_to(if is_returning { home } else { senses.goal().unwrap() })
    };
    let mut scenario = scene(&passage(12.0, 12.0), &crossing(12), &[]);
    scenario["species"]["walker"]["behaviour"] = "fickle".into();
    let mut world = world_with(&scenario, &Behaviours::new().with("fickle", fickle));
    (0..1200).for_each(|_| world.step());
    assert!(world.organisms().zip(crossing(12)).all(|(walker, (_, goal))| walker.position() == goal.unwrap().into()));
}

#[test]
fn two_who_cannot_pass_in_a_closed_tube_are_told_so() {
    let watchful = |senses: &Senses, memory: &mut Table| {
        if senses.movement() == MoveStatus::Stuck {
            memory.set("stuck", true);
        }
        Intent::new().move_to(senses.goal().unwrap())
    };
    let mut scenario = scene(&[], &[([10.0, 6.0], Some([90.0, 6.0])), ([90.0, 6.0], Some([10.0, 6.0]))], &[]);
    scenario["world"] = json!({ "width": 100, "height": 12 });
    scenario["species"]["walker"]["behaviour"] = "watchful".into();
    let mut world = world_with(&scenario, &Behaviours::new().with("watchful", watchful));
    (0..300).for_each(|_| world.step());
    assert!(world.organisms().all(|walker| walker.memory().flag("stuck")));
}

#[test]
fn a_walker_remembers_its_way_out_of_a_hedge_wider_than_its_sight() {
    let back = (0..11).map(|index| [500.0, 45.0 + 21.0 * f64::from(index)]);
    let sides = (1..9).flat_map(|index| [45.0, 255.0].map(|y| [500.0 - 21.0 * f64::from(index), y]));
    let mut scenario = scene(&[], &[([100.0, 150.0], Some([700.0, 150.0]))], &back.chain(sides).collect::<Vec<_>>());
    scenario["species"]["walker"]["sight"] = 60.into();
    assert_all_arrive(scenario, 1200);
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
fn a_herd_gathers_round_one_goal_beyond_a_door() {
    let walkers: Vec<_> = herd(40).map(|at| (at, Some([650.0, 150.0]))).collect();
    let mut scenario = scene(&passage(20.0, 36.0), &walkers, &[]);
    let reaches = [1, 2, 3, 4, 5, 6].map(|seed| {
        scenario["seed"] = seed.into();
        let world = run(&scenario, 900);
        assert!(world.organisms().all(|walker| walker.velocity() == Point::ZERO), "seed {seed}");
        world.organisms().map(|walker| walker.position().distance(Point::new(650.0, 150.0))).fold(0.0, f64::max)
    });
    assert!(reaches.iter().all(|&reach| reach < 60.0), "{reaches:?}");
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
