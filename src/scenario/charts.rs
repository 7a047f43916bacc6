//! Checking what a scenario's `charts` and `scoreboard` name, apart from measures, which only scripts know.

use super::problem::{Problems, key_path};
use super::spec::Spec;
use crate::organism::{Inherited, Species, species_named};

pub(super) fn check(spec: &Spec, species: &[Species], problems: &mut Problems) {
    for (title, chart) in &spec.charts {
        match (chart.histogram(), chart.measures(), chart.against()) {
            (Some(name), [], None) => {
                if let Err(cause) = Inherited::named(species, name) {
                    problems.add(key_path!("charts", title, "histogram"), cause);
                }
            }
            (Some(_), ..) => problems.add(key_path!("charts", title), "a histogram has no measures beside it"),
            (None, [], _) => problems.add(key_path!("charts", title), "a chart needs measures, or a histogram"),
            (None, ..) => {}
        }
    }
    for (index, name) in spec.scoreboard.iter().enumerate() {
        if let Err(cause) = species_named(species, name) {
            problems.add(key_path!("scoreboard", index), cause);
        }
    }
}
