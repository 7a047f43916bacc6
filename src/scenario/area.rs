//! Rectangles and points as they are written.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::limits::MAX_COORDINATE;
use crate::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Area {
    /// The left side, in units.
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    pub x: f64,
    /// The top, in units.
    #[schemars(range(min = -MAX_COORDINATE, max = MAX_COORDINATE))]
    pub y: f64,
    /// The width, in units.
    #[schemars(range(min = 0.001, max = MAX_COORDINATE))]
    pub width: f64,
    /// The height, in units.
    #[schemars(range(min = 0.001, max = MAX_COORDINATE))]
    pub height: f64,
}

impl From<Area> for Rect {
    fn from(area: Area) -> Self {
        Self::new(area.x, area.y, area.width, area.height)
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { x: rect.min.x, y: rect.min.y, width: rect.width().max(0.001), height: rect.height().max(0.001) }
    }
}

/// How a point is written.
#[derive(JsonSchema)]
#[schemars(description = "")]
#[expect(dead_code, reason = "only its schema is used")]
pub(crate) struct Pair(#[schemars(inner(range(min = -MAX_COORDINATE, max = MAX_COORDINATE)))] [f64; 2]);
