//! Keys, the pointer and tools, and the [`Action`]s that they ask for.

mod action;
mod commands;
mod playback;
mod pointer;
mod tools;
mod view;

pub(super) use action::{Action, Destination};
pub(super) use commands::{Command, GROUPS, Tool};
pub(super) use playback::Playback;
pub(super) use pointer::{Gesture, Pointer};
pub(super) use tools::{Toolbox, animal_at, figure_at, thickened, wall_at};
pub(super) use view::{View, point, position};
