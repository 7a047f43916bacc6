//! A behaviour in Rust, raced against the built-in grazer with no window:
//!
//! ```text
//! cargo run --example headless
//! ```

use terrarium::{Behaviours, Error, Scenario, Simulation};

#[path = "common/idler.rs"]
mod idler;

const WORLD: &str = r#"{
    "world": { "width": 900, "height": 700 },
    "species": {
        "clover": { "kind": "plant", "count": 150 },
        "rabbit": { "kind": "herbivore", "count": 15, "behaviour": "grazer" },
        "sheep": { "kind": "herbivore", "count": 15, "behaviour": "idler" },
        "fox": { "kind": "carnivore", "count": 2 }
    }
}"#;

fn main() -> Result<(), Error> {
    let behaviours = Behaviours::new().with("idler", idler::Idler);
    let mut simulation = Simulation::new(&Scenario::from_json(WORLD)?, &behaviours)?;
    for _ in 0..3000 {
        simulation.step();
    }
    for (species, census) in simulation.censuses() {
        println!("{species}: {} alive, {} born", census.population(), census.births());
    }
    Ok(())
}
