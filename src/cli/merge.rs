use std::path::PathBuf;

use super::args::{Excel, folder};
use super::console::{say, warn, warning};
use super::names::{split_names, unique};
use super::strict::Strict;
use super::sweep_summary::{check_has_values, summary};
use crate::Error;
use crate::experiment::sweep::{self, Results, SweepFolder};
use crate::files::file_error;
use crate::words::{find_name, unknown};

const EXAMPLES: &str = "\
Examples:
  terrarium merge part-1 part-2 part-3 part-4 --out whole
  terrarium merge foxes                           when the shards shared one folder
  terrarium merge foxes --chart fox.energy.sum    to plot another measure of a finished sweep";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct MergeArgs {
    /// The folders that the shards wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the whole sweep [default: DIR, if there is only one]
    #[arg(long, value_name = "DIR", value_parser = folder())]
    out: Option<PathBuf>,
    /// The measures for the plots and series.csv [default: the sweep's own]
    #[arg(long, value_name = "MEASURE,..")]
    chart: Vec<String>,
    #[command(flatten)]
    excel: Excel,
    #[command(flatten)]
    strict: Strict,
}

pub(super) fn merge(args: &MergeArgs) -> Result<(), Error> {
    let out = match (&args.out, &args.folders[..]) {
        (Some(out), _) | (None, [out]) => out,
        (None, _) => return Err(Error::refused("say where the whole sweep should go, with --out DIR")),
    };
    // A shard that never started has no folder, which is only a warning.
    let (begun, absent): (Vec<_>, Vec<_>) = args.folders.iter().partition(|path| SweepFolder::exists(path));
    let parts = begun.into_iter().map(|path| SweepFolder::open(path)).collect::<Result<Vec<_>, _>>()?;
    let no_sweep = |path| file_error(path, "this is not a folder that `terrarium sweep` wrote");
    let (first, others) = parts.split_first().ok_or_else(|| no_sweep(&args.folders[0]))?;
    absent.into_iter().for_each(|path| warn(warning(no_sweep(path))));
    let whole = sweep::merge(first, others, out, |damage| warn(warning(damage)))?;
    let mut results = Results::read(&whole, whole.design.charted.clone());
    if !args.chart.is_empty() {
        results.charted = chosen(&args.chart, &results)?;
    }
    args.strict.check_stored(&results)?;
    let results = sweep::publish(results, args.excel.dialect())?;
    check_has_values(&results).and_then(|()| say(summary(&results)))
}

fn chosen(flags: &[String], results: &Results) -> Result<Vec<String>, Error> {
    let measures = results.measures_with_values();
    let known = measures.iter().copied().chain(results.species.keys()).map(String::as_str);
    let canonical = |name| {
        let found = find_name(name, known.clone()).and_then(|at| known.clone().nth(at)).map(str::to_owned);
        found.ok_or_else(|| Error::refused(format!("--chart: {}", unknown("measure", name, known.clone()))))
    };
    unique(flags.iter().flat_map(|text| split_names(text, |name| known.clone().any(|held| held == name))), canonical)
}
