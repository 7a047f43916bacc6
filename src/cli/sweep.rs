use std::path::{Path, PathBuf};

use super::args::{Excel, ScenarioArgs, Threads, folder, show_warnings, whole};
use super::batch::Batch;
use super::console::{say, warn, warning};
use super::names::{measures_in, split_names};
use super::shell::{path_word, word};
use super::signals::{catch_stops, is_stopped, report_stop};
use super::strict::Strict;
use super::sweep_summary::{check_has_values, summary};
use crate::experiment::sweep::{MAX_RUNS, Plan, Results, Shard, Sweep, SweepFolder, publish};
use crate::files::{file_error, real_path, through_zip};
use crate::words::{clipped, quoted};
use crate::{Behaviours, Error};

const EXAMPLES: &str = "\
Examples:
  terrarium sweep meadow --vary species.fox.count=0,5,10 --seeds 8 --ticks 3000 --out foxes
  terrarium sweep meadow --vary rules.sunlight=0.5..2:0.5 --vary species.fox.count=0,5 --seeds 4 --ticks 3000 --series 50 --out sun
  terrarium sweep meadow --vary species.fox.count=0..10 --seeds 8 --ticks 3000 --shard 1/4 --out part-1
  terrarium sweep epidemic --design trials.csv --seeds 10 --ticks 3000 --chart person.infections --out trials
  terrarium sweep epidemic --vary params.r0=0.5..4 --vary params.vaccinated=0..1 --sample 50 --seeds 2 --ticks 3000 --out cube
  terrarium sweep foxes --repeat --out again

The seeds count up from --seed, or from the scenario's. Started again, a sweep does only the runs that are missing.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct SweepArgs {
    /// Try each value of a list, A,B,C, or of a range, FROM..TO[:STEP]; repeat it to try every combination
    #[arg(long, value_name = "PATH=VALUES")]
    vary: Vec<String>,
    /// Run the combinations listed in a CSV file, whose header is paths; it may have columns of seeds and of notes too
    #[arg(long, value_name = "F")]
    design: Option<PathBuf>,
    /// Run only N combinations, drawn from the --vary ranges as a Latin hypercube
    #[arg(long, value_name = "N", requires = "vary", conflicts_with = "design", value_parser = whole(1, MAX_RUNS))]
    sample: Option<usize>,
    /// How many seeds to run for each combination [default with --design: 1]
    #[arg(long, value_name = "N", required_unless_present_any = ["repeat", "design"], value_parser = whole(1, MAX_RUNS))]
    seeds: Option<usize>,
    /// How many ticks each run lasts
    #[arg(long, value_name = "N", required_unless_present = "repeat")]
    ticks: Option<u64>,
    /// The folder for results.csv, plot.svg and the finished runs
    #[arg(long, value_name = "DIR", value_parser = folder())]
    out: PathBuf,
    #[command(flatten)]
    excel: Excel,
    /// Also write series.csv and series.svg, with a sample every N ticks [default: 10]
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "10", value_parser = whole(1, u64::MAX))]
    series: Option<u64>,
    /// The measures for the plots and series.csv [default: those of the scenario's charts, or else populations]
    #[arg(long, value_name = "MEASURE,..")]
    chart: Vec<String>,
    /// SCENARIO is a sweep's folder: do that sweep again from its own record, and compare the digests
    #[arg(long, conflicts_with_all = ["vary", "design", "sample", "seeds", "ticks", "series", "seed", "set"])]
    repeat: bool,
    /// Do only the Kth of N shares of the runs, from 1; `terrarium merge` joins them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    start: ScenarioArgs,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    strict: Strict,
}

impl SweepArgs {
    fn plan(&self) -> Plan {
        let Self { sample, series, .. } = *self;
        let (set, vary, design) = (self.start.origin().settings, self.vary.clone(), self.design.clone());
        Plan { set, vary, design, sample, seeds: self.seeds.unwrap_or(1), ticks: self.ticks.unwrap_or(0), series }
    }

    /// The command line, without flags that do not affect results.
    fn command(&self) -> String {
        let Plan { set, vary, design, sample, seeds, ticks, series } = self.plan();
        let mut words = vec!["terrarium sweep".to_owned(), path_word(&self.start.scenario)];
        words.extend(set.iter().map(|(path, value)| format!("--set {}={}", word(path), word(value))));
        words.extend(design.map(|path| format!("--design {}", path_word(&path))));
        words.extend(vary.iter().map(|text| format!("--vary {}", word(text))));
        words.extend(sample.map(|count| format!("--sample {count}")));
        words.push(format!("--seeds {seeds} --ticks {ticks}"));
        words.extend(series.map(|every| format!("--series {every}")));
        words.extend(self.chart.iter().map(|text| format!("--chart {}", word(text))));
        words.join(" ")
    }

    fn original(&self) -> Result<Option<SweepFolder>, Error> {
        let path = &self.start.scenario;
        match (self.repeat, SweepFolder::exists(path)) {
            (false, _) => Ok(None),
            (true, false) => Err(file_error(path, "--repeat needs a folder that `terrarium sweep` wrote")),
            _ if real_path(path) == real_path(&self.out) => Err(file_error(path, "repeat it into another --out")),
            _ => SweepFolder::open(path).map(Some),
        }
    }
}

pub(super) fn sweep(args: &SweepArgs, behaviours: &Behaviours) -> Result<(), Error> {
    args.threads.install(|| through_zip(&args.start.scenario, |path| sweep_of(path, args, behaviours)))
}

fn sweep_of(scenario: &Path, args: &SweepArgs, behaviours: &Behaviours) -> Result<(), Error> {
    let original = args.original()?;
    let mut sweep = match &original {
        Some(folder) => Sweep::repeating(folder, behaviours)?,
        None => Sweep::new(scenario, args.plan(), args.command(), behaviours)?,
    };
    show_warnings(scenario, &sweep.warnings);
    let notes = Vec::from_iter(sweep.design.grid.notes.iter().map(|note| quoted(&note.path)));
    if !notes.is_empty() {
        warn(format_args!("note: these columns set nothing, and are copied into results.csv: {}", notes.join(", ")));
    }
    if !args.chart.is_empty() {
        let names = args.chart.iter().flat_map(|text| split_names(text, |name| sweep.measures.has(name)));
        sweep.design.charted = measures_in(names, &sweep.measures)?;
    }
    let missing = missing_runs(args, &sweep)?;
    validate(&sweep, &missing)?;
    catch_stops();
    let folder = SweepFolder::claim(&args.out, &sweep.design, sweep.start.as_deref())?;
    if !missing.is_empty() {
        Sweep::check_continues(&folder)?;
    }
    args.shard.map(|shard| folder.mark(shard)).transpose()?;
    Batch::run(&missing, "runs", |run, batch| {
        let listener = batch.listener(format!("run {}", run + 1), args.strict, str::to_owned);
        let Some(outcome) = sweep.outcome(run, is_stopped, listener)? else { return Ok(()) };
        match &outcome.error {
            Some(error) if args.strict.is_strict => return Err(sweep.naming_run(run, Error::refused(error))),
            Some(error) => batch.report(&warning(format_args!("run {} failed: {error}", run + 1))),
            None => {}
        }
        folder.store(run, outcome)
    })?;
    let results = Results::read(&folder, sweep.design.charted);
    args.strict.check_stored(&results)?;
    conclude(args, &publish(results, args.excel.dialect())?, original.as_ref())
}

/// This shard's unfinished runs.
fn missing_runs(args: &SweepArgs, sweep: &Sweep) -> Result<Vec<usize>, Error> {
    let mut runs: Vec<usize> =
        (0..sweep.design.grid.runs()).filter(|&run| args.shard.is_none_or(|shard| shard.includes(run))).collect();
    let wanted = runs.len();
    if let Some(folder) = SweepFolder::find(&args.out, &sweep.design)? {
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

fn conclude(args: &SweepArgs, results: &Results, original: Option<&SweepFolder>) -> Result<(), Error> {
    let design = results.design();
    let held = format!("{} holds {} of the {} runs", args.out.display(), results.done(), design.grid.runs());
    if results.is_complete() {
        check_has_values(results)?;
        let last = original.map_or_else(|| first_run(args, results), |original| comparison(results, original));
        say(format_args!("{}\n{last}", summary(results)))
    } else if report_stop(format_args!("when {held}; the same command does the rest")) {
        Ok(())
    } else {
        say(format_args!("This shard is done, and {held}. When all are done, join them with `terrarium merge`."))
    }
}

fn first_run(args: &SweepArgs, results: &Results) -> String {
    let design = results.design();
    let settings = design.grid.settings(0).into_iter().map(|(path, value)| word(&path) + "=" + &word(&value));
    let settings: String = settings.map(|setting| format!(" --set {setting}")).collect();
    let world = format!("{}{settings} --seed {}", path_word(&args.start.scenario), design.seed(0));
    format!("Repeat run 1:  terrarium run {world} --ticks {}\nWatch it:      terrarium {world}", design.grid.ticks)
}

fn comparison(results: &Results, original: &SweepFolder) -> String {
    let ((both, same), release) = (results.compared_with(original), &original.design.release);
    let note = match *release == results.design().release {
        true => String::new(),
        false => format!(" Terrarium {} ran that, and digests compare only within a release.", clipped(release, 40)),
    };
    format!("{same} of {both} runs have the same digest as in {}.{note}", original.path().display())
}
