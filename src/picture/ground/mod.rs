//! Ground of many types. It is painted as an image, with soft borders, and then dressed with small drawings.

mod blend;
mod live;
mod map;
mod shade;
mod sheet;

pub(crate) use live::LivePainter;
pub(crate) use map::GroundMap;
pub(crate) use sheet::{Sheet, Stills};
