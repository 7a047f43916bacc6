//! Fields against a plain copy of their cells, and ants against the scripted ecology.

use std::hint::black_box;

use serde_json::json;
use terrarium::{Behaviours, Scenario, Simulation};

use crate::measure::{best_rate, memory, on_threads, rate, seconds, world};
use crate::{Outcome, ecology};

const ANT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ant.luau");
const SIDE: usize = 1000;
const TICKS: u32 = 200;

pub fn run() -> Outcome {
    field()?;
    ants()
}

fn field() -> Outcome {
    let scent = json!({ "cell": 10, "start": 1, "diffuse": 0.2, "decay": 0.01, "growth": 0.02, "max": 5 });
    let size = json!({ "width": 10 * SIDE, "height": 10 * SIDE });
    let scenario = json!({ "world": size, "rocks": { "count": 400 }, "fields": { "scent": scent } });
    let before = memory("RssAnon:");
    let mut world = world(&scenario, &Behaviours::new(), 1)?;
    if let Some((before, after)) = before.zip(memory("RssAnon:")) {
        println!("a field of {SIDE} by {SIDE}: {:.1} bytes a cell", (after - before) / (SIDE * SIDE) as f64);
    }

    let (cells, mut copy) = (vec![1.5_f64; SIDE * SIDE], vec![0.5; SIDE * SIDE]);
    let ticks_a_second = |work: &mut dyn FnMut()| f64::from(TICKS) / seconds(|| (0..TICKS).for_each(|_| work())).0;
    let copies = best_rate(|| ticks_a_second(&mut || black_box(&mut copy).copy_from_slice(black_box(&cells))));
    println!("  copying its cells: {:.2} ms", 1e3 / copies);
    for threads in [1, 2] {
        let ticks = on_threads(threads, || best_rate(|| ticks_a_second(&mut || world.step())));
        println!("  a tick, threads {threads}: {:.2} ms, {:.1} copies", 1e3 / ticks, copies / ticks);
    }
    Ok(())
}

fn ants() -> Outcome {
    let plain = json!({
        "world": { "width": 6000, "height": 6000 },
        "fields": { "scent": { "cell": 6, "diffuse": 0.03, "decay": 0.01 } },
        "species": { "ant": { "kind": "herbivore", "count": 10_000, "solid": false, "behaviour": ANT } },
        "rules": { "life_cycle": false }
    });
    let colony = [
        ("world.width", "6000"),
        ("world.height", "6000"),
        ("species.ant.area", "{ x: 0, y: 0, width: 6000, height: 6000 }"),
        ("species.ant.count", "10000"),
    ];
    let colony =
        colony.into_iter().try_fold(Scenario::built_in("ants")?, |ants, (path, value)| ants.with(path, value))?;
    let mut colony = Simulation::new(&colony, &Behaviours::new())?;
    (0..200).for_each(|_| colony.step());
    let ecology = world(&ecology::scripted(), &Behaviours::new(), 200)?;
    for (title, ants) in
        [("that sense and deposit", world(&plain, &Behaviours::new(), 200)?), ("of the library", colony)]
    {
        if let Some(fault) = ants.faults().first() {
            return Err(fault.clone().into());
        }
        for threads in [1, 2] {
            let [ours, theirs] = [&ants, &ecology].map(|world| rate(world, 50, threads));
            println!(
                "10,000 ants {title}, threads {threads}: {ours:.0} a second, {:.2} times the scripted ecology",
                ours / theirs
            );
        }
    }
    Ok(())
}
