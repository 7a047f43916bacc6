//! The input is a sweep's design file.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use terrarium::{Scenario, fuzzing};
use terrarium_fuzz::scratch_file;

/// It has a place of each type, and no ground or field for a large world to make slow.
static BASE: LazyLock<Scenario> = LazyLock::new(|| {
    let text = r#"{
        "world": { "width": 90, "height": 90 },
        "obstacles": [{ "x": 1, "y": 1, "width": 5, "height": 5 }],
        "params": { "handling": 20, "shy": false, "word": "a", "list": [1, 2], "unset": null },
        "species": { "disc": { "kind": "plant" }, "fox": { "kind": "carnivore", "genes": { "size": { "start": 1 } } } },
        "charts": { "all": ["fox"] }
    }"#;
    Scenario::from_json(text).unwrap()
});

fuzz_target!(|data: &[u8]| {
    let path = scratch_file("design.csv");
    std::fs::write(&path, data).unwrap();
    match fuzzing::runs(path, &BASE) {
        Ok(runs) => assert!(runs.take(3).count() > 0),
        Err(error) => {
            let lines = 1 + data.iter().filter(|byte| b"\r\n".contains(byte)).count();
            assert!(error.location().line.is_none_or(|line| (1..=lines).contains(&line)), "no such line: {error}");
        }
    }
});
