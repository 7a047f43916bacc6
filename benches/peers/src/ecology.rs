//! Plants, grazers and hunters.

use serde_json::{Value, json};
use terrarium::Behaviours;

use crate::Outcome;
use crate::measure::{animals, rate, world};

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// The default species, at the density that they settle to.
pub fn scenario(animals: u32) -> Value {
    let side = (f64::from(animals) * 6300.0).sqrt();
    json!({
        "world": { "width": side, "height": side },
        "rocks": { "count": animals / 25 },
        "species": {
            "clover": { "kind": "plant", "count": animals * 5 / 2 },
            "rabbit": { "kind": "herbivore", "count": animals / 10 * 9, "start_energy": 0.6 },
            "fox": { "kind": "carnivore", "count": animals / 10 }
        }
    })
}

/// The founders breed during a warm-up of 200 ticks, which brings them to about 10,000.
pub fn native() -> Value {
    let mut native = scenario(10_000);
    (native["species"]["rabbit"]["count"], native["species"]["fox"]["count"]) = (6000.into(), 900.into());
    native
}

pub fn scripted() -> Value {
    let mut scripted = native();
    for (species, script) in [("rabbit", "grazer"), ("fox", "hunter")] {
        scripted["species"][species]["behaviour"] = format!("{HERE}/../../scenarios/{script}.luau").into();
    }
    scripted
}

/// Its rabbits keep each intent for up to so many ticks.
fn keeping(ticks: u32) -> Value {
    let mut keeping = scripted();
    keeping["species"]["rabbit"]["behaviour"] = format!("{HERE}/keeping.luau").into();
    keeping["species"]["rabbit"]["params"] = json!({ "ticks": ticks });
    keeping
}

pub fn run() -> Outcome {
    let worlds = [
        ("Rust", native()),
        ("Luau", scripted()),
        ("a simpler Luau rabbit that thinks on every tick", keeping(1)),
        ("the same, keeping its intents for up to 30", keeping(30)),
    ];
    for (label, scenario) in worlds {
        let start = world(&scenario, &Behaviours::new(), 200)?;
        let [one, two] = [1, 2].map(|threads| rate(&start, 100, threads));
        println!("{label}, {} animals: {one:.0} animal-ticks a second on one thread, {two:.0} on two", animals(&start));
    }
    Ok(())
}
