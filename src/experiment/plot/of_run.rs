//! The plot of one run: the charts that were chosen, or else its populations.

use std::path::Path;

use super::chart::Chart;
use super::colours::{distinct_colours, named_colours};
use super::figure::{Curve, Marks, Panel, Plot, XAxis};
use crate::experiment::{Histogram, Recorder, Retention};
use crate::files::OutputFile;
use crate::tooling::{ChartSpec, Inherited, Species};
use crate::{Error, Kind, Simulation};

const MAX_SAMPLES: usize = 1600;

pub(crate) struct RunPlot {
    file: OutputFile,
    recorder: Recorder,
    charts: Vec<(String, ChartSpec)>,
}

impl RunPlot {
    pub fn create(path: &Path, simulation: &Simulation, charts: Vec<(String, ChartSpec)>) -> Result<Self, Error> {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            return Err(crate::files::file_error(path, "a plot is SVG, so its name should end in .svg"));
        }
        let begin = if charts.is_empty() { Recorder::without_measures } else { Recorder::new };
        let recorder = begin(simulation, 1, Retention::Thinned(MAX_SAMPLES));
        Ok(Self { file: OutputFile::create(path)?, recorder, charts })
    }

    pub fn record(&mut self, simulation: &Simulation) {
        self.recorder.record(simulation);
    }

    /// Returns the charted measures that were never recorded.
    pub fn finish(mut self, simulation: &Simulation) -> Result<Vec<String>, Error> {
        self.recorder.finish(simulation);
        let scenario = simulation.scenario();
        let charts: Vec<Chart> =
            self.charts.iter().filter_map(|(title, spec)| self.chart(title, spec, simulation)).collect();
        let mut plot = Chart::plot(&charts, scenario, simulation.tick());
        let faults: u64 = simulation.censuses().map(|(_, census)| census.faults()).sum();
        if faults > 0 {
            plot.caption += &format!(" Scripts had faults, {faults} in all, and each cost an animal its turn.");
        }
        if charts.is_empty() {
            let panels = Kind::ALL.map(|kind| self.populations(kind, &scenario.species));
            plot = Plot { panels: panels.into_iter().filter(|panel| !panel.curves.is_empty()).collect(), ..plot };
        }
        let wanted =
            self.charts.iter().flat_map(|(_, spec)| spec.measures().iter().map(String::as_str).chain(spec.against()));
        let is_taken = |name: &str| {
            scenario.spec.species.contains_key(name)
                || self.recorder.samples().iter().any(|sample| sample.measures.get(name).is_some())
        };
        let missing = wanted.filter(|name| !is_taken(name)).map(str::to_owned).collect();
        self.file.finish_with(plot.svg()?.as_bytes()).map(|()| missing)
    }

    fn chart(&self, title: &str, spec: &ChartSpec, simulation: &Simulation) -> Option<Chart> {
        let scenario = simulation.scenario();
        let Some(name) = spec.histogram() else {
            return Some(Chart::of_measures(title, spec.measures(), spec.against(), self.recorder.samples(), scenario));
        };
        let of = Inherited::named(&scenario.species, name).ok()?;
        let title = format!("{title}, at tick {}", simulation.tick());
        Some(Chart::of_histogram(&title, of, &Histogram::of(simulation, of), scenario))
    }

    /// Each kind has a panel, since plants outnumber carnivores many times over.
    fn populations(&self, kind: Kind, all: &[Species]) -> Panel {
        let colours = distinct_colours(all.iter().map(|species| Some(species.colour)), &named_colours());
        let curves = all.iter().enumerate().filter(|(_, species)| species.kind == kind).map(|(index, species)| {
            let points =
                self.recorder.samples().iter().map(|sample| {
                    (sample.tick as f64, [sample.censuses[index].population() as f64].into_iter().collect())
                });
            Curve { label: species.name.clone(), colour: colours[index], points: points.collect() }
        });
        Panel {
            title: format!("{}s", kind.name()),
            measure: "population".to_owned(),
            note: String::new(),
            across: XAxis::Numbers("tick".to_owned()),
            marks: Marks::Lines,
            from_zero: true,
            curves: curves.collect(),
        }
    }
}
