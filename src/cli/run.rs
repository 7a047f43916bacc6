//! `terrarium run`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::arguments::{Excel, Start, Threads, check_distinct, named_files};
use super::console::{self, all_of, say_beside, warn};
use super::remarks::Remarks;
use super::run_files::{CountsFile, TraceFile};
use super::signals::{catch_stops, is_stopped, report_stop};
use super::summary;
use crate::experiment::plot::PopulationPlot;
use crate::files::{OutputFile, Stdout};
use crate::simulation::{PHASES, is_save};
use crate::{Behaviours, Error, Simulation};

/// A run shorter than this shows no progress bar.
const LONG_RUN: Duration = Duration::from_millis(500);

const EXAMPLES: &str = "\
Examples:
  terrarium run meadow --ticks 5000
  terrarium run meadow --ticks 5000 --seed 3 --set species.fox.count=0 --csv counts.csv
  terrarium run meadow --ticks 5000 --plot populations.svg
  terrarium run meadow --ticks 1000 --save half.save
  terrarium run half.save --ticks 1000 --json

As a file to write, - means stdout.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("excel", |excel| excel.requires("csv")))]
pub(super) struct Arguments {
    /// How many more ticks to run
    #[arg(long, value_name = "N")]
    ticks: u64,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    threads: Threads,
    /// Write each tick's counts and mean traits as CSV
    #[arg(long, value_name = "F")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    excel: Excel,
    /// Draw the populations over time as SVG
    #[arg(long, value_name = "F")]
    plot: Option<PathBuf>,
    /// Write each tick's organisms as a line of JSON
    #[arg(long, value_name = "F")]
    trace: Option<PathBuf>,
    /// Write a save at the end, or when stopped
    #[arg(long, value_name = "F")]
    save: Option<PathBuf>,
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
    fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.csv, &self.trace, &self.plot, &self.save].into_iter().flatten()
    }

    /// Whether all that was asked for goes to a reader that has left, as `head` does.
    fn is_unheard(&self) -> bool {
        Stdout::has_lost_its_reader() && self.outputs().all(|output| Stdout::is_named_by(output))
    }
}

/// The files that were asked for, all opened before the first tick.
struct Outputs {
    counts: Option<CountsFile>,
    plot: Option<PopulationPlot>,
    trace: Option<TraceFile>,
    save: Option<OutputFile>,
}

impl Outputs {
    fn create(arguments: &Arguments, simulation: &Simulation) -> Result<Self, Error> {
        let Arguments { start, csv, excel, plot, trace, save, .. } = arguments;
        let records = || [csv, trace, plot].into_iter().flatten();
        check_distinct(&named_files(simulation), arguments.outputs())?;
        // A save may replace the save that it resumed, but nothing may replace a scenario.
        check_distinct([&start.scenario], records().chain(save.iter().filter(|_| !is_save(&start.scenario))))?;
        Ok(Self {
            counts: csv.as_deref().map(|path| CountsFile::create(path, excel.dialect(), simulation)).transpose()?,
            plot: plot.as_deref().map(|path| PopulationPlot::create(path, simulation)).transpose()?,
            trace: trace.as_deref().map(TraceFile::create).transpose()?,
            save: save.as_deref().map(OutputFile::create).transpose()?,
        })
    }

    /// A file that fails is given up, which frees its room for the others.
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        self.plot.iter_mut().for_each(|plot| plot.record(simulation));
        let counts = self.counts.as_mut().map_or(Ok(()), |file| file.record(simulation));
        let trace = self.trace.as_mut().map_or(Ok(()), |file| file.record(simulation));
        self.counts.take_if(|_| counts.is_err());
        self.trace.take_if(|_| trace.is_err());
        all_of([counts, trace])
    }

    /// One file's failure does not cost the others.
    fn finish(self, simulation: &Simulation) -> Result<(), Error> {
        let results = [
            self.save.map(|file| simulation.save_to(file)),
            self.counts.map(CountsFile::finish),
            self.plot.map(|plot| plot.finish(simulation)),
            self.trace.map(TraceFile::finish),
        ];
        all_of(results.into_iter().flatten())
    }
}

pub(super) fn run(arguments: &Arguments, behaviours: &Behaviours) -> Result<(), Error> {
    arguments.threads.install(|| {
        let mut simulation = arguments.start.open(behaviours)?;
        catch_stops();
        let mut outputs = Outputs::create(arguments, &simulation)?;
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
            say_beside(&arguments.save, summary::json(&simulation))
        } else {
            say_beside(arguments.outputs(), summary::readable(&simulation))
        }
    })
}

fn advance(arguments: &Arguments, simulation: &mut Simulation, outputs: &mut Outputs) -> Result<(), Error> {
    let (started, first_tick, first_animal_ticks) = (Instant::now(), simulation.tick(), simulation.animal_ticks());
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
        all_of([stepped, recorded])?;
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
        warn(summary::profile(&times, simulation.tick() - first_tick, simulation.animal_ticks() - first_animal_ticks));
    }
    Ok(())
}
