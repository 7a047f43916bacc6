//! `terrarium run`

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::arguments::{Start, Threads};
use super::console::{self, all_of, say_beside, warn};
use super::remarks::Remarks;
use super::run_files::{FileFlags, RunFiles};
use super::signals::{catch_stops, is_stopped, report_stop};
use super::strict::Strict;
use super::summary;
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

As a file to write, - means stdout.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// How many more ticks to run
    #[arg(long, value_name = "N")]
    ticks: u64,
    #[command(flatten)]
    start: Start,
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

impl Arguments {
    /// Whether all that was asked for goes to a reader that has left, as `head` does.
    fn is_unheard(&self) -> bool {
        Stdout::has_lost_its_reader() && self.files.paths().all(|output| Stdout::is_named_by(output))
    }
}

pub(super) fn run(arguments: &Arguments, behaviours: &Behaviours) -> Result<(), Error> {
    arguments.threads.install(|| {
        let mut simulation = arguments.start.open(behaviours)?;
        catch_stops();
        let mut outputs = RunFiles::create(&arguments.files, &arguments.start.scenario, &simulation)?;
        let advanced = advance(arguments, &mut simulation, &mut outputs).map_err(|error| {
            error.reworded(|text| {
                format!(
                    "{text}\nThe run ended at tick {}, and so do the files that could be written.",
                    simulation.tick()
                )
            })
        });
        all_of([advanced, outputs.finish(&simulation)])?;
        if arguments.is_unheard() {
            Ok(())
        } else if arguments.json {
            // It was asked for, so it may follow a table. Nothing may follow a save.
            say_beside(&arguments.files.save, summary::json(&simulation))
        } else {
            say_beside(arguments.files.paths(), summary::readable(&simulation))
        }
    })
}

fn advance(arguments: &Arguments, simulation: &mut Simulation, outputs: &mut RunFiles) -> Result<(), Error> {
    let (started, first_tick, first_animal_ticks) =
        (Instant::now(), simulation.tick(), summary::animal_ticks(simulation));
    let (mut bar, mut has_bar) = (ProgressBar::hidden(), false);
    let (mut times, mut remarks) = ([Duration::ZERO; PHASES.len()], Remarks::new(arguments.print));
    if arguments.print {
        simulation.printed_at_load().for_each(warn);
    }
    remarks.on_tick(simulation).iter().for_each(warn);
    outputs.record(simulation)?;
    for done in (1..=arguments.ticks).take_while(|_| !is_stopped() && !arguments.is_unheard()) {
        if simulation.has_stopped() {
            break;
        }
        let stepped = simulation.try_step();
        console::warn_above(&bar, &remarks.on_tick(simulation));
        // The world's script fails only once its tick is whole.
        let recorded = if simulation.tick() == first_tick + done { outputs.record(simulation) } else { Ok(()) };
        all_of([stepped.and_then(|()| arguments.strict.check(simulation)), recorded])?;
        times.iter_mut().zip(simulation.phase_times()).for_each(|(total, time)| *total += time);
        if !has_bar && started.elapsed() > LONG_RUN {
            (bar, has_bar) = (console::progress_bar(arguments.ticks, "ticks").with_position(done), true);
            bar.reset_eta();
        }
        bar.set_position(done);
    }
    bar.finish_and_clear();
    report_stop(format_args!("at tick {}", simulation.tick()));
    if arguments.profile {
        warn(summary::profile(
            &times,
            simulation.tick() - first_tick,
            summary::animal_ticks(simulation) - first_animal_ticks,
        ));
    }
    Ok(())
}
