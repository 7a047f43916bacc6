//! Checking a scenario's `charts` and `colour_by`. Scripts create measures and shown values, so any name may be right.

use super::problem::{Problems, key_path};
use super::spec::Spec;
use crate::organism::{Inherited, Species, Traits};
use crate::words::{closest, quoted, same_key};

pub(super) fn check(spec: &Spec, species: &[Species], problems: &mut Problems) {
    let genes = species.iter().flat_map(|species| &species.genes).map(|gene| gene.name.as_str());
    if let Some(name) = spec.colour_by.as_deref().map(str::trim)
        && let Some(meant) = closest(name, genes.chain(["line", "founder"]).chain(Traits::NAMES))
        && !same_key(name, meant)
    {
        let (name, meant) = (quoted(name), quoted(meant));
        problems.warnings.push(format!("colour_by: {name} needs a script that shows it; did you mean {meant}?"));
    }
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
