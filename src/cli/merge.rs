//! `terrarium merge`

use std::path::PathBuf;

use super::arguments::{Excel, folder};
use super::console::{say, warn, warning};
use super::sweep::summary;
use crate::Error;
use crate::experiment::sweep::{self, SweepFolder};
use crate::files::file_error;

const EXAMPLES: &str = "\
Examples:
  terrarium merge part-1 part-2 part-3 part-4 --out whole
  terrarium merge foxes                       when the shards shared one folder";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// The folders that the shards wrote
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder for the whole sweep [default: DIR, if there is only one]
    #[arg(long, value_name = "DIR", value_parser = folder())]
    out: Option<PathBuf>,
    #[command(flatten)]
    excel: Excel,
}

pub(super) fn merge(arguments: &Arguments) -> Result<(), Error> {
    let out = match (&arguments.out, &arguments.folders[..]) {
        (Some(out), _) | (None, [out]) => out,
        (None, _) => return Err(Error::refused("say where the whole sweep should go, with --out DIR")),
    };
    // A shard that never began has no folder. The others can still say which one it is.
    let (begun, absent): (Vec<_>, Vec<_>) = arguments.folders.iter().partition(|path| SweepFolder::exists(path));
    let parts = begun.into_iter().map(|path| SweepFolder::open(path)).collect::<Result<Vec<_>, _>>()?;
    let no_sweep = |path| file_error(path, "this is not a folder that `terrarium sweep` wrote");
    let (first, others) = parts.split_first().ok_or_else(|| no_sweep(&arguments.folders[0]))?;
    absent.into_iter().for_each(|path| warn(warning(no_sweep(path))));
    let whole = sweep::merge(first, others, out, |damage| warn(warning(damage)))?;
    say(summary(&sweep::publish(&whole, arguments.excel.dialect())?))
}
