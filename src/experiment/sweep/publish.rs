//! A sweep's outputs depend only on its stored runs, so merged shards give the same files as one machine.

use super::folder::OUTPUTS;
use super::{Results, plots, script_tables, tables};
use crate::Error;
use crate::experiment::Dialect;
use crate::files::write_whole;

/// Writes `results.csv`, and once every run is done, the other tables and the plots too.
pub(crate) fn publish(results: Results<'_>, dialect: Dialect) -> Result<Results<'_>, Error> {
    let folder = results.folder;
    let [table, summary, plot, series, series_plot] = OUTPUTS.map(|name| folder.path().join(name));
    tables::write_results(&results, &table, dialect)?;
    if !results.is_complete() {
        // A shard that finished meanwhile may have written the whole table, which this one has just replaced.
        let mut missing = (0..folder.design.grid.runs()).filter(|run| !results.outcomes.contains_key(run));
        let is_outdated = missing.all(|run| folder.outcome(run).is_some());
        return if is_outdated { publish(Results::read(folder, results.charted), dialect) } else { Ok(results) };
    }
    tables::write_summary(&results, &summary, dialect)?;
    script_tables::write(&results, dialect)?;
    write_whole(&plot, plots::by_value(&results).svg()?.as_bytes())?;
    if folder.design.grid.series.is_some() {
        tables::write_series(&results, &series, dialect)?;
        write_whole(&series_plot, plots::by_tick(&results).svg()?.as_bytes())?;
    }
    Ok(results)
}
