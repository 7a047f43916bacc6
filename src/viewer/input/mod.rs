//! Keys, the pointer and tools, and the [`UiAction`]s that they ask for.

mod action;
mod commands;
mod playback;
mod pointer;
mod release;
mod tools;
mod view;

pub(super) use action::{CreatureAction, Destination, UiAction};
pub(super) use commands::{Command, GROUPS, Tool};
pub(super) use playback::Playback;
pub(super) use pointer::{Gesture, Pointer};
pub(super) use release::PendingRelease;
pub(super) use tools::{Toolbox, actor_at, animal_at, thickened, wall_at};
pub(super) use view::{View, point, position};
