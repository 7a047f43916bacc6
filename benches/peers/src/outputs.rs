//! What `run --measures --events` adds to the ecology, through the command line itself.

use std::process::{Command, Stdio};

use terrarium::Behaviours;

use crate::measure::{seconds, world};
use crate::{Outcome, ecology};

/// With this in its environment, the process is the `terrarium` program.
pub const AS_PROGRAM: &str = "PEERS_AS_TERRARIUM";
/// The two sides take turns, and each is given its best.
const ROUNDS: usize = 5;

pub fn run() -> Outcome {
    let folder = tempfile::tempdir()?;
    world(&ecology::native(), &Behaviours::new(), 200)?.save(folder.path().join("start.save"))?;
    let time = |flags: &str| -> Result<f64, Box<dyn std::error::Error>> {
        let mut command = Command::new(std::env::current_exe()?);
        command.env(AS_PROGRAM, "1").current_dir(folder.path()).stdout(Stdio::null());
        let (time, status) = seconds(|| command.args(format!("run start.save {flags}").split_whitespace()).status());
        if status?.success() { Ok(time) } else { Err(format!("`run {flags}` failed").into()) }
    };
    for threads in [1, 2] {
        let mut best = [f64::MAX; 3];
        for _ in 0..ROUNDS {
            let sides = ["--ticks 0", "--ticks 300", "--ticks 300 --measures m.csv --events e.csv"];
            for (best, flags) in best.iter_mut().zip(sides) {
                *best = best.min(time(&format!("{flags} --threads {threads}"))?);
            }
        }
        let [loading, plain, written] = best;
        println!(
            "threads {threads}: {:.3} times as long with measures and events",
            (written - loading) / (plain - loading)
        );
    }
    Ok(())
}
