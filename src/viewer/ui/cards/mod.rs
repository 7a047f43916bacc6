//! The cards that float over the world.

pub(crate) mod caption;
mod corners;
pub(crate) mod counts;
pub(crate) mod ending;
pub(crate) mod filming;
pub(crate) mod hint;
pub(crate) mod legend;
pub(crate) mod messages;
pub(crate) mod minimap;
pub(crate) mod offer;

pub(crate) use corners::Corners;
