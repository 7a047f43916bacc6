//! `results.csv` and `series.csv`. Add new columns at the end.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use super::Results;
use crate::Error;
use crate::experiment::outcome::{SpeciesState, Tally};
use crate::experiment::{CsvWriter, Dialect, cell};
use crate::tooling::Traits;

const COUNTS: [&str; 6] = ["final", "mean", "extinct_tick", "births", "deaths", "faults"];
const ENDING: [&str; 2] = ["stopped_tick", "error"];

pub(super) fn write_results(results: &Results, path: &Path, dialect: Dialect) -> Result<(), Error> {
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
    let mut csv = CsvWriter::create(path, dialect, heading)?;
    for (&run, outcome) in &results.outcomes {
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
        csv.row(row)?;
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

/// Appends the user's `names`, then `last`. A duplicate name gets `prefix`.
fn add_columns(heading: &mut Vec<String>, prefix: &str, names: impl Iterator<Item = String>, last: &[&str]) {
    let last = last.iter().map(|&name| name.to_owned());
    let mut taken: HashSet<String> = heading.iter().cloned().chain(last.clone()).collect();
    for mut name in names {
        while !taken.insert(name.clone()) {
            name.insert_str(0, prefix);
        }
        heading.push(name);
    }
    heading.extend(last);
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
