//! Running the programs in `mesa/`.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

fn output(command: &mut Command) -> Result<String, Box<dyn Error>> {
    let done = command.output().map_err(|cause| format!("{command:?}: {cause}"))?;
    if !done.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

/// A Python with Mesa in it, kept under `target`.
pub struct Mesa(PathBuf);

impl Mesa {
    pub fn install() -> Result<Self, Box<dyn Error>> {
        let folder = Path::new(HERE).join("target/mesa");
        let (system, python) = if cfg!(windows) { ("python", "Scripts/python") } else { ("python3", "bin/python") };
        if !folder.exists() {
            output(Command::new(system).args(["-m", "venv"]).arg(&folder))?;
        }
        output(Command::new(folder.join(python)).args(["-m", "pip", "install", "--quiet", "mesa==3.3.1", "networkx"]))?;
        Ok(Self(folder.join(python)))
    }

    /// The numbers that a program prints when it is given this seed. It runs on one thread.
    pub fn run(&self, program: &str, seed: u64) -> Result<Vec<f64>, Box<dyn Error>> {
        let mut command = Command::new(&self.0);
        command.arg(Path::new(HERE).join("mesa").join(program)).arg(seed.to_string()).env("OMP_NUM_THREADS", "1");
        Ok(output(&mut command)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
    }
}
