//! `--plot`, and what `--chart` has it draw.

use std::path::Path;

use super::run_file::RunFile;
use crate::cli::console::{warn, warning};
use crate::cli::names::{measures_in, split_names};
use crate::experiment::MeasureNames;
use crate::experiment::plot::RunPlot;
use crate::tooling::{ChartSpec, Inherited};
use crate::words::{find_name, quoted};
use crate::{Error, Simulation};

/// With nothing `chosen`, it draws the scenario's own charts.
pub(super) fn create(path: &Path, chosen: &[String], simulation: &Simulation) -> Result<RunPlot, Error> {
    let scenario = simulation.scenario();
    let own = || scenario.spec.charts.iter().map(|(title, chart)| (title.clone(), chart.clone()));
    let names = MeasureNames::of(scenario, simulation.behaviours());
    let chart = |text: &String| {
        let titled = find_name(text, scenario.spec.charts.keys().map(String::as_str)).and_then(|at| own().nth(at));
        if let Some(own) = titled.filter(|(title, _)| title == text || !names.has(text)) {
            return Ok(own);
        }
        if Inherited::named(&scenario.species, text).is_ok() && !names.has(text) {
            let histogram = Some(text.clone());
            return Ok((text.clone(), ChartSpec::Other { measures: Vec::new(), against: None, histogram }));
        }
        let (lines, against) = text.split_once(" against ").map_or((&**text, None), |(lines, x)| (lines, Some(x)));
        let measures = measures_in(split_names(lines, |name| names.has(name)), &names)?;
        let against = measures_in(against, &names)?.pop();
        Ok((measures.join(", "), ChartSpec::Other { measures, against, histogram: None }))
    };
    let charts =
        if chosen.is_empty() { Ok(own().collect()) } else { chosen.iter().map(chart).collect::<Result<_, Error>>() };
    RunPlot::create(path, simulation, charts?)
}

impl RunFile for RunPlot {
    fn record(&mut self, simulation: &Simulation) -> Result<(), Error> {
        RunPlot::record(self, simulation);
        Ok(())
    }

    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<(), Error> {
        for name in RunPlot::finish(*self, simulation)? {
            warn(warning(format_args!("nothing took the measure {}", quoted(&name))));
        }
        Ok(())
    }
}
