//! One chart of a run, as a table that the window, an SVG file and a CSV file all show.

use std::path::Path;
use std::sync::Arc;

use super::colours::{named_colours, told_apart};
use super::figure::{Across, Curve, Marks, Panel, Plot};
use crate::experiment::Histogram;
use crate::experiment::{Dialect, Spreadsheet};
use crate::tooling::{Inherited, PathLookup, Sample};
use crate::words::clipped;
use crate::{Error, Scenario};

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub title: String,
    pub places: Places,
    pub lines: Vec<Line>,
    pub from_zero: bool,
}

/// Where each row stands.
#[derive(Clone, Debug)]
pub(crate) enum Places {
    Ticks(Vec<u64>),
    /// At the values of this line, which has these ticks.
    Against(Line, Vec<u64>),
    /// The bins of the number with this name.
    Bins(String, Vec<[f64; 2]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub name: String,
    /// That of what it measures, if that has one.
    pub colour: Option<[u8; 3]>,
    /// By row.
    pub values: Vec<Option<f64>>,
}

impl Chart {
    /// `samples` are in order of tick.
    pub fn of_measures(
        title: &str,
        measures: &[String],
        against: Option<&str>,
        samples: &[Arc<Sample>],
        scenario: &Scenario,
    ) -> Self {
        let line = |name: &str| Line {
            name: name.to_owned(),
            colour: owners_colour(name, scenario),
            values: samples.iter().map(|sample| sample.value(name, &scenario.species)).collect(),
        };
        let ticks = samples.iter().map(|sample| sample.tick).collect();
        Self {
            title: title.to_owned(),
            places: if let Some(name) = against { Places::Against(line(name), ticks) } else { Places::Ticks(ticks) },
            lines: measures.iter().map(|name| line(name)).collect(),
            from_zero: against.is_none(),
        }
    }

    pub fn of_histogram(title: &str, of: Inherited, histogram: &Histogram, scenario: &Scenario) -> Self {
        let (spans, values) = histogram.bins.iter().map(|&(from, to, count)| ([from, to], Some(count as f64))).unzip();
        let species = &scenario.species[of.species];
        Self {
            title: title.to_owned(),
            places: Places::Bins(of.name(&scenario.species), spans),
            lines: vec![Line { name: species.name.clone(), colour: Some(species.colour), values }],
            from_zero: true,
        }
    }

    /// What runs across.
    pub fn across(&self) -> &str {
        match &self.places {
            Places::Ticks(_) => "tick",
            Places::Against(Line { name, .. }, _) | Places::Bins(name, _) => name,
        }
    }

    /// How far across this row is.
    pub fn place(&self, row: usize) -> Option<f64> {
        match &self.places {
            Places::Ticks(ticks) => Some(ticks[row] as f64),
            Places::Against(line, _) => line.values[row],
            Places::Bins(_, spans) => Some(spans[row][0].midpoint(spans[row][1])),
        }
    }

    /// `None` unless it is a histogram.
    pub fn bar_width(&self) -> Option<f64> {
        let Places::Bins(_, spans) = &self.places else { return None };
        let gaps = spans.windows(2).map(|pair| pair[1][0] - pair[0][0]);
        Some(gaps.reduce(f64::min).unwrap_or(1.0))
    }

    fn panel(&self, colours: &mut impl Iterator<Item = [u8; 3]>) -> Panel {
        let curves = self.lines.iter().zip(colours).map(|(line, colour)| {
            let rows = line.values.iter().enumerate();
            let points = rows.filter_map(|(row, &value)| Some((self.place(row)?, value.into_iter().collect())));
            Curve { label: line.name.clone(), colour, points: points.collect() }
        });
        Panel {
            title: self.title.clone(),
            measure: String::new(),
            note: String::new(),
            across: Across::Numbers(self.across().to_owned()),
            marks: self.bar_width().map_or(Marks::Lines, Marks::Bars),
            from_zero: self.from_zero,
            curves: curves.collect(),
        }
    }

    /// One above another. They share a legend, so a name has one colour throughout.
    pub(super) fn plot(charts: &[Self], scenario: &Scenario, tick: u64) -> Plot {
        let mut named: Vec<&Line> = Vec::new();
        for line in charts.iter().flat_map(|chart| &chart.lines) {
            named.extend(Some(line).filter(|line| named.iter().all(|held| held.name != line.name)));
        }
        let colours = told_apart(named.iter().map(|line| line.colour), &named_colours());
        let colour = |line: &Line| named.iter().position(|held| held.name == line.name).map(|at| colours[at]);
        let panels = charts.iter().map(|chart| chart.panel(&mut chart.lines.iter().filter_map(colour))).collect();
        Plot {
            title: scenario.name().to_owned(),
            caption: caption(scenario, tick),
            legend_title: String::new(),
            columns: 1,
            panels,
        }
    }
}

impl Chart {
    /// How many rows are from `tick` or before.
    pub fn rows_by(&self, tick: u64) -> usize {
        match &self.places {
            Places::Ticks(ticks) | Places::Against(_, ticks) => ticks.partition_point(|&held| held <= tick),
            Places::Bins(_, spans) => spans.len(),
        }
    }

    /// As it stood at `tick`: as SVG if the name ends so, and otherwise as CSV.
    pub fn save(mut self, path: &Path, scenario: &Scenario, tick: u64) -> Result<(), Error> {
        let rows = self.rows_by(tick);
        self.lines.iter_mut().for_each(|line| line.values.truncate(rows));
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            let plot = Self::plot(&[self], scenario, tick);
            return crate::files::write_whole(path, plot.svg()?.as_bytes());
        }
        let cell = |value: Option<f64>| value.map(|value| value.to_string()).unwrap_or_default();
        let (keys, key): (Vec<String>, &dyn Fn(usize) -> Vec<String>) = match &self.places {
            Places::Ticks(ticks) => (vec!["tick".to_owned()], &|row| vec![ticks[row].to_string()]),
            Places::Against(line, ticks) => (vec!["tick".to_owned(), line.name.clone()], &|row| {
                vec![ticks[row].to_string(), cell(line.values[row])]
            }),
            Places::Bins(name, spans) => (vec![format!("{name}.from"), format!("{name}.to")], &|row| {
                spans[row].map(|end| end.to_string()).into()
            }),
        };
        let names = self.lines.iter().map(|line| &line.name);
        let mut sheet = Spreadsheet::create(path, Dialect::Plain, keys.iter().chain(names))?;
        for row in 0..rows {
            sheet.row(key(row).into_iter().chain(self.lines.iter().map(|line| cell(line.values[row]))))?;
        }
        sheet.finish()
    }
}

/// What it takes to draw the same again: the seed, the tick, and where each control stands.
fn caption(scenario: &Scenario, tick: u64) -> String {
    let mut lookup = PathLookup::of(scenario);
    let controls = scenario.spec.controls.iter().map(|control| {
        let value = match lookup.value(&control.path) {
            serde_json::Value::Null => "not set".to_owned(),
            value => value.as_f64().filter(|_| value.is_f64()).map_or(value.to_string(), |number| number.to_string()),
        };
        format!(" {} = {value}.", clipped(control.label.as_ref().unwrap_or(&control.path), 80))
    });
    format!("Seed {}, at tick {tick}.{}", scenario.seed(), controls.collect::<String>())
}

/// That of the species or the field that a measure's name begins with.
fn owners_colour(measure: &str, scenario: &Scenario) -> Option<[u8; 3]> {
    let owns = |name: &str| measure.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let species = scenario.species.iter().find(|species| owns(&species.name)).map(|species| species.colour);
    species.or_else(|| Some(scenario.fields.iter().find(|field| owns(&field.name))?.colour))
}
