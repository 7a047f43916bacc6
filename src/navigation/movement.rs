//! What a walker asks to do. Saves hold it as part of a kept intent, so no name here may change.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Square};

/// `Target` is the caller's own name for another body.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Move<Target> {
    #[default]
    Stand,
    To(Point),
    After(Target),
    /// In a direction, which must be a unit vector by the time it is steered by.
    Steer(Point),
    Flee(Point),
    /// To the trail node with this name, by the cheapest links.
    Trails(Arc<str>),
}

/// The body that a walker moves after. It has arrived once the gap is within `reach`.
#[derive(Clone, Copy)]
pub(crate) struct Quarry {
    pub square: Square,
    pub reach: f64,
    pub is_moving: bool,
}
