//! The cases that make spatial grids and planners fall over, each against an ordinary one.

use serde_json::{Value, json};
use terrarium::{Behaviour, Behaviours, Intent, Scenario, Senses, Simulation, Table};

use crate::Outcome;
use crate::measure::{rate, world};

/// Walks to `params.goal`, or else to the opposite side of the ground that the walkers start on.
struct Seeker;

impl Behaviour for Seeker {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        let goal = senses.params().point("goal").or_else(|| memory.point("goal")).unwrap_or_else(|| {
            let opposite = terrarium::Point::new(8000.0, 8000.0) - senses.position();
            memory.set("goal", opposite);
            opposite
        });
        Intent::new().move_to(goal)
    }
}

fn walkers(change: impl FnOnce(&mut Value)) -> Value {
    let area = json!({ "x": 0, "y": 0, "width": 8000, "height": 8000 });
    let mut scenario = json!({
        "world": { "width": 8000, "height": 8000 },
        "rules": { "life_cycle": false },
        "species": { "walker": { "kind": "herbivore", "count": 10_000, "behaviour": "seeker", "area": area } }
    });
    change(&mut scenario);
    scenario
}

pub fn run() -> Outcome {
    let wall = |x, y, width, height| json!({ "x": x, "y": y, "width": width, "height": height });
    let one_spot = walkers(|scenario| {
        scenario["species"]["walker"]["area"] = wall(3200, 3200, 1600, 1600);
        scenario["species"]["walker"]["params"] = json!({ "goal": [4000, 4000] });
    });
    let unreachable = walkers(|scenario| {
        scenario["rocks"] = json!({ "count": 400 });
        scenario["obstacles"] =
            json!([wall(3980, 3980, 40, 5), wall(3980, 4015, 40, 5), wall(3980, 3980, 5, 40), wall(4015, 3980, 5, 40)]);
        scenario["species"]["walker"]["params"] = json!({ "goal": [4000, 4000] });
    });
    let huge_world = walkers(|scenario| {
        scenario["world"] = json!({ "width": 1e6, "height": 1e6 });
        scenario["organisms"] = json!([{ "species": "walker", "at": [999_000, 999_000] }]);
    });
    let giant = walkers(|scenario| {
        scenario["species"]["giant"] = json!({ "kind": "herbivore", "count": 1, "radius": 1000, "behaviour": "seeker" })
    });
    let cases = [
        ("10,000 walkers crossing a plain", walkers(|_| ()), 20),
        ("everyone pressing into one spot", one_spot, 100),
        ("everyone wanting an unreachable goal, from the first tick", unreachable, 0),
        ("the same walkers in a corner of a huge empty world", huge_world, 20),
        ("one huge body among them", giant, 20),
    ];
    let report = |title: &str, world: &Simulation, ticks| {
        println!("{title}: {:.0} ns an animal-tick", 1e9 / rate(world, ticks, 1))
    };
    for (title, scenario, warm_up) in cases {
        report(title, &world(&scenario, &Behaviours::new().with("seeker", Seeker), warm_up)?, 50);
    }
    let meadow = Scenario::built_in("meadow")?;
    let far_sighted = ["rabbit", "fox"].into_iter().try_fold(meadow.clone(), |meadow, species| {
        meadow.with(&format!("species.{species}.sight_cost"), 0)?.with(&format!("species.{species}.sight"), 2000)
    })?;
    for (title, scenario) in [("the meadow", meadow), ("the meadow with sight as wide as the world", far_sighted)] {
        report(title, &Simulation::new(&scenario, &Behaviours::new())?, 500);
    }
    Ok(())
}
