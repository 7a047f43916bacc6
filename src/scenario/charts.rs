//! Checking a scenario's `charts`. Measures are not checked, since scripts create them.

use super::problem::{Problems, key_path};
use super::spec::Spec;
use crate::organism::{Inherited, Species};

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
}
