//! Changes from outside, applied between ticks: a program's or the window's edits, and the scenario's timed events.

mod apply;
#[cfg(feature = "viewer")]
mod brush;
mod displace;
mod ground;
mod kinds;
mod settings;
mod timed;
mod trails;
mod walls;

pub(super) use apply::apply;
#[cfg(feature = "viewer")]
pub(crate) use brush::Paint;
#[cfg(feature = "viewer")]
pub(super) use brush::outline;
pub(super) use ground::{Repainted, follow_ground};
pub use kinds::Edit;
#[cfg(feature = "viewer")]
pub(super) use kinds::EditKind;
#[cfg(feature = "viewer")]
pub(crate) use settings::can_be_set_live;
pub(super) use settings::set_in_turn;
pub(super) use timed::run_timed_events;
