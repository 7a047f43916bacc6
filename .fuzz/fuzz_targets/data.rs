//! The input is a raster, a table or a file of organisms.
#![no_main]

use libfuzzer_sys::fuzz_target;
use serde_json::json;
use terrarium::Scenario;
use terrarium_fuzz::scratch_file;

fuzz_target!(|data: &[u8]| {
    for name in ["input.asc", "input.csv", "input.png", "input.tif"] {
        std::fs::write(scratch_file(name), data).unwrap();
        assert!(Scenario::load(scratch_file(name)).err().is_none_or(|error| error.to_string().contains(name)));
    }
    let file = scratch_file("input.csv");
    let scenario = json!({
        "world": { "width": 90, "height": 90 }, "species": { "fox": { "kind": "carnivore", "genes": { "size": {} } } },
        "tables": { "input": file }, "organisms": file,
    });
    assert!(
        Scenario::from_json(&scenario.to_string()).err().is_none_or(|error| error.to_string().contains("input.csv"))
    );
});
