//! Changes from outside, applied between ticks: a program's or the window's edits, and the scenario's timed events.

mod apply;
mod brush;
mod displace;
mod ground;
mod kinds;
mod release;
mod settings;
mod timed;
mod trails;
mod walls;

pub(super) use apply::apply;
pub(crate) use brush::Paint;
pub(super) use brush::outline;
pub(super) use ground::{DirtyAreas, apply_ground_change};
pub use kinds::Edit;
pub(super) use kinds::EditKind;
pub(crate) use settings::can_be_set_live;
pub(super) use settings::set_from_script;
pub(super) use timed::run_timed_events;
