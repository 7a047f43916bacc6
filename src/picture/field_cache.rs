//! Caches fields' mip levels and colour scales between scenes.

use std::sync::{Arc, Weak};

use super::field_map::{FieldMap, MipLevel};
use super::relief::Relief;
use super::view_options::ViewOptions;
use crate::Simulation;
use crate::sort::sort_by_key;
use crate::tooling::{FieldRules, Ground};

/// The decay per tick of the peak that sets the scale.
const PEAK_LAG: f64 = 0.999;
/// The minimum difference between the two ends of a scale.
const MIN_SPAN: f64 = 0.001;

/// A relief's longer side in texels: while it stays as it is, and while it changes from tick to tick.
const STILL_RELIEF: f64 = 2048.0;
const MOVING_RELIEF: f64 = 512.0;

#[derive(Default)]
pub(super) struct FieldCache {
    fields: Vec<CachedField>,
    relief: Option<CachedRelief>,
}

struct CachedRelief {
    /// What it was painted from.
    levels: Arc<[MipLevel]>,
    ground: Weak<Ground>,
    texels: f64,
    relief: Relief,
}

#[derive(Default)]
struct CachedField {
    /// Detects changes without making the engine copy the cells.
    source: Weak<Vec<f64>>,
    levels: Arc<[MipLevel]>,
    is_relief: bool,
    range: [f64; 2],
    /// The furthest that values have lately been below 0 and above it.
    recent: [f64; 2],
}

impl FieldCache {
    /// Bottom layer first: reliefs, then ground cover, then static fields, then diffusing ones.
    pub fn maps(&mut self, world: &Simulation, options: &ViewOptions, elapsed: i32) -> Vec<FieldMap> {
        self.fields.resize_with(world.fields().len(), CachedField::default);
        let maps = world.fields().iter().zip(&mut self.fields).enumerate().map(|(index, (field, cached))| {
            let (rules, is_shown) =
                (&world.scenario().fields[index], options.hidden.iter().all(|name| name != field.name()));
            if is_shown {
                cached.update(world, index, elapsed);
            }
            let [bottom, top] = cached.scale(rules);
            let map = FieldMap {
                name: rules.name.clone(),
                colour: rules.colour,
                bottom,
                top,
                is_relief: rules.is_relief,
                is_tiled: rules.is_tiled,
                spreads: rules.diffuse > 0.0,
                is_cover: !rules.is_relief && (rules.start > 0.0 || rules.growth > 0.0),
                is_grazed: world.scenario().species.iter().any(|species| species.grazes.contains(&index)),
                levels: if is_shown { Arc::clone(&cached.levels) } else { Arc::default() },
            };
            ((!map.is_relief, !map.is_cover, map.spreads, rules.start == 0.0), map)
        });
        let mut maps: Vec<_> = maps.collect();
        sort_by_key(&mut maps, |&(layer, _)| layer);
        maps.into_iter().map(|(_, map)| map).collect()
    }

    /// The image of the first relief that is shown among `maps`.
    pub fn relief(&mut self, world: &Simulation, maps: &[FieldMap], elapsed: i32) -> Option<Relief> {
        let (held, ground) = (self.relief.take(), world.shared_ground());
        let map = maps.iter().find(|map| map.is_relief && map.is_shown())?;
        let version = ground.map(Arc::downgrade).unwrap_or_default();
        let is_same = |held: &CachedRelief| Arc::ptr_eq(&held.levels, &map.levels) && held.ground.ptr_eq(&version);
        let texels =
            if elapsed > 0 && held.as_ref().is_some_and(|held| !is_same(held)) { MOVING_RELIEF } else { STILL_RELIEF };
        let relief =
            held.filter(|held| is_same(held) && held.texels == texels).map(|held| held.relief).unwrap_or_else(|| {
                Relief::paint(
                    &map.levels,
                    [map.bottom, map.top],
                    world.terrain().bounds().max,
                    ground.map(|it| &**it),
                    texels,
                )
            });
        self.relief =
            Some(CachedRelief { levels: Arc::clone(&map.levels), ground: version, texels, relief: relief.clone() });
        Some(relief)
    }
}

impl CachedField {
    fn update(&mut self, world: &Simulation, index: usize, elapsed: i32) {
        let (field, version, is_relief) =
            (&world.fields()[index], world.field_version(index), world.scenario().fields[index].is_relief);
        if !self.source.ptr_eq(&version) || is_relief != self.is_relief {
            let with_gaps = is_relief.then(|| world.field_with_gaps(index));
            self.levels =
                MipLevel::pyramid(field.cell_size(), field.columns(), with_gaps.as_deref().unwrap_or(field.values()))
                    .into();
            (self.source, self.is_relief, self.range) = (version, is_relief, self.levels[0].range());
        }
        let [below, above] = self.recent.map(|recent| recent * PEAK_LAG.powi(elapsed));
        self.recent = [below.max(-self.range[0]), above.max(self.range[1])];
    }

    /// The values at the two ends of its colour scale.
    fn scale(&self, rules: &FieldRules) -> [f64; 2] {
        let [bottom, top] = match self.recent {
            _ if rules.is_relief => return self.range,
            _ if rules.max.is_finite() => [rules.min, rules.max],
            [0.0, above] => [rules.min.max(0.0), rounded_up(above)],
            [below, above] => [rules.min.max(-rounded_up(below)), rounded_up(above)],
        };
        [bottom, top.max(bottom + MIN_SPAN)]
    }
}

/// To two figures, so that the legend is easy to read. An empty field has a scale of 1.
fn rounded_up(peak: f64) -> f64 {
    let unit = libm::pow(10.0, libm::log10(peak).floor() - 1.0);
    // The peak has been through an f32.
    if peak > 0.0 { (peak / unit - 1e-4).ceil() * unit } else { 1.0 }
}
