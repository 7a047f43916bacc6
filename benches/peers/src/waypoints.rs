//! 2,000 animals each pick a waypoint among 2,000 moving obstacles. A navigation mesh must be
//! rebuilt for that on every tick.

use glam::Vec2;
use polyanya::Triangulation;
use serde_json::json;
use terrarium::{Behaviour, Behaviours, Intent, MoveStatus, Point, Senses, Simulation, Table};

use crate::Outcome;
use crate::measure::{best_rate, rate, seconds, world};
use crate::paths::vec2;

const SIDE: f64 = 4000.0;
const RADIUS: f64 = 5.0;
const ERRAND: f64 = 100.0;

/// Walks to one point after another.
struct Errands;

impl Behaviour for Errands {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        let held = memory.point("target").filter(|_| senses.movement() == MoveStatus::UnderWay);
        let target = held.unwrap_or_else(|| {
            let target = senses.position() + Point::from_angle(senses.random() * std::f64::consts::TAU) * ERRAND;
            memory.set("target", target);
            target
        });
        Intent::new().move_to(target)
    }
}

/// Ticks a second for the rebuild alone, and with a path for each walker.
fn polyanya(world: &Simulation) -> [f64; 2] {
    let square = |centre: Point, radius: f64| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| vec2(centre + Point::new(x, y) * radius))
    };
    let of = |species: &'static str| world.organisms().filter(move |organism| organism.species() == species);
    let obstacles: Vec<[Vec2; 4]> = of("obstacle").map(|obstacle| square(obstacle.position(), 2.0 * RADIUS)).collect();
    let errands: Vec<_> = of("walker")
        .filter_map(|walker| Some((vec2(walker.position()), vec2(walker.memory().point("target")?))))
        .collect();
    let (rebuild, mesh) = seconds(|| {
        let mut triangulation =
            Triangulation::from_outer_edges(&square(Point::new(SIDE, SIDE) / 2.0, SIDE / 2.0 + 2.0 * ERRAND));
        triangulation.add_obstacles(obstacles.iter().map(|corners| corners.to_vec()));
        let mut mesh = triangulation.as_navmesh();
        mesh.bake();
        mesh
    });
    let (search, found) = seconds(|| errands.iter().filter_map(|&(from, to)| mesh.path(from, to)).count());
    assert!(found > errands.len() * 9 / 10, "polyanya found only {found} paths");
    [1.0 / rebuild, 1.0 / (rebuild + search)]
}

pub fn run() -> Outcome {
    let species = |navigation| json!({ "kind": "herbivore", "count": 2000, "behaviour": "errands", "radius": RADIUS, "sight": ERRAND, "navigation": navigation });
    let scenario = json!({
        "world": { "width": SIDE, "height": SIDE },
        "rules": { "life_cycle": false },
        "species": { "walker": species("auto"), "obstacle": species("straight") }
    });
    let start = world(&scenario, &Behaviours::new().with("errands", Errands), 100)?;
    let [rebuild, theirs] = [0, 1].map(|part| best_rate(|| polyanya(&start)[part]));
    println!("polyanya: {:.1} ms a tick, of which the rebuild is {:.1}", 1e3 / theirs, 1e3 / rebuild);
    let ours = rate(&start, 100, 1) / 4000.0;
    println!("  threads 1: {:.2} ms for a whole tick, moving all 4,000: {:.1} times", 1e3 / ours, ours / theirs);
    Ok(())
}
