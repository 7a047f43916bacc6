//! The plot of one run: a panel for each kind, since plants outnumber carnivores many times over.

use std::path::Path;

use super::{Across, Curve, Panel, Plot};
use crate::files::OutputFile;
use crate::organism::Species;
use crate::simulation::{Recorder, Retention};
use crate::{Error, Kind, Simulation};

const MOST_SAMPLES: usize = 1600;
/// The brightest that a line may be on white, from 0 to 255.
const BRIGHTEST: f64 = 140.0;

pub(crate) struct PopulationPlot {
    file: OutputFile,
    recorder: Recorder,
}

impl PopulationPlot {
    pub fn create(path: &Path, simulation: &Simulation) -> Result<Self, Error> {
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            return Err(crate::files::file_error(path, "a plot is SVG, so its name should end in .svg"));
        }
        let recorder = Recorder::new(simulation.populations(), 1, Retention::Thinned(MOST_SAMPLES));
        Ok(Self { file: OutputFile::create(path)?, recorder })
    }

    pub fn record(&mut self, simulation: &Simulation) {
        self.recorder.record(simulation.populations());
    }

    pub fn finish(mut self, simulation: &Simulation) -> Result<(), Error> {
        self.recorder.finish(simulation.populations());
        let scenario = simulation.scenario();
        let panels = Kind::ALL.map(|kind| self.panel(kind, &scenario.species));
        let plot = Plot {
            title: scenario.name().to_owned(),
            caption: format!("Seed {}.", scenario.seed()),
            legend_title: String::new(),
            columns: 1,
            across: Across::Numbers("tick".to_owned()),
            panels: panels.into_iter().filter(|panel| !panel.curves.is_empty()).collect(),
        };
        self.file.finish_with(plot.svg()?.as_bytes())
    }

    fn panel(&self, kind: Kind, all: &[Species]) -> Panel {
        let curves = all.iter().enumerate().filter(|(_, species)| species.kind == kind).map(|(index, species)| {
            let points =
                self.recorder.samples().iter().map(|sample| {
                    (sample.tick as f64, [sample.censuses[index].population() as f64].into_iter().collect())
                });
            Curve { label: species.name.clone(), colour: darkened(species.colour), points: points.collect() }
        });
        let title = format!("{}s", kind.name());
        Panel { title, measure: "population".to_owned(), from_zero: true, curves: curves.collect() }
    }
}

/// A species' own colour, dark enough to see on white.
fn darkened(colour: [u8; 3]) -> [u8; 3] {
    let [red, green, blue] = colour.map(f64::from);
    let factor = (BRIGHTEST / (0.3 * red + 0.59 * green + 0.11 * blue)).min(1.0);
    [red, green, blue].map(|part| (part * factor) as u8)
}
