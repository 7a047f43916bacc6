//! Tests that need the simulation's insides: edits, saves as bytes, and the invariants.

mod edits;
mod saves;
mod soak;
mod solid;

use std::collections::HashMap;
use std::path::Path;

use serde_json::Value;

use crate::{Behaviours, Id, Kind, Organism, Point, Scenario, Simulation};

const ROUNDING: f64 = 1e-6;

fn world(scenario: &Value) -> Simulation {
    Simulation::new(&Scenario::from_json(&scenario.to_string()).unwrap(), &Behaviours::new()).unwrap()
}

fn saved(world: &Simulation) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.write(&mut bytes).unwrap();
    bytes
}

fn resumed(world: &Simulation) -> Simulation {
    Simulation::from_bytes(&saved(world), Path::new("test.save"), world.registry()).unwrap()
}

/// No body overlaps a wall, the edge or another, and the counts add up. It uses no grid of bodies.
fn assert_sound(world: &Simulation) {
    let mut living: Vec<Organism> = world.organisms().collect();
    living.sort_by(|a, b| a.position().x.total_cmp(&b.position().x));
    let widest = living.iter().map(Organism::radius).fold(0.0, f64::max);
    for (index, one) in living.iter().enumerate() {
        assert!(
            world.terrain().fits(one.position(), one.radius() - ROUNDING),
            "tick {}: in a wall: {:?}",
            world.tick(),
            one.body
        );
        assert!((0.0..=1.0).contains(&one.energy()) && (0.0..=1.0).contains(&one.health()), "{:?}", one.body);
        for other in
            living[index + 1..].iter().take_while(|other| other.position().x - one.position().x < one.radius() + widest)
        {
            assert!(
                one.body.square().gap(other.body.square()) > -ROUNDING,
                "tick {}: {:?} overlaps {:?}",
                world.tick(),
                one.body,
                other.body
            );
        }
    }
    for (name, census) in world.censuses() {
        assert_eq!(
            census.population(),
            living.iter().filter(|organism| organism.species() == name).count() as u64,
            "{name}"
        );
    }
}

fn animal_places(world: &Simulation) -> HashMap<Id, Point> {
    world
        .organisms()
        .filter(|organism| organism.kind() != Kind::Plant)
        .map(|animal| (animal.id(), animal.position()))
        .collect()
}
