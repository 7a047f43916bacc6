use crate::geometry::Point;
use crate::navigation::Stance;

/// Where an animal will stand after this tick. A tick keeps a list of these, by slot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub to: Point,
    pub stance: Stance,
}
