use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::tooling::Origin;
use crate::{Behaviours, Error, ErrorKind};

const ONLY_THE_WINDOW: &str =
    "this build only opens a window, as `terrarium [SCENARIO]`; commands and options need the `cli` feature";

/// The `terrarium` program without the `cli` feature: the window, with `behaviours` for scenarios to name.
///
/// Call it from the main thread. It opens the scenario, save or script that the process's one argument
/// names, or else the meadow, and returns 0 when the window is closed and 2 for bad input.
pub fn main(behaviours: Behaviours) -> ExitCode {
    let Err(error) = watch(&behaviours) else { return ExitCode::SUCCESS };
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "error: {error}");
    ExitCode::from(2)
}

fn watch(behaviours: &Behaviours) -> Result<(), Error> {
    let mut arguments = std::env::args_os().skip(1);
    let name = PathBuf::from(arguments.next().unwrap_or("meadow".into()));
    if arguments.next().is_some() || name.to_string_lossy().starts_with('-') {
        return Err(Error::refused(ONLY_THE_WINDOW));
    }
    let origin = Origin { name, settings: Vec::new() };
    // A word that names no file may have been meant as a command.
    let world = crate::experiment::open_to_watch(&origin, behaviours).map_err(|error| {
        if origin.name.exists() { error } else { error.reworded(|text| format!("{text}\nnote: {ONLY_THE_WINDOW}")) }
    })?;
    match crate::viewer::open(world, origin)? {
        None => Ok(()),
        Some(_) => Err(Error::new(
            ErrorKind::System,
            "there is no display to open a window on, and running in the terminal needs the `cli` feature",
        )),
    }
}
