//! A sweep's plots: a panel for each measure that was chosen, or else for each species and each trait that mutates.

use std::collections::{BTreeMap, HashMap};

use super::{Axis, Grid, Results};
use crate::experiment::outcome::SeriesSample;
use crate::experiment::plot::{Curve, Marks, PALETTE, Panel, Plot, XAxis};
use crate::experiment::{RunOutcome, Stats};
use crate::sort::sort_by;
use crate::tooling::Traits;
use crate::words::clipped;

const MAX_PANELS: usize = 18;
const MAX_POINTS: usize = 300;
const MAX_DOTS: usize = 1000;
/// More names than this do not fit under a panel.
const MAX_NAMES: usize = 12;
const MAX_SETTINGS: usize = 8;

type SampleReader<'a> = Box<dyn Fn(&SeriesSample) -> Option<f64> + 'a>;

#[derive(Clone, Copy)]
enum Subject<'a> {
    Measure(&'a str),
    Population(&'a str),
    /// With a position in `Traits::NAMES`.
    Trait(&'a str, usize),
}

impl<'a> Subject<'a> {
    fn of_run(self, outcome: &RunOutcome) -> Option<f64> {
        match self {
            Self::Measure(name) => outcome.value(name),
            Self::Population(species) => Some(outcome.species.get(species)?.mean),
            Self::Trait(species, at) => outcome.species.get(species)?.end.traits.get(at).copied(),
        }
    }

    fn reader(self, outcome: &'a RunOutcome) -> SampleReader<'a> {
        let (Self::Measure(name) | Self::Population(name) | Self::Trait(name, _)) = self;
        let species = outcome.species.keys().position(|held| held == name);
        match self {
            Self::Measure(_) => Box::new(outcome.reader(name)),
            Self::Population(_) => Box::new(move |sample| Some(sample.species.get(species?)?.population as f64)),
            Self::Trait(_, at) => Box::new(move |sample| sample.species.get(species?)?.traits.get(at).copied()),
        }
    }

    fn panel(self, across: &XAxis, marks: Marks, is_over_time: bool, curves: Vec<Curve>) -> Panel {
        let (title, measure) = match (self, is_over_time) {
            (Self::Measure(name), true) => (name, String::new()),
            (Self::Measure(name), false) => (name, "final".to_owned()),
            (Self::Population(species), true) => (species, "population".to_owned()),
            (Self::Population(species), false) => (species, "mean population".to_owned()),
            (Self::Trait(species, at), true) => (species, format!("mean {}", Traits::NAMES[at])),
            (Self::Trait(species, at), false) => (species, format!("final {}", Traits::NAMES[at])),
        };
        let from_zero = !matches!(self, Self::Trait(..));
        Panel {
            title: title.to_owned(),
            measure,
            note: String::new(),
            across: across.clone(),
            marks,
            from_zero,
            curves,
        }
    }
}

/// As many as fit, at `panels_each` panels apiece.
fn subjects<'a>(results: &'a Results, panels_each: usize, notes: &mut Vec<String>) -> Vec<Subject<'a>> {
    let mut subjects: Vec<Subject> = results.charted.iter().map(|name| Subject::Measure(name)).collect();
    if subjects.is_empty() {
        let mutating = results.species.iter().filter(|&(_, &mutates)| mutates);
        let traits = mutating.flat_map(|(species, _)| (0..Traits::NAMES.len()).map(|at| Subject::Trait(species, at)));
        subjects.extend(results.species.keys().map(|species| Subject::Population(species)).chain(traits));
    }
    let room = (MAX_PANELS / panels_each).max(1);
    if subjects.len() > room {
        notes.push(format!("The first {} of {} panels.", room * panels_each, subjects.len() * panels_each));
        subjects.truncate(room);
    }
    subjects
}

/// At most `max` evenly spaced indices below `count`, including both ends.
fn thinned(count: usize, max: usize) -> Vec<usize> {
    let kept = count.min(max);
    (0..kept).map(|index| index * (count - 1) / (kept - 1).max(1)).collect()
}

fn some_of<Item: Clone>(all: &[Item], max: usize, what: &str, notes: &mut Vec<String>) -> Vec<Item> {
    if all.len() > max {
        notes.push(format!("{max} of {} {what}.", all.len()));
    }
    thinned(all.len(), max).into_iter().map(|index| all[index].clone()).collect()
}

/// Groups combinations by their values from `first_axis` on.
fn groups<'a>(results: &'a Results, first_axis: usize) -> Vec<(String, Vec<&'a [usize]>)> {
    let (mut groups, mut places) = (Vec::<(String, Vec<&[usize]>)>::new(), HashMap::new());
    for runs in &results.combinations {
        let values: Vec<&str> =
            results.design().grid.values(runs[0]).skip(first_axis).map(|(_, value)| value).collect();
        let place = *places.entry(values).or_insert_with_key(|values| {
            groups.push((values.join(", "), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(runs);
    }
    groups
}

/// States n if any mean has fewer values than `seeds`.
fn note_on_gaps(panel: &Panel, seeds: usize) -> String {
    let counts = panel.curves.iter().flat_map(|curve| &curve.points).map(|(_, stats)| stats.count);
    let counts = counts.filter(|&count| count > 0);
    match (counts.clone().min(), counts.max()) {
        (Some(min), Some(max)) if min < max => format!("n = {min} to {max}"),
        (Some(count), _) if count < seeds => format!("n = {count}"),
        (None, _) => "n = 0".to_owned(),
        _ => String::new(),
    }
}

fn plot(
    results: &Results,
    in_legend: &[Axis],
    columns: Option<usize>,
    mut panels: Vec<Panel>,
    notes: &[String],
) -> Plot {
    let (Grid { ticks, set, .. }, seeds) = (&results.design().grid, results.seeds());
    let mut caption = vec![match seeds {
        1 => format!("{ticks} ticks, one seed."),
        _ => format!("{ticks} ticks. The mean of {seeds} seeds, shaded from the lowest to the highest."),
    }];
    let set = set.iter().map(|(path, value)| format!("{} = {}.", clipped(path, 60), clipped(value, 40)));
    caption.extend(set.take(MAX_SETTINGS).chain(notes.iter().cloned()).chain(results.caveats()));
    panels.iter_mut().for_each(|panel| panel.note = note_on_gaps(panel, seeds));
    let paths: Vec<&str> = in_legend.iter().map(|axis| axis.path.as_str()).collect();
    Plot {
        title: results.design().name.clone(),
        caption: caption.join(" "),
        legend_title: paths.join(", "),
        columns: columns.unwrap_or(if matches!(panels.len(), 2 | 4) { 2 } else { panels.len().clamp(1, 3) }),
        panels,
    }
}

/// A sweep axis used as the x axis, with the position of each value shown.
struct XScale<'a> {
    axis: usize,
    across: XAxis,
    places: HashMap<&'a str, f64>,
}

impl<'a> XScale<'a> {
    fn along(grid: &'a Grid, axis: usize, max_numbers: usize, notes: &mut Vec<String>) -> Self {
        let Some(whole @ Axis { path, values }) = grid.vary.get(axis) else {
            let across = XAxis::Names(String::new(), vec!["all seeds".to_owned()]);
            return Self { axis, across, places: [("", 0.0)].into() };
        };
        let mut seen = std::collections::HashSet::new();
        let different: Vec<usize> = (0..values.len()).filter(|&at| seen.insert(&values[at])).collect();
        let numbers = whole.numbers().filter(|_| different.len() > 1);
        let shown = some_of(&different, if numbers.is_some() { max_numbers } else { MAX_NAMES }, "values", notes);
        let place = |slot: usize, at: usize| numbers.as_ref().map_or(slot as f64, |numbers| numbers[at]);
        let across = match numbers {
            Some(_) => XAxis::Numbers(path.clone()),
            None => XAxis::Names(path.clone(), shown.iter().map(|&at| values[at].clone()).collect()),
        };
        Self { axis, across, places: (0..).zip(shown).map(|(slot, at)| (&*values[at], place(slot, at))).collect() }
    }

    fn points(&self, results: &Results, subject: Subject, combinations: &[&[usize]]) -> Vec<(f64, Stats)> {
        let value = |run| results.design().grid.values(run).nth(self.axis).map_or("", |(_, value)| value);
        let point =
            |runs: &&[usize]| Some((*self.places.get(value(runs[0]))?, results.stats(runs, |it| subject.of_run(it))));
        let mut points: Vec<_> = combinations.iter().filter_map(point).collect();
        sort_by(&mut points, |a, b| a.0.total_cmp(&b.0));
        points
    }
}

/// `plot.svg`: the first axis runs across, and the others make the curves. Listed values that make too many curves
/// for that are scattered against each axis in turn.
pub(super) fn by_value(results: &Results) -> Plot {
    let (grid, mut notes) = (&results.design().grid, Vec::new());
    let groups = groups(results, 1);
    if grid.listed > 1 && (groups.len() > PALETTE.len() || groups.iter().all(|(_, runs)| runs.len() == 1)) {
        return scattered(results);
    }
    let scale = XScale::along(grid, 0, MAX_POINTS, &mut notes);
    let groups = some_of(&groups, PALETTE.len(), "curves", &mut notes);
    let panel = |subject: Subject| {
        let curves = groups.iter().zip(PALETTE).map(|((label, runs), colour)| Curve {
            label: label.clone(),
            colour,
            points: scale.points(results, subject, runs),
        });
        subject.panel(&scale.across, Marks::Lines, false, curves.collect())
    };
    let panels = subjects(results, 1, &mut notes).into_iter().map(panel).collect();
    plot(results, grid.vary.get(1..).unwrap_or_default(), None, panels, &notes)
}

fn scattered(results: &Results) -> Plot {
    let (grid, mut notes) = (&results.design().grid, Vec::new());
    let runs =
        some_of(&Vec::from_iter(results.combinations.iter().map(Vec::as_slice)), MAX_DOTS, "combinations", &mut notes);
    let axes = some_of(&Vec::from_iter(0..grid.vary.len()), MAX_PANELS, "paths", &mut notes);
    let scales: Vec<XScale> = axes.into_iter().map(|axis| XScale::along(grid, axis, usize::MAX, &mut notes)).collect();
    let panels = subjects(results, scales.len(), &mut notes).into_iter().flat_map(|subject| {
        let dots = move |points| vec![Curve { label: String::new(), colour: PALETTE[0], points }];
        let runs = &runs;
        scales.iter().map(move |scale| {
            subject.panel(&scale.across, Marks::Dots, false, dots(scale.points(results, subject, runs)))
        })
    });
    let panels = panels.collect();
    plot(results, &[], Some(scales.len()).filter(|&count| count <= 4), panels, &notes)
}

/// `series.svg`: time runs across, and each combination makes a curve.
pub(super) fn by_tick(results: &Results) -> Plot {
    let (grid, mut notes) = (&results.design().grid, Vec::new());
    let (subjects, across) = (subjects(results, 1, &mut notes), XAxis::Numbers("tick".to_owned()));
    let mut panels: Vec<Panel> =
        subjects.iter().map(|subject| subject.panel(&across, Marks::Lines, true, Vec::new())).collect();
    for ((label, runs), colour) in some_of(&groups(results, 0), PALETTE.len(), "curves", &mut notes).iter().zip(PALETTE)
    {
        for (panel, series) in panels.iter_mut().zip(time_series(results, runs[0], &subjects)) {
            let points = series.into_iter().map(|(tick, stats)| (tick as f64, stats)).collect();
            panel.curves.push(Curve { label: label.clone(), colour, points });
        }
    }
    plot(results, &grid.vary, None, panels, &notes)
}

/// Each subject over time, across one combination's seeds. A stopped run keeps its last value.
fn time_series(results: &Results, runs: &[usize], subjects: &[Subject]) -> Vec<BTreeMap<u64, Stats>> {
    let mut time_series = vec![BTreeMap::<u64, Stats>::new(); subjects.len()];
    let whole = runs.iter().filter_map(|run| results.outcomes.get_key_value(run)).filter(|(_, it)| it.error.is_none());
    let longest = whole.max_by_key(|(_, outcome)| outcome.tick).and_then(|(&run, _)| results.folder.outcome(run));
    let longest = longest.map(|outcome| outcome.series).unwrap_or_default();
    for outcome in runs.iter().filter_map(|&run| results.folder.outcome(run)) {
        for (subject, series) in subjects.iter().zip(&mut time_series) {
            let read = subject.reader(&outcome);
            for index in thinned(longest.len(), MAX_POINTS) {
                let stats = series.entry(longest[index].tick).or_default();
                if let Some(value) = outcome.series.get(index).or(outcome.series.last()).and_then(&read) {
                    stats.add(value);
                }
            }
        }
    }
    time_series
}
