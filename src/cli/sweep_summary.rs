//! What `sweep` and `merge` print of a complete sweep.

use super::console::{table, warn, warning};
use crate::Error;
use crate::experiment::Spread;
use crate::experiment::sweep::Results;
use crate::words::{clipped, number, quoted};

/// It shows at most this many combinations, and measures or species.
const MOST_ROWS: usize = 30;
const MOST_COLUMNS: usize = 6;

/// The final values of what was charted or else the populations, and where the files are.
pub(super) fn summary(results: &Results) -> String {
    let (grid, is_plain) = (&results.design().grid, results.charted.is_empty());
    let shown: Vec<&String> =
        if is_plain { results.species.keys().collect() } else { results.charted.iter().collect() };
    let names = || shown.iter().copied().take(MOST_COLUMNS);
    let heading = grid.vary.iter().map(|axis| &axis.path).chain(names());
    let mut rows = vec![heading.map(|name| clipped(name, 40).into_owned()).collect()];
    for run in (0..grid.runs()).step_by(grid.seeds).take(MOST_ROWS) {
        let values = grid.values(run).map(|(_, value)| clipped(value, 40).into_owned());
        let finals = names().map(|name| match is_plain {
            true => population(&results.spread(run, |outcome| Some(outcome.species.get(name)?.end.population as f64))),
            false => measure(&results.spread(run, |outcome| outcome.value(name))),
        });
        rows.push(values.chain(finals).collect());
    }
    if grid.combinations() > MOST_ROWS || shown.len() > MOST_COLUMNS {
        rows.push(vec!["…".to_owned()]);
    }
    let seeds = match grid.seeds {
        1 => String::new(),
        seeds => format!(" (mean ± standard deviation of {seeds} seeds)"),
    };
    let files: Vec<String> = results.files().map(|path| path.display().to_string()).collect();
    let (name, what) = (clipped(&results.design().name, 100), if is_plain { "populations" } else { "measures" });
    let title = [vec![format!("{name}: {what} after {} ticks{seeds}", grid.ticks)], results.notes_on_endings()];
    format!("{}\n\n{}\n\nWrote {}", title.concat().join("\n"), table(&rows, grid.vary.len()), files.join(", "))
}

/// Warns of what it has no values for, and is an error if it has none at all.
pub(super) fn check_has_values(results: &Results) -> Result<(), Error> {
    if let Some(first) = results.errors().next().filter(|_| results.errors().count() == results.done()) {
        return Err(Error::refused(format!("every run failed, the first with {first}")));
    }
    for name in
        results.charted.iter().filter(|&name| !results.measures.contains(name) && !results.species.contains_key(name))
    {
        warn(warning(format_args!("no run has a value of {}", quoted(name))));
    }
    Ok(())
}

fn population(spread: &Spread) -> String {
    match spread.deviation() {
        Some(deviation) => format!("{:.1} ± {deviation:.1}", spread.mean),
        None if spread.count == 0 => String::new(),
        None => spread.mean.to_string(),
    }
}

fn measure(spread: &Spread) -> String {
    let deviation = spread.deviation().map(|deviation| format!(" ± {}", number(deviation))).unwrap_or_default();
    if spread.count == 0 { String::new() } else { number(spread.mean) + &deviation }
}
