//! The land generator's settings, as a scenario writes them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LandSpec {
    /// The seed of the land, which changes nothing else. The default is the scenario's seed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// About how far it is from one hill or wood to the next, in units. Rivers and shores widen with it.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub scale: f64,
    /// The share of the world that is sea, round an island.
    #[schemars(range(min = 0, max = 1))]
    pub sea: f64,
    /// The share of the land that is lakes. They fill the lowest places.
    #[schemars(range(min = 0, max = 1))]
    pub lakes: f64,
    /// The number of rivers that cross the land.
    #[schemars(range(max = 100))]
    pub rivers: u32,
    /// The number of fords on each river.
    #[schemars(range(max = 100))]
    pub fords: u32,
    /// The share of the land that is forest.
    #[schemars(range(min = 0, max = 1))]
    pub woods: f64,
    /// The share of the land that is rock with boulders. It covers the highest places.
    #[schemars(range(min = 0, max = 1))]
    pub rock: f64,
    /// The share of the land that is snow, above the rock.
    #[schemars(range(min = 0, max = 1))]
    pub snow: f64,
}

impl Default for LandSpec {
    fn default() -> Self {
        Self {
            seed: None,
            scale: 400.0,
            sea: 0.0,
            lakes: 0.06,
            rivers: 1,
            fords: 2,
            woods: 0.18,
            rock: 0.04,
            snow: 0.0,
        }
    }
}
