//! The cards that float over the world.

mod corners;
pub(crate) mod counts;
pub(crate) mod ending;
pub(crate) mod hint;
pub(crate) mod legend;
pub(crate) mod messages;
pub(crate) mod minimap;
pub(crate) mod rule_caption;

pub(crate) use corners::Corners;
