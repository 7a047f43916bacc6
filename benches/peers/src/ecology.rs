//! Plants, grazers and hunters, against the wolf-sheep model that comes with Mesa.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use terrarium::Behaviours;

use crate::Outcome;
use crate::measure::{RUNS, animals, rate, world};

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

fn output(command: &mut Command) -> Result<String, Box<dyn std::error::Error>> {
    let done = command.output().map_err(|cause| format!("{command:?}: {cause}"))?;
    if !done.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

/// A Python with Mesa in it, kept under `target`.
fn python() -> Result<PathBuf, Box<dyn std::error::Error>> {
    let folder = Path::new(HERE).join("target/mesa");
    let (system, python) =
        if cfg!(windows) { ("python", folder.join("Scripts/python")) } else { ("python3", folder.join("bin/python")) };
    if !folder.exists() {
        output(Command::new(system).args(["-m", "venv"]).arg(&folder))?;
    }
    output(Command::new(&python).args(["-m", "pip", "install", "--quiet", "mesa==3.3.1", "networkx"]))?;
    Ok(python)
}

pub fn run() -> Outcome {
    let (python, mut mesa) = (python()?, 0.0_f64);
    for _ in 0..RUNS {
        mesa = mesa.max(output(Command::new(&python).arg(Path::new(HERE).join("wolf_sheep.py")))?.trim().parse()?);
    }
    println!("Mesa: {mesa:.0} animal-steps a second");

    for (language, scenario) in [("Rust", native()), ("Luau", scripted())] {
        let start = world(&scenario, &Behaviours::new(), 200)?;
        for threads in [1, 2] {
            let ours = rate(&start, 100, threads);
            println!(
                "  {language}, {} animals, threads {threads}: {ours:.0}: {:.1} times",
                animals(&start),
                ours / mesa
            );
        }
    }
    Ok(())
}
