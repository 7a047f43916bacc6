//! What ground costs: the ecology on generated land, a herd's planning against a plain grid search, and memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;

use serde_json::{Value, json};
use terrarium::{Behaviours, Point, Simulation};

use crate::measure::{RUNS, animals, memory, on_threads, rate, seconds, world};
use crate::{Outcome, ecology};

const SIDE: usize = 512;
const CELL: f64 = 8.0;
const HERD: usize = 1000;

pub fn run() -> Outcome {
    bytes_a_cell()?;
    [0.25, 0.0].into_iter().try_for_each(herd)?;
    let mut generated = ecology::native();
    generated["ground"] = json!({ "generate": { "rivers": 4, "fords": 10 } });
    let [lawn, land] = [ecology::native(), generated].map(|scenario| world(&scenario, &Behaviours::new(), 200));
    let (lawn, land) = (lawn?, land?);
    for threads in [1, 2] {
        let [on_lawn, on_land] = [&lawn, &land].map(|world| rate(world, 100, threads));
        println!(
            "{} animals on generated land, threads {threads}: {:.2} times as fast as on a lawn",
            animals(&land),
            on_land / on_lawn
        );
    }
    Ok(())
}

fn bytes_a_cell() -> Outcome {
    let scenario = json!({ "world": { "width": 4000, "height": 4000 }, "ground": { "cell": 1, "base": "sand" } });
    let before = memory("RssAnon:");
    let _held = world(&scenario, &Behaviours::new(), 1)?;
    if let Some((before, after)) = before.zip(memory("RssAnon:")) {
        println!("ground of 4,000 by 4,000 cells: {:.2} bytes a cell", (after - before) / 16e6);
    }
    Ok(())
}

fn herd(water_pace: f64) -> Outcome {
    let side = SIDE as f64 * CELL;
    let mut scenario = json!({
        "world": { "width": side, "height": side },
        "ground": { "cell": CELL, "types": { "water": { "pace": water_pace } }, "generate": { "rivers": 2, "fords": 5 } },
        "species": { "deer": { "kind": "herbivore", "behaviour": "traveller", "count": HERD, "navigation": "shortest" } },
        "rules": { "life_cycle": false }
    });
    let scattered = world(&scenario, &Behaviours::new(), 0)?;
    let starts: Vec<Point> = scattered.organisms().map(|deer| deer.position()).collect();
    let goal = starts[HERD / 4];
    scenario["species"]["deer"]["count"] = 0.into();
    scenario["organisms"] = starts.iter().map(|at| json!({ "species": "deer", "at": at, "goal": goal })).collect();

    let plain = (0..RUNS).map(|_| plain_dijkstra(&scattered, goal)).fold(f64::MAX, f64::min);
    let in_a_world = best_on_new_worlds(&scenario, Simulation::step)?;
    let whole_paths = best_on_new_worlds(&scenario, |world| {
        let terrain = world.terrain_for("deer").expect("it has deer");
        starts.iter().for_each(|&start| _ = black_box(terrain.quickest_path(start, goal, 5.0)));
    })?;
    println!("{HERD} to one goal, water of pace {water_pace}; one grid search takes {:.0} ms", 1e3 * plain);
    println!(
        "  the tick in which all plan: {:.1} searches; quickest_path for each: {:.1}",
        in_a_world / plain,
        whole_paths / plain
    );
    Ok(())
}

/// Seconds on one thread, with nothing cached.
fn best_on_new_worlds(scenario: &Value, work: impl Fn(&mut Simulation) + Sync) -> Result<f64, terrarium::Error> {
    (0..RUNS).try_fold(f64::MAX, |best, _| {
        let mut world = world(scenario, &Behaviours::new(), 0)?;
        Ok(best.min(on_threads(1, || seconds(|| work(&mut world)).0)))
    })
}

/// Seconds for the textbook search: eight neighbours, a binary heap, and each cell's cost in an array.
fn plain_dijkstra(world: &Simulation, goal: Point) -> f64 {
    let terrain = world.terrain_for("deer").expect("it has deer");
    let middle = |at: usize| Point::new((at % SIDE) as f64 + 0.5, (at / SIDE) as f64 + 0.5) * CELL;
    let costs: Vec<f64> = (0..SIDE * SIDE).map(|at| 1.0 / terrain.pace_at(middle(at))).collect();
    let first = (goal.y / CELL) as usize * SIDE + (goal.x / CELL) as usize;
    let search = || {
        let (mut times, mut queue) = (vec![f64::INFINITY; SIDE * SIDE], BinaryHeap::from([Reverse((0, first))]));
        times[first] = 0.0;
        while let Some(Reverse((bits, at))) = queue.pop() {
            let time = f64::from_bits(bits);
            if time > times[at] {
                continue;
            }
            for (across, down) in [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)] {
                let (x, y) = ((at % SIDE).wrapping_add_signed(across), (at / SIDE).wrapping_add_signed(down));
                if x < SIDE && y < SIDE {
                    let (other, length) =
                        (y * SIDE + x, if across * down == 0 { 1.0 } else { std::f64::consts::SQRT_2 });
                    let further = time + length * (costs[at] + costs[other]) / 2.0;
                    if further < times[other] {
                        times[other] = further;
                        queue.push(Reverse((further.to_bits(), other)));
                    }
                }
            }
        }
        times
    };
    seconds(|| black_box(search())).0
}
