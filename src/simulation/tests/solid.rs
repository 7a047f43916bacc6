use serde_json::json;

use super::{ROUNDING, animal_places, assert_valid, world};
use crate::random::Random;
use crate::{Behaviour, Behaviours, Intent, Point, Scenario, Senses, Simulation, Table};

/// Charges about at random, by every kind of move.
struct Berserk;

impl Behaviour for Berserk {
    fn think(&self, senses: &Senses, _: &mut Table) -> Intent {
        let anywhere = Point::new(senses.random(), senses.random()) * 500.0 - Point::new(100.0, 100.0);
        let intent = Intent::new().breed();
        match (senses.id().get() + senses.tick() / 20) % 5 {
            0 => intent.move_to(anywhere),
            1 => intent.move_to(Point::new(150.0, 150.0)),
            2 => intent.steer(anywhere - senses.position()),
            3 => intent.flee(anywhere),
            _ => senses.nearest(crate::Filter::Any).map_or(Intent::new(), |seen| intent.move_after(&seen)),
        }
    }
}

#[test]
fn nothing_overlaps_tunnels_or_outruns_its_speed() {
    for seed in 0..24 {
        let mut random = Random::for_test(seed);
        let mut species = json!({ "bush": { "kind": "plant", "count": 15, "maturity": 30 } });
        for mode in ["auto", "corners", "shortest", "straight"] {
            let (speed, sight) = ([0.5, 3.0, 40.0, 400.0][random.below(4)], [0.0, 30.0, 500.0][random.below(3)]);
            species[mode] = json!({
                "kind": "herbivore", "count": 10, "behaviour": "berserk", "navigation": mode, "speed": speed, "sight": sight,
                "radius": random.between(0.05, 8.0), "speed_cost": 0, "move_cost": 0, "breed_energy": 0.4, "maturity": 30
            });
        }
        // A hair-thin wall from edge to edge, which no one may ever cross.
        let scenario = json!({
            "seed": seed, "world": { "width": 300, "height": 300 }, "species": species, "rocks": { "count": 5, "max_size": 50 },
            "obstacles": [{ "x": 200, "y": 0, "width": 0.001, "height": 300 }]
        });
        let scenario = Scenario::from_json(&scenario.to_string()).unwrap();
        let mut world = Simulation::new(&scenario, &Behaviours::new().with("berserk", Berserk)).unwrap();
        for _ in 0..120 {
            let before = animal_places(&world);
            world.step();
            assert_valid(&world);
            for animal in world.organisms() {
                let Some(&from) = before.get(&animal.id()) else { continue };
                assert_eq!(from.x < 200.0, animal.position().x < 200.0, "seed {seed}: passed through the wall");
                assert!(from.distance(animal.position()) <= animal.own_species.numbers.speed + ROUNDING, "seed {seed}");
            }
        }
        assert!(world.faults().is_empty(), "{:?}", world.faults());
    }
}

fn corridor(height: f64, walkers: &[[[f64; 2]; 2]], speed: f64) -> Simulation {
    let organisms: Vec<_> =
        walkers.iter().map(|[at, goal]| json!({ "species": "walker", "at": at, "goal": goal })).collect();
    world(&json!({
        "world": { "width": 400, "height": height }, "rules": { "life_cycle": false }, "organisms": organisms,
        "obstacles": [{ "x": 300, "y": 0, "width": 10, "height": height }],
        "species": { "walker": { "kind": "herbivore", "behaviour": "traveller", "navigation": "straight", "speed": speed } }
    }))
}

#[test]
fn a_blocked_step_slides_along_the_wall() {
    let mut world = corridor(400.0, &[[[295.0, 100.0], [325.0, 140.0]]], 5.0);
    world.step();
    assert_eq!(world.organisms().next().unwrap().position(), Point::new(295.0, 104.0));
}

#[test]
fn fast_animals_cannot_swap_through_each_other() {
    let mut world = corridor(10.0, &[[[50.0, 5.0], [250.0, 5.0]], [[110.0, 5.0], [10.0, 5.0]]], 60.0);
    for _ in 0..30 {
        world.step();
        let places: Vec<f64> = world.organisms().map(|walker| walker.position().x).collect();
        assert!(places[0] < places[1], "{places:?}");
    }
}
