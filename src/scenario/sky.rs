//! Days and years.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::limits::MAX_AGE;
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SkySpec {
    /// Ticks from one noon to the next. Without it, there is no night.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 2, max = MAX_AGE))]
    pub day: Option<u64>,
    /// Ticks from one midsummer to the next. Without it, there is no winter.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 2, max = MAX_AGE))]
    pub year: Option<u64>,
    /// The share of their midsummer growth that plants keep at midwinter.
    #[schemars(range(min = 0, max = 1))]
    pub winter_growth: f64,
}

impl Default for SkySpec {
    fn default() -> Self {
        Self { day: None, year: None, winter_growth: 0.25 }
    }
}

/// The sky at one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sky {
    /// From 1 at noon to 0 at midnight.
    pub daylight: f64,
    /// From 0 at midsummer up to 1.
    pub season: f64,
    /// The season's factor on plants' growth.
    pub growth: f64,
}

impl SkySpec {
    /// The sky after `tick` ticks.
    pub(super) fn at(self, tick: u64) -> Sky {
        let Self { day, year, winter_growth } = self;
        let phase = |period: Option<u64>| period.map_or(0.0, |period| (tick % period) as f64 / period as f64);
        let height = |phase: f64| {
            if phase == 0.0 { 1.0 } else { 0.5 + 0.5 * Point::from_angle(std::f64::consts::TAU * phase).x }
        };
        Sky {
            daylight: height(phase(day)),
            season: phase(year),
            growth: 1.0 - (1.0 - winter_growth) * (1.0 - height(phase(year))),
        }
    }
}
