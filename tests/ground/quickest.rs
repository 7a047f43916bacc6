//! The quickest way, against a plain search of a fine grid with links in 32 directions.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use terrarium::Terrain;

use super::*;

const NODES: [i32; 2] = [150, 100];
const SPACING: f64 = 4.0;

fn point(node: usize) -> Point {
    Point::new((node as i32 % NODES[0]).into(), (node as i32 / NODES[0]).into()) * SPACING + Point::new(1.0, 1.0)
}

fn times_to(goal: usize, terrain: &Terrain, radius: f64) -> Vec<f64> {
    let is_new_way = |&(x, y): &(i32, i32)| (2..=3).all(|factor| x % factor != 0 || y % factor != 0);
    let steps: Vec<_> = (0..49).map(|at| (at % 7 - 3, at / 7 - 3)).filter(is_new_way).collect();
    let (mut times, mut queue) =
        (vec![f64::INFINITY; (NODES[0] * NODES[1]) as usize], BinaryHeap::from([Reverse((0, goal))]));
    while let Some(Reverse((bits, node))) = queue.pop() {
        if times[node].is_finite() {
            continue;
        }
        times[node] = f64::from_bits(bits);
        for (x, y) in steps.iter().map(|(x, y)| (node as i32 % NODES[0] + x, node as i32 / NODES[0] + y)) {
            let other = (y * NODES[0] + x) as usize;
            let is_inside = (0..NODES[0]).contains(&x) && (0..NODES[1]).contains(&y);
            if is_inside && times[other].is_infinite() && terrain.can_walk_straight(point(other), point(node), radius) {
                queue.push(Reverse((
                    (times[node] + terrain.travel_time(&[point(other), point(node)])).to_bits(),
                    other,
                )));
            }
        }
    }
    times
}

fn patchwork(seed: u64, random: &mut impl RngExt) -> Value {
    let mut rect = |most: f64| [600.0, 400.0, most, most].map(|most| random.random_range(6.0..most));
    let areas: Vec<Value> = (0..20)
        .map(|at| area(["mud", "sand", "bog", "grass", "water"][at % 5], rect(if at % 5 == 4 { 80.0 } else { 200.0 })))
        .collect();
    let mut scenario = lone(json!({ "types": { "bog": { "pace": 0.15 } }, "areas": areas }));
    if seed.is_multiple_of(3) {
        scenario["ground"] = json!({ "generate": { "scale": 200, "woods": 0.3 } });
    }
    (scenario["world"], scenario["seed"]) = (json!({ "width": 600, "height": 400 }), seed.into());
    scenario["obstacles"] = (0..seed % 4 * 5)
        .map(|_| rect(60.0))
        .map(|[x, y, width, height]| json!({ "x": x, "y": y, "width": width, "height": height }))
        .collect();
    scenario["species"]["walker"]["radius"] = json!(2 + seed % 5);
    scenario["organisms"] = json!([]);
    scenario
}

#[test]
fn shortest_is_within_5_percent_of_the_quickest_and_auto_within_12() {
    let seeds = std::env::var("GROUND_SEEDS").map_or(9, |count| count.parse().unwrap());
    let (mut worst, mut slow) = ([0.0_f64; 3], Vec::new());
    for seed in 0..seeds {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut scenario, radius) = (patchwork(seed, &mut random), (2 + seed % 5) as f64);
        let world = run(&scenario, 0);
        let terrain = world.terrain_for("walker").unwrap();
        let nodes = std::iter::repeat_with(|| random.random_range(0..(NODES[0] * NODES[1]) as usize));
        let mut free = nodes.filter(|&node| terrain.can_walk_straight(point(node), point(node), radius));
        let goal = free.next().unwrap();
        let times = times_to(goal, terrain, radius);
        for start in free.take(12).filter(|&start| times[start].is_finite() && start != goal) {
            let path = terrain.quickest_path(point(start), point(goal), radius).unwrap();
            assert!(path.windows(2).all(|leg| terrain.can_walk_straight(leg[0], leg[1], radius)), "{seed}: {path:?}");
            scenario["organisms"] = json!([{ "species": "walker", "at": point(start), "goal": point(goal) }]);
            let [shortest, auto] = ["shortest", "auto"].map(|mode| {
                scenario["species"]["walker"]["navigation"] = mode.into();
                // It has a speed of 2, and its last step may be a short one.
                2.0 * (walk(&scenario).len() - 2) as f64
            });
            let ratios = [terrain.travel_time(&path), shortest, auto].map(|time| time / times[start]);
            worst = std::array::from_fn(|at| worst[at].max(ratios[at]));
            if ratios[0].max(ratios[1]) > 1.05 || ratios[2] > 1.12 {
                slow.push(format!(
                    "seed {seed}: {ratios:.3?} of {:.0} by {:.1?}",
                    times[start],
                    Vec::from_iter(path.iter().map(|at| [at.x, at.y]))
                ));
            }
        }
    }
    assert!(slow.is_empty(), "{}", slow.join("\n"));
    println!("the worst over the grid's times: {worst:?}");
}

#[test]
fn a_door_that_just_fits_is_used_and_one_that_does_not_is_not() {
    let walls = [Rect::new(300.0, 0.0, 10.0, 101.3), Rect::new(300.0, 111.3, 10.0, 260.0)];
    let terrain =
        Terrain::new(600.0, 400.0, walls).unwrap().with_paces([(Rect::new(100.0, 60.0, 60.0, 90.0), 0.2)]).unwrap();
    let lowest = |radius| {
        let path = terrain.quickest_path(Point::new(20.0, 100.0), Point::new(580.0, 100.0), radius)?;
        assert!(path.windows(2).all(|leg| terrain.can_walk_straight(leg[0], leg[1], radius)));
        Some(path.iter().any(|bend| bend.y > 370.0))
    };
    assert_eq!([5.0, 5.01, 15.0].map(lowest), [Some(false), Some(true), None]);
}

#[test]
fn a_way_is_the_same_alone_and_once_a_herd_shares_the_tree() {
    let pace = |column: usize, row: usize| {
        [1.0, 0.5, 1.0, 0.25, 0.0][(column / 9 * 7 + row / 7 * 3 + column / 20 * (row / 9)) % 5]
    };
    let fresh = || Terrain::new(600.0, 400.0, []).unwrap().with_pace_grid(4.0, pace).unwrap();
    let (shared, goal) = (fresh(), Point::new(590.0, 200.0));
    for start in (0..40).map(|at| Point::new(f64::from(at % 7) * 30.0, f64::from(at) * 10.0)) {
        assert_eq!(shared.quickest_path(start, goal, 2.0), fresh().quickest_path(start, goal, 2.0));
    }
}

#[test]
fn a_herd_keeps_to_a_road_through_a_bog() {
    let road = [area("dirt", [0.0, 20.0, 400.0, 16.0]), area("dirt", [340.0, 20.0, 16.0, 180.0])];
    let mut scenario = lone(json!({ "base": "mud", "types": { "mud": { "pace": 0.15 } }, "areas": road }));
    let walker = |at: u32| json!({ "species": "walker", "at": [10 + 12 * at, 28], "goal": [348, 70 + 14 * at] });
    scenario["organisms"] = (0..8).map(walker).collect();
    let world = run(&scenario, 320);
    let places: Vec<Point> = world.organisms().map(|one| one.position()).collect();
    assert!(places.iter().all(|at| at.x > 330.0), "straight across takes over 1,000 ticks: {places:?}");
}

#[test]
fn new_paces_take_the_place_of_the_old_and_of_their_obstacles() {
    let [wall, lake, pond] = [10.0, 100.0, 200.0].map(|x| Rect::new(x, 50.0, 40.0, 40.0));
    let walled = Terrain::new(400.0, 400.0, [wall]).unwrap();
    let flooded = walled.with_paces([(lake, 0.0)]).unwrap();
    assert_eq!(flooded.with_paces([(pond, 0.0)]).unwrap().obstacles(), [wall, pond]);
    let drained = flooded.with_pace_grid(50.0, |_, _| 0.5).unwrap();
    assert_eq!((drained.obstacles(), drained.pace_at(lake.centre())), (&[wall][..], 0.5));
}
