use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How an animal finds its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Navigation {
    /// The corner rule, with the planner's next bend as its target where it would fail.
    #[default]
    Auto,
    /// The corner rule alone. It may get stuck.
    Corners,
    /// The planner's way through terrain; the rule steers round bodies.
    Shortest,
    /// No avoidance, for comparison.
    Straight,
}

impl Navigation {
    pub const ALL: [Self; 4] = [Self::Auto, Self::Corners, Self::Shortest, Self::Straight];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Corners => "corners",
            Self::Shortest => "shortest",
            Self::Straight => "straight",
        }
    }

    pub(super) fn plans(self) -> bool {
        matches!(self, Self::Auto | Self::Shortest)
    }
}
