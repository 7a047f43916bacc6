//! A sweep's plots: a panel for each species, and for each trait of those that mutate.

use std::collections::BTreeMap;

use super::{Axis, Grid, Results};
use crate::experiment::Spread;
use crate::experiment::outcome::{State, Tally};
use crate::experiment::plot::{Across, Curve, PALETTE, Panel, Plot};
use crate::organism::Traits;

const MOST_PANELS: usize = 18;
/// The most points along a curve.
const MOST_POINTS: usize = 300;
/// More names than this do not fit under a panel.
const MOST_NAMES: usize = 12;

/// What one panel shows.
struct Subject<'a> {
    species: &'a str,
    /// A position in `Traits::NAMES`, or none for the population.
    trait_index: Option<usize>,
}

impl Subject<'_> {
    fn in_state(&self, state: &State) -> Option<f64> {
        self.trait_index.map_or(Some(state.population as f64), |index| state.traits.get(index).copied())
    }

    fn in_tally(&self, tally: &Tally) -> Option<f64> {
        if self.trait_index.is_some() { self.in_state(&tally.end) } else { Some(tally.mean) }
    }

    fn panel(&self, population: &str, of_trait: &str, curves: Vec<Curve>) -> Panel {
        let measure =
            self.trait_index.map_or(population.to_owned(), |index| format!("{of_trait} {}", Traits::NAMES[index]));
        Panel { title: self.species.to_owned(), measure, from_zero: self.trait_index.is_none(), curves }
    }
}

fn subjects<'a>(results: &'a Results, notes: &mut Vec<String>) -> Vec<Subject<'a>> {
    let populations = results.species.keys().map(|species| Subject { species, trait_index: None });
    let traits = results.species.iter().filter(|&(_, &mutates)| mutates).flat_map(|(species, _)| {
        (0..Traits::NAMES.len()).map(move |index| Subject { species, trait_index: Some(index) })
    });
    let mut subjects: Vec<Subject> = populations.chain(traits).collect();
    if subjects.len() > MOST_PANELS {
        notes.push(format!("The first {MOST_PANELS} of {} panels.", subjects.len()));
        subjects.truncate(MOST_PANELS);
    }
    subjects
}

/// At most `most` of the numbers below `count`, evenly spaced, with both ends.
fn thinned(count: usize, most: usize) -> Vec<usize> {
    let kept = count.min(most);
    (0..kept).map(|index| index * (count - 1) / (kept - 1).max(1)).collect()
}

/// The first run of each curve. A curve stands for one combination of the axes from `first_axis` on.
fn curve_runs(grid: &Grid, first_axis: usize, notes: &mut Vec<String>) -> Vec<usize> {
    let count = grid.vary.iter().skip(first_axis).map(|axis| axis.values.len()).product();
    if count > PALETTE.len() {
        notes.push(format!("{} of {count} curves.", PALETTE.len()));
    }
    thinned(count, PALETTE.len()).into_iter().map(|combination| combination * grid.seeds).collect()
}

fn curve(grid: &Grid, first_axis: usize, (index, run): (usize, usize), points: Vec<(f64, Spread)>) -> Curve {
    let values: Vec<&str> = grid.values(run).skip(first_axis).map(|(_, value)| value).collect();
    Curve { label: values.join(", "), colour: PALETTE[index], points }
}

fn plot(results: &Results, first_axis: usize, across: Across, panels: Vec<Panel>, notes: &[String]) -> Plot {
    let Grid { seeds, ticks, vary, .. } = &results.design().grid;
    let runs = match seeds {
        1 => format!("{ticks} ticks, one seed."),
        _ => format!("{ticks} ticks. The mean of {seeds} seeds, shaded from the lowest to the highest."),
    };
    let paths: Vec<&str> = vary.iter().skip(first_axis).map(|axis| axis.path.as_str()).collect();
    Plot {
        title: results.design().name.clone(),
        caption: format!("{runs} {}", [notes, results.note_on_stops().as_slice()].concat().join(" ")),
        legend_title: paths.join(", "),
        columns: if matches!(panels.len(), 2 | 4) { 2 } else { panels.len().clamp(1, 3) },
        across,
        panels,
    }
}

/// The horizontal axis, and for each point its place there and how many runs it is from a curve's first.
fn along_first_axis(grid: &Grid, notes: &mut Vec<String>) -> (Across, Vec<(f64, usize)>) {
    let Some(axis @ Axis { path, values }) = grid.vary.first() else {
        return (Across::Names(String::new(), vec!["all seeds".to_owned()]), vec![(0.0, 0)]);
    };
    let numbers = axis.numbers().filter(|numbers| numbers.len() > 1);
    let shown = thinned(values.len(), if numbers.is_some() { MOST_POINTS } else { MOST_NAMES });
    if shown.len() < values.len() {
        notes.push(format!("{} of {} values.", shown.len(), values.len()));
    }
    let place = |slot: usize, value: usize| numbers.as_ref().map_or(slot as f64, |numbers| numbers[value]);
    let mut points: Vec<(f64, usize)> =
        shown.iter().enumerate().map(|(slot, &value)| (place(slot, value), value * grid.stride(0))).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let across = match numbers {
        Some(_) => Across::Numbers(path.clone()),
        None => Across::Names(path.clone(), shown.iter().map(|&value| values[value].clone()).collect()),
    };
    (across, points)
}

/// `plot.svg`: the first axis runs across, and the others make the curves.
pub(super) fn by_value(results: &Results) -> Plot {
    let (grid, mut notes) = (&results.design().grid, Vec::new());
    let ((across, places), runs) = (along_first_axis(grid, &mut notes), curve_runs(grid, 1, &mut notes));
    let panel = |subject: &Subject| {
        let curves = runs.iter().enumerate().map(|(index, &run)| {
            let spread = |offset| results.spread(run + offset, subject.species, |tally| subject.in_tally(tally));
            curve(grid, 1, (index, run), places.iter().map(|&(place, offset)| (place, spread(offset))).collect())
        });
        subject.panel("mean population", "final", curves.collect())
    };
    let panels = subjects(results, &mut notes).iter().map(panel).collect();
    plot(results, 1, across, panels, &notes)
}

/// `series.svg`: time runs across, and each combination makes a curve.
pub(super) fn by_tick(results: &Results) -> Plot {
    let (grid, mut notes) = (&results.design().grid, Vec::new());
    let subjects = subjects(results, &mut notes);
    let mut panels: Vec<Panel> =
        subjects.iter().map(|subject| subject.panel("population", "mean", Vec::new())).collect();
    for (index, run) in curve_runs(grid, 0, &mut notes).into_iter().enumerate() {
        for (panel, course) in panels.iter_mut().zip(courses(results, run, &subjects)) {
            let points = course.into_iter().map(|(tick, spread)| (tick as f64, spread)).collect();
            panel.curves.push(curve(grid, 0, (index, run), points));
        }
    }
    plot(results, 0, Across::Numbers("tick".to_owned()), panels, &notes)
}

/// Each subject by tick, across the seeds of one combination. A run that has stopped goes on as it ended.
fn courses(results: &Results, first_run: usize, subjects: &[Subject]) -> Vec<BTreeMap<u64, Spread>> {
    let mut courses = vec![BTreeMap::<u64, Spread>::new(); subjects.len()];
    let runs = first_run..first_run + results.design().grid.seeds;
    let longest = results.outcomes.range(runs.clone()).max_by_key(|(_, outcome)| outcome.tick);
    let longest =
        longest.and_then(|(&run, _)| results.folder.outcome(run)).map(|outcome| outcome.series).unwrap_or_default();
    for outcome in runs.filter_map(|run| results.folder.outcome(run)) {
        for (subject, course) in subjects.iter().zip(&mut courses) {
            let Some(position) = outcome.species.keys().position(|name| name == subject.species) else { continue };
            for index in thinned(longest.len(), MOST_POINTS) {
                let sample = outcome.series.get(index).or(outcome.series.last());
                if let Some(value) = sample.and_then(|sample| subject.in_state(sample.species.get(position)?)) {
                    course.entry(longest[index].tick).or_default().add(value);
                }
            }
        }
    }
    courses
}
