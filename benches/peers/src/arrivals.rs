//! How often a lone walker arrives, and how far it walks, as the ground fills up.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use terrarium::{Behaviours, Error, Point, Rect, Terrain};

use crate::Outcome;
use crate::measure::world;

const SIDE: f64 = 1000.0;
const RADIUS: f64 = 5.0;
const WORLDS: usize = 20;
const PAIRS: usize = 50;
const MODES: [&str; 2] = ["corners", "auto"];

/// The length walked, or `None` if it has not arrived in ten times the shortest.
fn walk(rocks: &[Rect], [from, to]: [Point; 2], shortest: f64, mode: &str) -> Result<Option<f64>, Error> {
    let obstacles: Vec<_> = rocks
        .iter()
        .map(|rock| json!({ "x": rock.min.x, "y": rock.min.y, "width": rock.width(), "height": rock.height() }))
        .collect();
    let scenario = json!({
        "world": { "width": SIDE, "height": SIDE }, "rules": { "life_cycle": false }, "obstacles": obstacles,
        "species": { "walker": { "kind": "herbivore", "behaviour": "traveller", "radius": RADIUS, "speed": 3, "navigation": mode } },
        "organisms": [{ "species": "walker", "at": from, "goal": to }]
    });
    let (mut world, mut length) = (world(&scenario, &Behaviours::new(), 0)?, 0.0);
    for _ in 0..(10.0 * shortest / 3.0) as u32 + 10 {
        world.step();
        let walker = world.organisms().next().expect("it needs no food");
        length += walker.velocity().length();
        if walker.position() == to {
            return Ok(Some(length));
        }
    }
    Ok(None)
}

pub fn run() -> Outcome {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for (count, long_walls) in [(25, false), (60, false), (120, false), (200, false), (350, false), (30, true)] {
        let (mut stretches, mut free, mut tried): ([Vec<f64>; 2], _, _) = (Default::default(), 0, 0);
        for _ in 0..WORLDS {
            let mut rock = |index: usize| {
                let side = if long_walls { random.random_range(80.0..240.0) } else { random.random_range(20.0..50.0) };
                let (width, height) = if long_walls { [(side, 10.0), (10.0, side)][index % 2] } else { (side, side) };
                Rect::new(
                    random.random_range(0.0..SIDE - width),
                    random.random_range(0.0..SIDE - height),
                    width,
                    height,
                )
            };
            let rocks: Vec<Rect> = (0..count).map(&mut rock).collect();
            let terrain = Terrain::new(SIDE, SIDE, rocks.iter().copied())?;
            let mut pairs = 0;
            while pairs < PAIRS {
                let ends = [(); 2].map(|()| {
                    Point::new(random.random_range(RADIUS..SIDE - RADIUS), random.random_range(RADIUS..SIDE - RADIUS))
                });
                let fits = ends.map(|end| terrain.waypoint(end, end, RADIUS) == Some(end));
                (free, tried) = (free + u32::from(fits[0]), tried + 1);
                let Some(path) = terrain.shortest_path(ends[0], ends[1], RADIUS).filter(|_| fits == [true; 2]) else {
                    continue;
                };
                let shortest = path.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
                for (mode, stretches) in MODES.iter().zip(&mut stretches) {
                    stretches.extend(walk(&rocks, ends, shortest, mode)?.map(|length| length / shortest));
                }
                pairs += 1;
            }
        }
        print!(
            "{:.0}% covered by {}",
            100.0 - 100.0 * f64::from(free) / f64::from(tried),
            if long_walls { "long walls" } else { "squares" }
        );
        for (mode, stretches) in MODES.iter().zip(&stretches) {
            let (arrived, worst) = (stretches.len() as f64, stretches.iter().copied().fold(0.0, f64::max));
            print!(
                "; {mode}: {:.1}% arrive, mean {:.3}, worst {worst:.2}",
                100.0 * arrived / (WORLDS * PAIRS) as f64,
                stretches.iter().sum::<f64>() / arrived
            );
        }
        println!();
    }
    Ok(())
}
