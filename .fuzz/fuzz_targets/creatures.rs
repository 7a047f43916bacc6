//! The input is a creature file.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use terrarium::{Behaviours, Creature, Edit, Scenario, Simulation};
use terrarium_fuzz::{exercise, mutate_json};

const HOST: &str = r#"{ "world": { "width": 200, "height": 200 }, "fields": { "hay": { "start": 1 } }, "species": {
    "clover": { "kind": "plant", "count": 4 }, "rabbit": { "kind": "herbivore", "count": 3, "eats": ["hay"] },
    "fox": { "kind": "carnivore", "count": 1, "eats": ["rabbit"] } } }"#;

fuzz_target!(|data: &[u8]| {
    let Ok(creature) = Creature::from_json(&String::from_utf8_lossy(data)) else { return };
    assert_eq!(Creature::from_json(&creature.to_json()).as_ref(), Ok(&creature), "writing it changed it");
    let mut world = Simulation::new(&Scenario::from_json(HOST).unwrap(), &Behaviours::new()).unwrap();
    world.step();
    let before = world.digest();
    creature.needs(world.scenario());
    match world.apply(&Edit::release(&creature, 3, None)) {
        Ok(()) => exercise(world),
        Err(_) => assert_eq!(world.digest(), before, "a refused release changed the world"),
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate_json(data, size, max_size, seed) });
