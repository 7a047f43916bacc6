//! Paints the ground's types as an image with soft borders.

mod background;
mod blend;
mod live;
mod map;
mod shade;

pub(crate) use background::{Background, GroundCache};
pub(crate) use live::GroundPainter;
pub(crate) use map::GroundMap;
