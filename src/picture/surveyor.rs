//! Makes the maps of a world's fields, and remembers between scenes what saves work or keeps a scale steady.

use std::sync::{Arc, Weak};

use super::field_map::{FieldMap, Grid};
use super::lens::Lens;
use crate::{Field, Simulation};

/// The share of a past peak that still sets the scale a tick later.
const PEAK_LAG: f64 = 0.999;
/// Less than this counts as nothing, however little there is elsewhere.
const MIN_TOP: f64 = 0.001;

/// One for each field.
#[derive(Default)]
pub(super) struct Surveyor(Vec<Survey>);

#[derive(Default)]
struct Survey {
    /// Tells whether the cells have changed, without making the engine copy them.
    source: Weak<Vec<f64>>,
    grids: Arc<[Grid]>,
    peak: f64,
    recent_peak: f64,
}

impl Surveyor {
    /// From the lowest layer up: what covers the ground, what lies on it, and what drifts over it.
    pub fn maps(&mut self, world: &Simulation, lens: &Lens, elapsed: i32) -> Vec<FieldMap> {
        self.0.resize_with(world.fields().len(), Survey::default);
        let maps = world.fields().iter().zip(&mut self.0).enumerate().map(|(index, (field, survey))| {
            let (rules, is_shown) =
                (&world.scenario().fields[index], lens.hidden.iter().all(|name| name != field.name()));
            if is_shown {
                survey.follow(field, world.field_version(index), elapsed);
            }
            let map = FieldMap {
                name: rules.name.clone(),
                colour: rules.colour,
                top: if rules.most.is_finite() { rules.most } else { rounded_up(survey.recent_peak) }.max(MIN_TOP),
                spreads: rules.diffuse > 0.0,
                is_cover: rules.start > 0.0 || rules.growth > 0.0,
                is_grazed: world.scenario().species.iter().any(|species| species.grazes.contains(&index)),
                grids: if is_shown { Arc::clone(&survey.grids) } else { Arc::default() },
            };
            ((!map.is_cover, map.spreads, rules.start == 0.0), map)
        });
        let mut maps: Vec<_> = maps.collect();
        maps.sort_by_key(|&(layer, _)| layer);
        maps.into_iter().map(|(_, map)| map).collect()
    }
}

impl Survey {
    fn follow(&mut self, field: &Field, version: Weak<Vec<f64>>, elapsed: i32) {
        if !self.source.ptr_eq(&version) {
            self.source = version;
            self.grids = Grid::pyramid(field.cell_size(), field.columns(), field.values()).into();
            self.peak = self.grids[0].peak();
        }
        self.recent_peak = self.peak.max(self.recent_peak * PEAK_LAG.powi(elapsed));
    }
}

/// To two figures, so that the legend is easy to read. An empty field has a scale of 1.
fn rounded_up(peak: f64) -> f64 {
    let unit = libm::pow(10.0, libm::log10(peak).floor() - 1.0);
    // The peak has been through an f32.
    if peak > 0.0 { (peak / unit - 1e-4).ceil() * unit } else { 1.0 }
}
