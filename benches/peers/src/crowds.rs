//! How a door clears by the size of the crowd, and what a jam costs.

use serde_json::{Value, json};
use terrarium::{Behaviours, Point};

use crate::Outcome;
use crate::measure::{rate, world};

const SIDE: f64 = 2400.0;
const MIDDLE: f64 = SIDE / 2.0;
const SEEDS: u32 = 3;

/// Where each starts and ends: a square herd on each side, which is to change places with the other.
fn trips(each_way: u32) -> Vec<[Point; 2]> {
    let rows = f64::from(each_way).sqrt().ceil() as u32;
    let trip = |index: u32, side: f64| {
        let (out, across) = (f64::from(index / rows) * 24.0, (f64::from(index % rows) - f64::from(rows) / 2.0) * 24.0);
        [100.0 + out, -400.0 - out].map(|out| Point::new(MIDDLE + side * out, MIDDLE + across))
    };
    (0..each_way).flat_map(|index| [trip(index, 1.0), trip(index, -1.0)]).collect()
}

/// Bodies are 10 wide.
fn scenario(trips: &[[Point; 2]], door: Option<f64>, seed: u32) -> Value {
    let wall = |door: f64| {
        [0.0, MIDDLE + door / 2.0]
            .map(|y| json!({ "x": MIDDLE - 6.0, "y": y, "width": 12, "height": MIDDLE - door / 2.0 }))
    };
    json!({
        "seed": seed, "world": { "width": SIDE, "height": SIDE }, "rules": { "life_cycle": false },
        "obstacles": door.into_iter().flat_map(wall).collect::<Value>(),
        "species": { "walker": { "kind": "herbivore", "behaviour": "traveller", "radius": 5, "speed": 3 } },
        "organisms": trips.iter().map(|[at, goal]| json!({ "species": "walker", "at": at, "goal": goal })).collect::<Value>()
    })
}

fn clear_a_door(each_way: u32, door: f64) -> Outcome {
    let (trips, mut arrived, mut ticks, mut flow) = (trips(each_way), 0, 0, 0.0);
    for seed in 0..SEEDS {
        let mut world = world(&scenario(&trips, Some(door), seed), &Behaviours::new(), 0)?;
        let (mut home, mut crossing) = (0, Vec::new());
        while home < trips.len() && world.tick() < 2000 + 100 * u64::from(each_way) {
            world.step();
            let places = || world.organisms().map(|walker| walker.position()).zip(&trips);
            home = places().filter(|(at, [_, goal])| at == goal).count();
            let over = places().filter(|(at, [_, goal])| (at.x > MIDDLE) == (goal.x > MIDDLE)).count();
            crossing.push(over > 0 && over < trips.len());
        }
        let busy = crossing.into_iter().filter(|&is_crossing| is_crossing).count();
        (arrived, ticks, flow) =
            (arrived + home, ticks + world.tick(), flow + 100.0 * trips.len() as f64 / busy as f64);
    }
    let [arrived, ticks, flow] = [arrived as f64, ticks as f64, flow].map(|sum| sum / f64::from(SEEDS));
    println!("door {door}, {each_way} each way: {arrived:.0} arrive in {ticks:.0} ticks; {flow:.1} pass in 100 ticks");
    Ok(())
}

pub fn run() -> Outcome {
    for door in [12.0, 36.0] {
        [5, 20, 50, 100, 200].into_iter().try_for_each(|each_way| clear_a_door(each_way, door))?;
    }
    let jammed = trips(1000);
    let free: Vec<_> = jammed.iter().map(|&[at, _]| [at, at + Point::new(0.0, 700.0)]).collect();
    let free = rate(&world(&scenario(&free, None, 0), &Behaviours::new(), 20)?, 150, 1);
    for tick in [400, 1500] {
        let jam = rate(&world(&scenario(&jammed, Some(12.0), 0), &Behaviours::new(), tick)?, 150, 1);
        println!(
            "a jam of 2,000 at tick {tick}: {:.2} µs an animal-tick, {:.1} times a free walk",
            1e6 / jam,
            free / jam
        );
    }
    Ok(())
}
