//! The input is a scenario's text. It may name the scripts of the built-in scenarios.
#![no_main]

use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, LazyLock};

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use terrarium::fuzzing;
use terrarium_fuzz::{build, exercise, is_small, mutate_json};

static SCRIPTS: LazyLock<BTreeMap<String, Arc<str>>> = LazyLock::new(|| {
    let entries = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../scenarios")).unwrap().map(Result::unwrap);
    let named = entries.map(|entry| (entry.file_name().into_string().unwrap(), entry.path()));
    let scripts = named.filter(|(name, _)| name.ends_with(".luau"));
    scripts.map(|(name, path)| (name, fs::read_to_string(path).unwrap().into())).collect()
});

fuzz_target!(|data: &[u8]| {
    let Ok(text) = str::from_utf8(data) else { return };
    if serde_json::from_str(text).is_ok_and(|json| !is_small(&json)) {
        return;
    }
    match fuzzing::from_json(text, SCRIPTS.clone()) {
        Ok(scenario) => build(&scenario).into_iter().for_each(exercise),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| { mutate_json(data, size, max_size, seed) });
