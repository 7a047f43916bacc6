//! What brains cost, and what they gain in `origins`.

use serde_json::{Value, json};
use terrarium::{Behaviours, Scenario, Simulation};

use crate::measure::{animals, rate, world};
use crate::{Outcome, ecology};

/// Of each kind, in the garden.
const ENTRANTS: usize = 30;

pub fn run() -> Outcome {
    let mut with_brains = ecology::scenario(10_000);
    ["rabbit", "fox"].into_iter().for_each(|species| with_brains["species"][species]["brain"] = json!({}));
    let (usual, brains) =
        (world(&ecology::native(), &Behaviours::new(), 200)?, world(&with_brains, &Behaviours::new(), 200)?);
    let ratio = rate(&brains, 100, 1) / rate(&usual, 100, 1);
    println!("{} animals with the default brain run at {ratio:.2} of the ecology's speed", animals(&brains));

    for seed in 1..=3 {
        let mut origins = Simulation::new(&Scenario::built_in("origins")?.with("seed", seed)?, &Behaviours::new())?;
        let founders = brains_of(&origins);
        for stop in [3600, 30_000] {
            (origins.tick()..stop).for_each(|_| origins.step());
            let [before, now] = young_in_a_garden([&founders, &brains_of(&origins)])?;
            println!("seed {seed}: rabbits from tick {stop} have {now} young, and founders {before}");
        }
    }
    Ok(())
}

fn brains_of(world: &Simulation) -> Vec<Vec<f64>> {
    let all = Vec::from_iter(world.animals().filter(|it| it.species() == "rabbit").map(|it| it.weights()));
    (0..ENTRANTS).map(|at| all[at * all.len() / ENTRANTS].clone()).collect()
}

/// Both sides have the founders' bodies, so only their brains differ. Their young never mature, so all births are the entrants' own.
fn young_in_a_garden(sides: [&Vec<Vec<f64>>; 2]) -> Result<[u64; 2], terrarium::Error> {
    const NAMES: [&str; 2] = ["founder", "evolved"];
    const TICKS: u32 = 1500;
    let rabbit = json!({
        "kind": "herbivore", "brain": { "mutation": 0 }, "bite": 3, "start_energy": 0.5, "breed_interval": 80,
        "speed_cost": 0.015, "move_cost": 0.025, "maturity": TICKS + 1, "lifespan": 100_000
    });
    let entrant = |at: usize| -> Value {
        let (side, place) = (at % 2, [50 + at % 9 * 100, 100 + at / 9 * 110]);
        json!({ "species": NAMES[side], "at": place, "weights": sides[side][at / 2] })
    };
    let garden = json!({
        "world": { "width": 900, "height": 900 },
        "species": { "clover": { "kind": "plant", "count": 250, "solid": false, "growth": 0.26 }, NAMES[0]: rabbit, NAMES[1]: rabbit },
        "organisms": Vec::from_iter((0..2 * ENTRANTS).map(entrant))
    });
    let garden = world(&garden, &Behaviours::new(), TICKS)?;
    Ok(NAMES.map(|name| garden.census(name).map_or(0, |census| census.births())))
}
