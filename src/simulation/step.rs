use crate::geometry::Point;
use crate::navigation::Stance;
use crate::organism::Gait;

/// How an animal means to move this tick. A tick keeps a list of these, by slot.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
pub(super) struct Step {
    pub to: Point,
    /// Where it is walking straight to.
    pub waypoint: Point,
    pub stance: Stance,
    pub signal: u8,
    pub gait: Gait,
}
