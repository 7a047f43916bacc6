use super::console::{table, warn, warning};
use crate::Error;
use crate::experiment::sweep::Results;
use crate::experiment::{RunOutcome, Stats};
use crate::words::{clipped, number, quoted};

const MAX_ROWS: usize = 30;
const MAX_COLUMNS: usize = 6;

/// Final values of the charted measures (or populations), and the output paths.
pub(super) fn summary(results: &Results) -> String {
    let (grid, is_plain) = (&results.design().grid, results.charted.is_empty());
    let shown: Vec<&String> =
        if is_plain { results.species.keys().collect() } else { results.charted.iter().collect() };
    let names = || shown.iter().copied().take(MAX_COLUMNS);
    let (seeds, has_faults) = (results.seeds(), results.faults().next().is_some());
    let heading = grid.vary.iter().map(|axis| &axis.path).chain(names()).map(|name| clipped(name, 40).into_owned());
    let mut rows = vec![heading.chain(has_faults.then(|| "faults".to_owned())).collect()];
    for runs in results.combinations.iter().take(MAX_ROWS) {
        let values = grid.values(runs[0]).map(|(_, value)| clipped(value, 40).into_owned());
        let finals = names().map(|name| {
            let stats = results.stats(runs, |outcome| match is_plain {
                true => Some(outcome.species.get(name)?.end.population as f64),
                false => outcome.value(name),
            });
            cell(&stats, seeds, if is_plain { population } else { measure })
        });
        let faults = has_faults.then(|| results.outcomes_of(runs).map(RunOutcome::faults).sum::<u64>().to_string());
        rows.push(values.chain(finals).chain(faults).collect());
    }
    if results.combinations.len() > MAX_ROWS || shown.len() > MAX_COLUMNS {
        rows.push(vec!["…".to_owned()]);
    }
    let seeds = if seeds == 1 { String::new() } else { format!(" (mean ± standard deviation of {seeds} seeds)") };
    let files: Vec<String> = results.files().map(|path| path.display().to_string()).collect();
    let (name, what) = (clipped(&results.design().name, 100), if is_plain { "populations" } else { "measures" });
    let title = [vec![format!("{name}: {what} after {} ticks{seeds}", grid.ticks)], results.caveats()];
    format!("{}\n\n{}\n\nWrote {}", title.concat().join("\n"), table(&rows, grid.vary.len()), files.join(", "))
}

/// Warns of what no run measured, and is an error if every run failed.
pub(super) fn check_has_values(results: &Results) -> Result<(), Error> {
    if let Some(first) = results.errors().next().filter(|_| results.errors().count() == results.done()) {
        return Err(Error::refused(format!("every run failed, the first with {first}")));
    }
    for name in
        results.charted.iter().filter(|&name| !results.measures.contains(name) && !results.species.contains_key(name))
    {
        warn(warning(format_args!("no run took the measure {}", quoted(name))));
    }
    Ok(())
}

/// Appends n if some seeds have no value.
fn cell(stats: &Stats, seeds: usize, show: fn(&Stats) -> String) -> String {
    match stats.count {
        0 => "(n=0)".to_owned(),
        count if count < seeds => format!("{} (n={count})", show(stats)),
        _ => show(stats),
    }
}

fn population(stats: &Stats) -> String {
    stats.deviation().map_or(stats.mean.to_string(), |deviation| format!("{:.1} ± {deviation:.1}", stats.mean))
}

fn measure(stats: &Stats) -> String {
    number(stats.mean) + &stats.deviation().map(|deviation| format!(" ± {}", number(deviation))).unwrap_or_default()
}
