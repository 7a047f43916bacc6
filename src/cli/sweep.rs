//! `terrarium sweep`

use std::path::PathBuf;

use super::arguments::{Excel, Start, Threads, folder, show_warnings, whole};
use super::batch::Batch;
use super::console::{say, table, warn, warning};
use super::shell::{path_word, word};
use super::signals::{catch_stops, is_stopped, report_stop};
use crate::experiment::sweep::{Axis, Grid, MOST_RUNS, Results, Shard, Sweep, SweepFolder, publish};
use crate::experiment::{RunOutcome, Spread};
use crate::words::clipped;
use crate::{Behaviours, Error};

/// The summary shows at most this many combinations and species.
const MOST_ROWS: usize = 30;
const MOST_SPECIES: usize = 6;

const EXAMPLES: &str = "\
Examples:
  terrarium sweep meadow --vary species.fox.count=0,5,10 --seeds 8 --ticks 3000 --out foxes
  terrarium sweep meadow --vary rules.sunlight=0.5..2:0.5 --vary species.fox.count=0,5 --seeds 4 --ticks 3000 --series 50 --out sun
  terrarium sweep meadow --vary species.fox.count=0..10 --seeds 8 --ticks 3000 --shard 1/4 --out part-1

The seeds count up from --seed, or from the scenario's. Started again, a sweep does only the runs that are missing.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// Try each value of a list, A,B,C, or of a range, FROM..TO[:STEP]; repeat it to try every combination
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<Axis>,
    /// How many seeds to run for each combination
    #[arg(long, value_name = "N", value_parser = whole(1, MOST_RUNS))]
    seeds: usize,
    /// How many ticks each run lasts
    #[arg(long, value_name = "N")]
    ticks: u64,
    /// The folder for results.csv, plot.svg and the finished runs
    #[arg(long, value_name = "DIR", value_parser = folder())]
    out: PathBuf,
    #[command(flatten)]
    excel: Excel,
    /// Also write series.csv and series.svg, with a sample every N ticks [default: 10]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "10", value_parser = whole(1, u64::MAX))]
    series: Option<u64>,
    /// Do only the Kth of N shares of the runs, from 1; `terrarium merge` joins them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    threads: Threads,
}

pub(super) fn sweep(arguments: &Arguments, behaviours: &Behaviours) -> Result<(), Error> {
    let Arguments { ticks, series, .. } = *arguments;
    let (set, vary, seeds) = (arguments.start.origin().settings, arguments.vary.clone(), arguments.seeds);
    arguments.threads.install(|| {
        let sweep = Sweep::new(&arguments.start.scenario, Grid { set, vary, seeds, ticks, series }, behaviours)?;
        show_warnings(&arguments.start.scenario, &sweep.warnings);
        let missing = missing_runs(arguments, &sweep)?;
        validate(&sweep, &missing)?;
        catch_stops();
        let folder = SweepFolder::claim(&arguments.out, &sweep.design)?;
        arguments.shard.map(|shard| folder.mark(shard)).transpose()?;
        if !missing.is_empty() {
            sweep.check_continues(&folder, is_stopped)?.iter().for_each(|text| warn(warning(text)));
        }
        Batch::run(&missing, "runs", |run, batch| {
            let listener = batch.listener(format!("run {}", run + 1), str::to_owned);
            let outcome = RunOutcome::of(&mut sweep.start(run)?, ticks, series, is_stopped, listener);
            outcome.map_err(|error| sweep.naming_run(run, error))?.map_or(Ok(()), |outcome| folder.store(run, outcome))
        })?;
        conclude(arguments, &publish(&folder, arguments.excel.dialect())?)
    })
}

/// The runs that fall to this process and are not yet done.
fn missing_runs(arguments: &Arguments, sweep: &Sweep) -> Result<Vec<usize>, Error> {
    let mut runs: Vec<usize> =
        (0..sweep.design.grid.runs()).filter(|&run| arguments.shard.is_none_or(|shard| shard.includes(run))).collect();
    let wanted = runs.len();
    if let Some(folder) = SweepFolder::find(&arguments.out, &sweep.design)? {
        let tell = |damage: &Error| warn(warning(format_args!("{damage}; the run will be done again")));
        runs.retain(|&run| !matches!(folder.read_run(run).inspect_err(tell), Ok(Some(_))));
    }
    if runs.len() < wanted {
        warn(format_args!("Already done: {} of {wanted} runs.", wanted - runs.len()));
    }
    Ok(runs)
}

/// Sets up every combination, so that all shards refuse a bad one, and every run still to do, since
/// a crowded world may have room on one seed and not on another.
fn validate(sweep: &Sweep, missing: &[usize]) -> Result<(), Error> {
    let grid = &sweep.design.grid;
    let other_seeds = missing.iter().copied().filter(|run| !run.is_multiple_of(grid.seeds));
    let runs: Vec<usize> = (0..grid.runs()).step_by(grid.seeds).chain(other_seeds).collect();
    Batch::run(&runs, "checked", |run, _| sweep.start(run).map(drop)).map(drop)
}

fn conclude(arguments: &Arguments, results: &Results) -> Result<(), Error> {
    let design = results.design();
    let held = format!("{} holds {} of the {} runs", arguments.out.display(), results.done(), design.grid.runs());
    if results.is_complete() {
        let settings = design.grid.settings(0).into_iter().map(|(path, value)| word(&path) + "=" + &word(&value));
        let settings: String = settings.map(|setting| format!(" --set {setting}")).collect();
        let world = format!("{}{settings} --seed {}", path_word(&arguments.start.scenario), design.seed(0));
        let repeat = format!("terrarium run {world} --ticks {}", arguments.ticks);
        say(format_args!("{}\nRepeat run 1:  {repeat}\nWatch it:      terrarium {world}", summary(results)))
    } else if report_stop(format_args!("when {held}; the same command does the rest")) {
        Ok(())
    } else {
        say(format_args!("This shard is done, and {held}. When all are done, join them with `terrarium merge`."))
    }
}

/// A complete sweep's final populations, and where its files are.
pub(super) fn summary(results: &Results) -> String {
    let grid = &results.design().grid;
    let species = || results.species.keys().take(MOST_SPECIES);
    let heading = grid.vary.iter().map(|axis| &axis.path).chain(species());
    let mut rows = vec![heading.map(|name| clipped(name, 40).into_owned()).collect()];
    for run in (0..grid.runs()).step_by(grid.seeds).take(MOST_ROWS) {
        let values = grid.values(run).map(|(_, value)| clipped(value, 40).into_owned());
        let finals = species().map(|name| results.spread(run, name, |tally| Some(tally.end.population as f64)));
        rows.push(values.chain(finals.map(|spread| mean_and_deviation(&spread))).collect());
    }
    if grid.combinations() > MOST_ROWS || results.species.len() > MOST_SPECIES {
        rows.push(vec!["…".to_owned()]);
    }
    let seeds = match grid.seeds {
        1 => String::new(),
        seeds => format!(" (mean ± standard deviation of {seeds} seeds)"),
    };
    let files: Vec<String> = results.files().map(|path| path.display().to_string()).collect();
    let title = format!("{}: populations after {} ticks{seeds}", clipped(&results.design().name, 100), grid.ticks);
    let title = results.note_on_stops().map_or(title.clone(), |note| format!("{title}\n{note}"));
    format!("{title}\n\n{}\n\nWrote {}", table(&rows, grid.vary.len()), files.join(", "))
}

fn mean_and_deviation(spread: &Spread) -> String {
    match spread.deviation() {
        Some(deviation) => format!("{:.1} ± {deviation:.1}", spread.mean),
        None if spread.count == 0 => String::new(),
        None => spread.mean.to_string(),
    }
}
