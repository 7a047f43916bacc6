//! Building and running worlds through the public interface.

use serde_json::Value;
use terrarium::{Behaviours, Scenario, Simulation};

pub fn world_with(scenario: &Value, behaviours: &Behaviours) -> Simulation {
    Simulation::new(&Scenario::from_json(&scenario.to_string()).unwrap(), behaviours).unwrap()
}

pub fn run(scenario: &Value, ticks: u64) -> Simulation {
    let mut world = world_with(scenario, &Behaviours::new());
    (0..ticks).for_each(|_| world.step());
    world
}
