use std::collections::BTreeSet;
use std::path::Path;

use super::{Shard, SweepFolder};
use crate::Error;
use crate::files::{file_error, real_path};
use crate::words::clipped;

const MAX_NAMED: usize = 40;

/// Copies every run into `out`, which may be one of the parts. Writes nothing if a run is missing.
pub(crate) fn merge(
    first: &SweepFolder,
    others: &[SweepFolder],
    out: &Path,
    warn: fn(&Error),
) -> Result<SweepFolder, Error> {
    let existing = SweepFolder::find(out, &first.design)?;
    let mut parts: Vec<&SweepFolder> = [first].into_iter().chain(others).chain(&existing).collect();
    let mut places = BTreeSet::new();
    parts.retain(|part| places.insert(real_path(part.path())));
    parts.iter().try_for_each(|part| check_same_sweep(first, part))?;
    let runs = 0..first.design.grid.runs();
    let holders = runs.map(|run| holder(run, &parts, warn)).collect::<Result<Vec<_>, _>>()?;
    let missing: Vec<usize> = (0..holders.len()).filter(|&run| holders[run].is_none()).collect();
    if !missing.is_empty() {
        return Err(incomplete(&missing, holders.len(), &parts));
    }
    let whole = SweepFolder::claim(out, &first.design, parts.iter().find_map(|part| part.start()).as_deref())?;
    for (run, holder) in holders.into_iter().enumerate().filter(|&(run, _)| whole.outcome(run).is_none()) {
        holder.and_then(|part| part.outcome(run)).map(|outcome| whole.store(run, outcome)).transpose()?;
    }
    Ok(whole)
}

fn check_same_sweep(first: &SweepFolder, part: &SweepFolder) -> Result<(), Error> {
    let release = &part.design.release;
    let other_release =
        || (*release != first.design.release).then(|| format!("Terrarium {} ran it", clipped(release, 40)));
    part.design.difference(&first.design).or_else(other_release).map_or(Ok(()), |difference| {
        Err(file_error(part.path(), format!("this is a different sweep from {}: {difference}", first.path().display())))
    })
}

/// A part that holds this run. All that do must agree.
fn holder<'a>(run: usize, parts: &[&'a SweepFolder], warn: fn(&Error)) -> Result<Option<&'a SweepFolder>, Error> {
    let mut holders = parts.iter().filter_map(|&part| Some((part, part.read_run(run).inspect_err(warn).ok()??.digest)));
    let Some((first, digest)) = holders.next() else { return Ok(None) };
    holders.find(|(_, other)| *other != digest).map_or(Ok(Some(first)), |(part, _)| {
        let cause = format!("run {} has another digest here than in {}", run + 1, first.path().display());
        Err(file_error(part.path(), format!("{cause}; different builds must have run them")))
    })
}

fn incomplete(missing: &[usize], runs: usize, parts: &[&SweepFolder]) -> Error {
    let numbers = listed(missing.iter().map(|run| run + 1));
    let advice = match parts.iter().flat_map(|part| part.shards()).map(|shard| shard.count).max() {
        Some(count) => {
            let shards: BTreeSet<Shard> = missing.iter().map(|&run| Shard::of(run, count)).collect();
            format!("run the sweep again with --shard {}", listed(shards.into_iter()))
        }
        None => "run the sweep again".to_owned(),
    };
    Error::refused(format!(
        "the sweep is missing {} of its {runs} runs; {advice}\nmissing runs: {numbers}",
        missing.len()
    ))
}

fn listed(items: impl ExactSizeIterator<Item = impl ToString>) -> String {
    let more = items.len().saturating_sub(MAX_NAMED);
    let named = items.take(MAX_NAMED).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    if more > 0 { format!("{named} and {more} more") } else { named }
}
