//! The input is a save's middle line, which is given its header and checksum here, or else a whole file.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::Value;
use terrarium::{Behaviours, Simulation};
use terrarium_fuzz::{exercise, is_small, mutate_json, resumed, scratch_file};
use xxhash_rust::xxh3::xxh3_64;

/// A save's counts must be under 2^53, so one that starts just short of that runs past it. No real run gets there.
fn is_near_the_end(save: &Value) -> bool {
    let censuses = save["censuses"].as_array().into_iter().flatten().filter_map(Value::as_object);
    let counts = censuses.flat_map(|census| census.values()).chain([&save["tick"], &save["next_id"]]);
    let named = counts.clone().filter_map(Value::as_object).flat_map(|named| named.values());
    counts.chain(named).filter_map(Value::as_u64).any(|count| (1 << 52..1 << 53).contains(&count))
}

fuzz_target!(|data: &[u8]| {
    if serde_json::from_slice::<Value>(data).is_ok_and(|json| !is_small(&json["scenario"]) || is_near_the_end(&json)) {
        return;
    }
    let trailer = format!("\n{{\"checksum\":\"{:016x}\"}}\n", xxh3_64(data));
    let framed = [b"{\"terrarium_save\":1}\n", data, trailer.as_bytes()].concat();
    let path = scratch_file("input.save");
    std::fs::write(&path, if data.contains(&b'\n') { data } else { &framed }).unwrap();
    if let Ok(world) = Simulation::load(&path, &Behaviours::new()) {
        assert_eq!(resumed(&world).digest(), world.digest(), "saving it again changed it");
        exercise(world);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate_json(data, size, max_size, seed) });
