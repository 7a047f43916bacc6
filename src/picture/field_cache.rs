//! Caches fields' mip levels and colour scales between scenes.

use std::sync::{Arc, Weak};

use super::field_map::{FieldMap, MipLevel};
use super::view_options::ViewOptions;
use crate::{Field, Simulation};

/// The decay per tick of the peak that sets the scale.
const PEAK_LAG: f64 = 0.999;
/// The smallest top of a scale.
const MIN_TOP: f64 = 0.001;

#[derive(Default)]
pub(super) struct FieldCache(Vec<CachedField>);

#[derive(Default)]
struct CachedField {
    /// Detects changes without making the engine copy the cells.
    source: Weak<Vec<f64>>,
    levels: Arc<[MipLevel]>,
    peak: f64,
    recent_peak: f64,
}

impl FieldCache {
    /// Bottom layer first: ground cover, then static fields, then diffusing ones.
    pub fn maps(&mut self, world: &Simulation, options: &ViewOptions, elapsed: i32) -> Vec<FieldMap> {
        self.0.resize_with(world.fields().len(), CachedField::default);
        let maps = world.fields().iter().zip(&mut self.0).enumerate().map(|(index, (field, cached))| {
            let (rules, is_shown) =
                (&world.scenario().fields[index], options.hidden.iter().all(|name| name != field.name()));
            if is_shown {
                cached.update(field, world.field_version(index), elapsed);
            }
            let map = FieldMap {
                name: rules.name.clone(),
                colour: rules.colour,
                top: if rules.most.is_finite() { rules.most } else { rounded_up(cached.recent_peak) }.max(MIN_TOP),
                spreads: rules.diffuse > 0.0,
                is_cover: rules.start > 0.0 || rules.growth > 0.0,
                is_grazed: world.scenario().species.iter().any(|species| species.grazes.contains(&index)),
                levels: if is_shown { Arc::clone(&cached.levels) } else { Arc::default() },
            };
            ((!map.is_cover, map.spreads, rules.start == 0.0), map)
        });
        let mut maps: Vec<_> = maps.collect();
        maps.sort_by_key(|&(layer, _)| layer);
        maps.into_iter().map(|(_, map)| map).collect()
    }
}

impl CachedField {
    fn update(&mut self, field: &Field, version: Weak<Vec<f64>>, elapsed: i32) {
        if !self.source.ptr_eq(&version) {
            self.source = version;
            self.levels = MipLevel::pyramid(field.cell_size(), field.columns(), field.values()).into();
            self.peak = self.levels[0].peak();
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
