//! `results.csv`, `summary.csv` and `series.csv`. Add new columns at the end.

use std::collections::BTreeSet;
use std::path::Path;

use super::Results;
use crate::Error;
use crate::experiment::csv_writer::add_columns;
use crate::experiment::outcome::{SpeciesState, Tally};
use crate::experiment::{CsvWriter, Dialect, RunOutcome, Stats, cell};
use crate::tooling::Traits;

const COUNTS: [&str; 6] = ["final", "mean", "extinct_tick", "births", "deaths", "faults"];
const ENDING: [&str; 2] = ["stopped_tick", "error"];

/// The header of `results.csv`, and what makes each row.
fn results_table<'a>(results: &'a Results) -> (Vec<String>, impl Fn(usize, &RunOutcome) -> Vec<String> + 'a) {
    let mut heading: Vec<String> = key_heading(results).chain(["tick", "digest"].map(String::from)).collect();
    for (species, &mutates) in &results.species {
        heading.extend(COUNTS.map(|count| format!("{species}_{count}")));
        if mutates {
            heading.extend(Traits::NAMES.map(|name| format!("{species}_final_{name}")));
        }
    }
    let deaths = results.outcomes.values().flat_map(|outcome| &outcome.deaths);
    let causes: BTreeSet<_> = deaths.flat_map(|(species, by)| by.keys().map(move |cause| (species, cause))).collect();
    let (measures, grid) = (results.measures_with_values(), &results.design().grid);
    let added = causes.iter().map(|(who, cause)| format!("{who}_deaths_{cause}"));
    add_columns(&mut heading, "measure.", measures.iter().copied().cloned().chain(added), &ENDING);
    add_columns(&mut heading, "note.", grid.notes.iter().map(|note| note.path.clone()), &[]);
    let row = move |run: usize, outcome: &RunOutcome| {
        let mut row = key(results, run);
        row.extend([outcome.tick.to_string(), outcome.digest.clone()]);
        for (species, &mutates) in &results.species {
            let tally = outcome.species.get(species);
            row.extend(tally.map(counts).unwrap_or_default());
            if mutates {
                row.extend(tally.map(|tally| traits(&tally.end)).unwrap_or_default());
            }
        }
        row.extend(measures.iter().map(|name| cell(outcome.measure(name))));
        let died = |&(species, cause): &(_, &String)| Some(outcome.deaths.get(species)?.get(cause).unwrap_or(&0));
        row.extend(causes.iter().map(|cause: &(&String, _)| cell(died(cause))));
        row.extend([cell(outcome.stopped.then_some(outcome.tick)), cell(outcome.error.as_ref())]);
        row.extend(grid.notes.iter().map(|note| note.values[grid.row(run)].clone()));
        row
    };
    (heading, row)
}

pub(super) fn write_results(results: &Results, path: &Path, dialect: Dialect) -> Result<(), Error> {
    let (heading, row) = results_table(results);
    let mut csv = CsvWriter::create(path, dialect, heading)?;
    results.outcomes.iter().try_for_each(|(&run, outcome)| csv.row(row(run, outcome)))?;
    csv.finish()
}

/// For each combination, a row for each column of `results.csv` that is between the digest and the error.
pub(super) fn write_summary(results: &Results, path: &Path, dialect: Dialect) -> Result<(), Error> {
    let ((names, row), grid) = (results_table(results), &results.design().grid);
    let measured = key_heading(results).count() + 2..names.len() - grid.notes.len() - 1;
    let paths = grid.vary.iter().map(|axis| axis.path.as_str());
    let mut csv = CsvWriter::create(path, dialect, paths.chain(["measure", "n", "mean", "sd"]))?;
    for runs in &results.combinations {
        let mut all = vec![Stats::default(); measured.len()];
        for cells in runs.iter().filter_map(|&run| Some(row(run, results.outcomes.get(&run)?))) {
            let values = all
                .iter_mut()
                .zip(&cells[measured.clone()])
                .filter_map(|(stats, cell)| Some((stats, cell.parse().ok()?)));
            values.for_each(|(stats, value)| stats.add(value));
        }
        for (name, stats) in names[measured.clone()].iter().zip(all) {
            let figures = [
                name.clone(),
                stats.count.to_string(),
                cell((stats.count > 0).then_some(stats.mean)),
                cell(stats.deviation()),
            ];
            csv.row(grid.values(runs[0]).map(|(_, value)| value.to_owned()).chain(figures))?;
        }
    }
    csv.finish()
}

pub(super) fn write_series(results: &Results, path: &Path, dialect: Dialect) -> Result<(), Error> {
    let columns = ["tick", "species", "population"].map(String::from);
    let means = Traits::NAMES.map(|name| format!("mean_{name}"));
    let mut heading: Vec<String> = key_heading(results).chain(columns).chain(means).collect();
    add_columns(&mut heading, "measure.", results.charted.iter().cloned(), &[]);
    let mut csv = CsvWriter::create(path, dialect, heading)?;
    for (run, outcome) in results.folder.outcomes() {
        let (key, readers): (_, Vec<_>) =
            (key(results, run), results.charted.iter().map(|it| outcome.reader(it)).collect());
        for sample in &outcome.series {
            let measures: Vec<String> = readers.iter().map(|read| cell(read(sample))).collect();
            let species = outcome.species.keys().zip(&sample.species).map(Some);
            // A world of fields alone has measures too.
            for held in species.chain((outcome.species.is_empty() && !measures.is_empty()).then_some(None)) {
                let (name, state) = held.unzip();
                let counts = [sample.tick.to_string(), cell(name), cell(state.map(|state| state.population))];
                csv.row(key.iter().chain(&counts).chain(&state.map(traits).unwrap_or_default()).chain(&measures))?;
            }
        }
    }
    csv.finish()
}

fn key_heading(results: &Results) -> impl Iterator<Item = String> {
    let paths = results.design().grid.vary.iter().map(|axis| axis.path.as_str());
    ["run"].into_iter().chain(paths).chain(["seed"]).map(String::from)
}

fn key(results: &Results, run: usize) -> Vec<String> {
    let values = results.design().grid.values(run).map(|(_, value)| value.to_owned());
    [(run + 1).to_string()].into_iter().chain(values).chain([results.design().seed(run).to_string()]).collect()
}

fn counts(tally: &Tally) -> [String; COUNTS.len()] {
    [
        tally.end.population.to_string(),
        tally.mean.to_string(),
        cell(tally.extinct_tick),
        tally.births.to_string(),
        tally.deaths.to_string(),
        tally.faults.to_string(),
    ]
}

fn traits(state: &SpeciesState) -> [String; Traits::NAMES.len()] {
    std::array::from_fn(|index| cell(state.traits.get(index)))
}
