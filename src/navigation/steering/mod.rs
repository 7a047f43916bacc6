//! One step among bodies: the corner rule applied to them, solid movement, and making way in a crowd.

mod gathering;
mod give_way;
mod heeded_regions;
mod nudge;
mod slide;
mod stance;
mod steer;
mod stride;
mod surroundings;
mod walker;

pub(super) use gathering::{arrived_over, is_beside_gathering};
pub(super) use give_way::{give_way, keep_right};
pub(super) use heeded_regions::{Heed, HeededRegions};
pub(crate) use nudge::Nudge;
pub(crate) use slide::Bump;
pub(crate) use stance::{Compass, Stance};
pub(super) use steer::{flee, has_open_line, steer, step_towards, turns_back};
pub(crate) use stride::{Aim, Status, Stride};
pub(crate) use surroundings::{Occupant, Surroundings};
pub(crate) use walker::Walker;
