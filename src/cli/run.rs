use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::args::{ScenarioArgs, Threads, check_distinct};
use super::console::{self, all_of, say_beside, warn};
use super::creature::ReleaseFlags;
use super::reporter::Reporter;
use super::run_files::{FileFlags, RunFiles};
use super::signals::{catch_stops, is_stopped, report_stop};
use super::strict::Strict;
use super::summary;
use crate::experiment::animal_ticks;
use crate::files::Stdout;
use crate::tooling::PHASES;
use crate::{Behaviours, Error, Simulation};

/// A run shorter than this shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

const EXAMPLES: &str = "\
Examples:
  terrarium run meadow --ticks 5000
  terrarium run meadow --ticks 5000 --seed 3 --set species.fox.count=0 --csv counts.csv
  terrarium run meadow --ticks 5000 --plot populations.svg
  terrarium run epidemic --ticks 2000 --measures measures.csv --every 10 --events events.csv
  terrarium run wolves-and-sheep --ticks 3000 --plot cycles.svg --chart sheep,wolf --chart 'wolf against sheep'
  terrarium run moths --ticks 1000 --trace moths.jsonl --only moth --fields age,genes.shade --every 100
  terrarium run meadow --ticks 1000 --save half.save
  terrarium run half.save --ticks 1000 --json
  terrarium run half.save --ticks 1000 --release champion.creature.json=10

As a file to write, - means stdout.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct RunArgs {
    /// How many more ticks to run
    #[arg(long, value_name = "N")]
    ticks: u64,
    #[command(flatten)]
    start: ScenarioArgs,
    #[command(flatten)]
    release: ReleaseFlags,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    files: FileFlags,
    #[command(flatten)]
    strict: Strict,
    /// Print the summary as one line of JSON
    #[arg(long)]
    json: bool,
    /// Show what scripts print, on stderr
    #[arg(long)]
    print: bool,
    /// Show the time that each phase took, on stderr
    #[arg(long)]
    profile: bool,
}

impl RunArgs {
    /// Whether all output goes to a closed pipe, as after `head`.
    fn has_no_reader(&self) -> bool {
        Stdout::has_lost_its_reader() && self.files.paths().all(|output| Stdout::is_named_by(output))
    }
}

pub(super) fn run(args: &RunArgs, behaviours: &Behaviours) -> Result<(), Error> {
    args.threads.install(|| {
        let mut simulation = args.start.open(behaviours)?;
        check_distinct(args.release.paths(), args.files.paths())?;
        args.release.apply(&mut simulation)?;
        catch_stops();
        let mut outputs = RunFiles::create(&args.files, &args.start.scenario, &simulation)?;
        let advanced = advance(args, &mut simulation, &mut outputs).map_err(|error| {
            error.reworded(|text| {
                format!(
                    "{text}\nThe run ended at tick {}, and so do the files that could be written.",
                    simulation.tick()
                )
            })
        });
        all_of([advanced, outputs.finish(&simulation)])?;
        if args.has_no_reader() {
            Ok(())
        } else if args.json {
            // JSON may follow a table on stdout, but nothing may follow a save.
            say_beside(&args.files.save, simulation.summary())
        } else {
            say_beside(args.files.paths(), summary::readable(&simulation))
        }
    })
}

fn advance(args: &RunArgs, simulation: &mut Simulation, outputs: &mut RunFiles) -> Result<(), Error> {
    let (started, first_tick, first_animal_ticks) = (Instant::now(), simulation.tick(), animal_ticks(simulation));
    let (mut bar, mut has_bar) = (ProgressBar::hidden(), false);
    let (mut times, mut reporter) = ([Duration::ZERO; PHASES.len()], Reporter::new(args.print));
    if args.print {
        simulation.printed_at_load().for_each(warn);
    }
    reporter.on_tick(simulation).iter().for_each(warn);
    outputs.record(simulation)?;
    for done in (1..=args.ticks).take_while(|_| !is_stopped() && !args.has_no_reader()) {
        if simulation.has_stopped() {
            break;
        }
        let stepped = simulation.try_step();
        console::warn_above(&bar, &reporter.on_tick(simulation));
        // A tick counts if it completed, even if the world's script then failed.
        let recorded = if simulation.tick() == first_tick + done { outputs.record(simulation) } else { Ok(()) };
        all_of([stepped.and_then(|()| args.strict.check(simulation)), recorded])?;
        times.iter_mut().zip(simulation.phase_times()).for_each(|(total, time)| *total += time);
        if !has_bar && started.elapsed() > LONG_RUN {
            (bar, has_bar) = (console::progress_bar(args.ticks, "ticks").with_position(done), true);
            bar.reset_eta();
        }
        bar.set_position(done);
    }
    bar.finish_and_clear();
    report_stop(format_args!("at tick {}", simulation.tick()));
    if args.profile {
        warn(summary::profile(&times, simulation.tick() - first_tick, animal_ticks(simulation) - first_animal_ticks));
    }
    Ok(())
}
