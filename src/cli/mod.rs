//! The command line. In a build that has it, no other code prints or exits.

mod args;
mod batch;
mod check;
mod completions;
mod console;
mod creature;
mod list;
mod merge;
mod names;
mod new;
mod panics;
mod queries;
mod record;
mod reporter;
mod route;
mod route_picture;
mod run;
mod run_files;
mod shell;
mod signals;
mod strict;
mod summary;
mod sweep;
mod sweep_summary;
mod tournament;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::words::{closest, quoted};
use crate::{Behaviours, Error, Scenario};
use args::SettingFlags;

const EXAMPLES: &str = "\
Examples:
  terrarium                                  watch the meadow
  terrarium list                             see what else is built in
  terrarium new my-world                     start a world and an animal of your own
  terrarium run meadow --ticks 5000 --set species.fox.count=0 --csv counts.csv
  terrarium route maze --from 30,30 --to 600,400 --svg way.svg
  terrarium sweep meadow --vary species.fox.count=0,5,10 --seeds 8 --ticks 3000 --out foxes

SCENARIO is a file or a zip, the name of a built-in scenario, or a save.
Exit status: 0 done, 2 bad input, 130 stopped by Ctrl-C, 143 by SIGTERM, 129 by SIGHUP.";

/// Plants, herbivores and carnivores in a 2D world. With no command, opens the window.
#[derive(Parser)]
#[command(name = "terrarium", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    /// What to watch: a scenario, a save, a script or a creature
    #[arg(default_value = "meadow")]
    scenario: PathBuf,
    #[command(flatten)]
    settings: SettingFlags,
    #[command(subcommand)]
    command: Option<CliCommand>,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Run a scenario with no window
    Run(run::RunArgs),
    /// Walk one animal through a scenario's terrain, or find the cheapest way along its trails
    Route(route::RouteArgs),
    /// Draw a run as a PNG or GIF, with no display
    Record(record::RecordArgs),
    /// Run many combinations of values on several seeds, into a table and a plot
    Sweep(sweep::SweepArgs),
    /// Join the shards of a sweep
    Merge(merge::MergeArgs),
    /// Write a starter world, with an animal of your own to edit
    New(new::NewArgs),
    /// Keep a species or one animal as a file, to release in other worlds
    Creature(creature::CreatureArgs),
    /// Let scripts and creatures compete in a standard arena, and rank them
    Tournament(tournament::TournamentArgs),
    /// Validate a scenario, a save, a script or a creature
    Check(check::CheckArgs),
    /// List the built-in scenarios and behaviours
    List,
    /// Print the JSON Schema of scenarios, for editors
    Schema,
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

/// The whole `terrarium` program, window included, with `behaviours` for scenarios to name.
///
/// Call it from the main thread. It reads the process's arguments, and returns 0 when done, 2 for
/// bad input, and 130, 143 or 129 after Ctrl-C, SIGTERM or SIGHUP. It leaves alone any of those
/// signals that has a handler already.
///
/// ```no_run
/// use terrarium::Behaviours;
///
/// fn main() -> std::process::ExitCode {
///     terrarium::main(Behaviours::new())
/// }
/// ```
pub fn main(behaviours: Behaviours) -> ExitCode {
    main_with_args(std::env::args_os(), behaviours).into()
}

/// As [`main`], for a program that is started in another way. `args` begin with the program's name. It ends the process
/// itself after printing help, or a mistake in `args`.
pub fn main_with_args(args: impl IntoIterator<Item = OsString>, behaviours: Behaviours) -> u8 {
    let args = Vec::from_iter(args);
    signals::catch_file_size_limit();
    let done = check_command(&args)
        .and_then(|()| panics::with_quiet_behaviours(|| dispatch(Cli::parse_from(&args), &behaviours)));
    signals::release_stops();
    match done {
        Ok(()) => signals::stop().map_or(0, |stop| stop.status),
        Err(error) => {
            console::warn(format_args!("error: {error}"));
            2
        }
    }
}

/// A misspelt command would otherwise be taken for the scenario to watch.
fn check_command(args: &[OsString]) -> Result<(), Error> {
    let word = args.get(1).cloned().unwrap_or_default().to_string_lossy().into_owned();
    if word.starts_with('-') || Path::new(&word).exists() || closest(&word, Scenario::built_in_names()).is_some() {
        return Ok(());
    }
    let program = Cli::command();
    let meant = closest(&word, program.get_subcommands().map(clap::Command::get_name)).filter(|&meant| meant != word);
    meant.map_or(Ok(()), |meant| {
        Err(Error::refused(format!("unknown command {}; did you mean {}?", quoted(&word), quoted(meant))))
    })
}

fn dispatch(args: Cli, behaviours: &Behaviours) -> Result<(), Error> {
    match args.command {
        None => watch::watch(&args.settings.on(&args.scenario), behaviours),
        Some(CliCommand::Run(args)) => run::run(&args, behaviours),
        Some(CliCommand::Route(args)) => route::route(&args, behaviours),
        Some(CliCommand::Record(args)) => record::record(&args, behaviours),
        Some(CliCommand::Sweep(args)) => sweep::sweep(&args, behaviours),
        Some(CliCommand::Merge(args)) => merge::merge(&args),
        Some(CliCommand::New(args)) => new::new(&args),
        Some(CliCommand::Creature(args)) => creature::creature(&args, behaviours),
        Some(CliCommand::Tournament(args)) => tournament::tournament(&args, behaviours),
        Some(CliCommand::Check(args)) => check::check(&args, behaviours),
        Some(CliCommand::List) => list::list(behaviours),
        Some(CliCommand::Schema) => console::say(format_args!("{:#}", crate::tooling::schema())),
        Some(CliCommand::Completions { shell }) => console::say(completions::script(shell, Cli::command()).trim_end()),
    }
}
