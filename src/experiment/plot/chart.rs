use std::path::Path;
use std::sync::Arc;

use super::colours::{distinct_colours, named_colours};
use super::figure::{Curve, Marks, Panel, Plot, XAxis};
use crate::experiment::{CsvWriter, Dialect, Histogram, cell};
use crate::tooling::{Inherited, PathLookup, Sample};
use crate::words::clipped;
use crate::{Error, Scenario};

#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub title: String,
    pub x_values: XValues,
    pub lines: Vec<Series>,
    pub from_zero: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum XValues {
    Ticks(Vec<u64>),
    /// Another series, and its ticks.
    Against(Series, Vec<u64>),
    /// A histogram's variable and bin edges.
    Bins(String, Vec<[f64; 2]>),
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub name: String,
    /// That of its species or field.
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
        let line = |name: &str| Series {
            name: name.to_owned(),
            colour: owners_colour(name, scenario),
            values: samples.iter().map(|sample| sample.value(name)).collect(),
        };
        let ticks = samples.iter().map(|sample| sample.tick).collect();
        Self {
            title: title.to_owned(),
            x_values: if let Some(name) = against {
                XValues::Against(line(name), ticks)
            } else {
                XValues::Ticks(ticks)
            },
            lines: measures.iter().map(|name| line(name)).collect(),
            from_zero: against.is_none(),
        }
    }

    pub fn of_histogram(title: &str, of: Inherited, histogram: &Histogram, scenario: &Scenario) -> Self {
        let (spans, values) = histogram.bins.iter().map(|&(from, to, count)| ([from, to], Some(count as f64))).unzip();
        let species = &scenario.species[of.species];
        Self {
            title: title.to_owned(),
            x_values: XValues::Bins(of.name(&scenario.species), spans),
            lines: vec![Series { name: species.name.clone(), colour: Some(species.colour), values }],
            from_zero: true,
        }
    }

    pub fn across(&self) -> &str {
        match &self.x_values {
            XValues::Ticks(_) => "tick",
            XValues::Against(Series { name, .. }, _) | XValues::Bins(name, _) => name,
        }
    }

    pub fn x_at(&self, row: usize) -> Option<f64> {
        match &self.x_values {
            XValues::Ticks(ticks) => Some(ticks[row] as f64),
            XValues::Against(line, _) => line.values[row],
            XValues::Bins(_, spans) => Some(spans[row][0].midpoint(spans[row][1])),
        }
    }

    /// `None` unless it is a histogram.
    pub fn bar_width(&self) -> Option<f64> {
        let XValues::Bins(_, spans) = &self.x_values else { return None };
        let gaps = spans.windows(2).map(|pair| pair[1][0] - pair[0][0]);
        Some(gaps.reduce(f64::min).unwrap_or(1.0))
    }

    fn panel(&self, colours: &mut impl Iterator<Item = [u8; 3]>) -> Panel {
        let curves = self.lines.iter().zip(colours).map(|(line, colour)| {
            let rows = line.values.iter().enumerate();
            let points = rows.filter_map(|(row, &value)| Some((self.x_at(row)?, value.into_iter().collect())));
            Curve { label: line.name.clone(), colour, points: points.collect() }
        });
        Panel {
            title: self.title.clone(),
            measure: String::new(),
            note: String::new(),
            across: XAxis::Numbers(self.across().to_owned()),
            marks: self.bar_width().map_or(Marks::Lines, Marks::Bars),
            from_zero: self.from_zero,
            curves: curves.collect(),
        }
    }

    /// Stacks the charts under one legend, so a name has one colour throughout.
    pub(super) fn plot(charts: &[Self], scenario: &Scenario, tick: u64) -> Plot {
        let mut named: Vec<&Series> = Vec::new();
        for line in charts.iter().flat_map(|chart| &chart.lines) {
            named.extend(Some(line).filter(|line| named.iter().all(|held| held.name != line.name)));
        }
        let colours = distinct_colours(named.iter().map(|line| line.colour), &named_colours());
        let colour = |line: &Series| named.iter().position(|held| held.name == line.name).map(|at| colours[at]);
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
    /// The number of rows up to `tick`.
    pub fn rows_by(&self, tick: u64) -> usize {
        match &self.x_values {
            XValues::Ticks(ticks) | XValues::Against(_, ticks) => ticks.partition_point(|&held| held <= tick),
            XValues::Bins(_, spans) => spans.len(),
        }
    }

    /// Writes the rows up to `tick`, as SVG or CSV by the path's extension.
    pub fn save(mut self, path: &Path, scenario: &Scenario, tick: u64) -> Result<(), Error> {
        let rows = self.rows_by(tick);
        self.lines.iter_mut().for_each(|line| line.values.truncate(rows));
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
            let plot = Self::plot(&[self], scenario, tick);
            return crate::files::write_whole(path, plot.svg()?.as_bytes());
        }

        let (keys, key): (Vec<String>, &dyn Fn(usize) -> Vec<String>) = match &self.x_values {
            XValues::Ticks(ticks) => (vec!["tick".to_owned()], &|row| vec![ticks[row].to_string()]),
            XValues::Against(line, ticks) => (vec!["tick".to_owned(), line.name.clone()], &|row| {
                vec![ticks[row].to_string(), cell(line.values[row])]
            }),
            XValues::Bins(name, spans) => (vec![format!("{name}.from"), format!("{name}.to")], &|row| {
                spans[row].map(|end| end.to_string()).into()
            }),
        };
        let names = self.lines.iter().map(|line| &line.name);
        let mut csv = CsvWriter::create(path, Dialect::Plain, keys.iter().chain(names))?;
        for row in 0..rows {
            csv.row(key(row).into_iter().chain(self.lines.iter().map(|line| cell(line.values[row]))))?;
        }
        csv.finish()
    }
}

/// The seed, tick and control values needed to reproduce the plot.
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

/// The colour of the species or field that a measure belongs to.
fn owners_colour(measure: &str, scenario: &Scenario) -> Option<[u8; 3]> {
    let owns = |name: &str| measure.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
    let species = scenario.species.iter().find(|species| owns(&species.name)).map(|species| species.colour);
    species.or_else(|| Some(scenario.fields.iter().find(|field| owns(&field.name))?.colour))
}
