//! How night and the seasons look.

use std::f64::consts::TAU;

use super::draw_list::{DrawList, Rgb, UP, WHITE, mix, tint};
use super::ground::GroundMap;
use super::jitter::{jitter, tiles};
use super::sprites;
use crate::tooling::{NOISE, Sky};
use crate::{Point, Rect};

const NIGHT: Rgb = [8, 14, 56];
const DUSK: Rgb = [255, 130, 70];
/// The opacities of night over the land, and then over everything. Animals get only the second, so they stay visible.
pub(super) const NIGHT_OVER_LAND: f64 = 0.5;
pub(super) const NIGHT_OVER_ALL: f64 = 0.16;
const SNOW: Rgb = [214, 226, 238];
const AUTUMN: Rgb = [214, 150, 52];
const FROST: Rgb = [112, 150, 140];
const FLAKE_TICKS: f64 = 70.0;

/// Each is from 0 to 1.
#[derive(Clone, Copy, Default)]
pub(crate) struct SkyLook {
    night: f64,
    dusk: f64,
    autumn: f64,
    snow: f64,
}

fn eased(value: f64, [low, high]: [f64; 2]) -> f64 {
    let share = ((value - low) / (high - low)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

impl SkyLook {
    pub(super) fn of(Sky { daylight, season, .. }: Sky) -> Self {
        let night = eased(1.0 - daylight, [0.45, 0.85]);
        let snow = eased(-libm::cos(TAU * season), [0.35, 0.85]);
        Self {
            night,
            dusk: eased(1.0 - daylight, [0.3, 0.55]) * (1.0 - night),
            autumn: eased(season, [0.12, 0.28]) * (1.0 - eased(season, [0.35, 0.5])),
            snow,
        }
    }

    /// Fades days and years that pass in so few seconds that they would flicker.
    pub fn calm(&mut self, day_seconds: f64, year_seconds: f64) {
        let [day, year] = [day_seconds, year_seconds].map(|seconds| eased(seconds, [2.0, 6.0]));
        *self =
            Self { night: day * self.night, dusk: day * self.dusk, autumn: year * self.autumn, snow: year * self.snow };
    }

    pub(super) fn foliage(self, colour: Rgb) -> Rgb {
        mix(mix(colour, AUTUMN, 0.45 * self.autumn), FROST, 0.55 * self.snow)
    }

    pub(super) fn snow(self) -> f64 {
        self.snow
    }

    /// What night does to something that is drawn after the land has been darkened.
    pub(super) fn darkened(self, colour: Rgb) -> Rgb {
        mix(colour, NIGHT, NIGHT_OVER_LAND * self.night)
    }

    pub(super) fn darken(self, list: &mut DrawList, world: Rect, strength: f64) {
        for (colour, share) in [(DUSK, 0.22 * self.dusk), (NIGHT, self.night)].into_iter().filter(|it| it.1 > 0.0) {
            list.fill(world, tint(colour, strength * share));
        }
    }

    /// Frost over everything, and drifts on dry land that spread as winter deepens. `body` is a usual radius.
    pub(super) fn cover_ground(self, list: &mut DrawList, world: Rect, ground: Option<&GroundMap>, body: f64) {
        if self.autumn > 0.0 {
            list.fill(world, tint(AUTUMN, 0.1 * self.autumn));
        }
        if self.snow == 0.0 {
            return;
        }
        list.fill(world, tint(SNOW, 0.3 * self.snow));
        // From far off, drifts are coarser, so that there are never too many.
        let side = 4.0 * body * (list.units(14.0) / (4.0 * body)).max(1.0).log2().ceil().exp2();
        for (tile, seed) in tiles(list.view.padded(2.0 * side).clipped_to(world), side) {
            let at = tile.centre() + Point::new(jitter(seed, 20) - 0.5, jitter(seed, 21) - 0.5) * side;
            let depth = eased(self.snow + 0.5 * f64::from(NOISE.at(at / (22.0 * body))), [0.2, 1.1])
                * eased(self.snow, [0.0, 0.3]);
            if depth > 0.0 && ground.is_none_or(|map| !map.type_at(world.clamp(at)).cover.is_wet()) {
                list.patch(sprites::GLOW, Rect::around(at, 1.5 * side), world, tint(SNOW, 0.19 * depth));
            }
        }
    }

    pub(super) fn snowfall(self, list: &mut DrawList, world: Rect, body: f64, time: f64) {
        if self.snow == 0.0 || list.pixels(body) < 2.0 {
            return;
        }
        for (tile, seed) in tiles(list.view.padded(8.0 * body).clipped_to(world), 12.0 * body) {
            let age = (time / FLAKE_TICKS + jitter(seed, 22)).rem_euclid(1.0);
            let at = tile.min
                + Point::new(jitter(seed, 23), jitter(seed, 24)) * tile.width()
                + Point::new(2.0, 6.0) * (body * (age - 0.5));
            if world.covers(at) {
                list.sprite(
                    sprites::GLOW,
                    at,
                    UP,
                    (0.25 * body).max(list.units(1.6)),
                    tint(WHITE, self.snow * 4.0 * age * (1.0 - age)),
                );
            }
        }
    }
}
