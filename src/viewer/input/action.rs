//! Requests from panels, dialogs and tools to the app.

use std::path::PathBuf;
use std::sync::Arc;

use super::commands::Command;
use crate::experiment::plot::Chart;
use crate::tooling::{LineId, ScenarioChange, Setting};
use crate::viewer::platform::KeptItem;
use crate::viewer::session::{FaultGroup, Request};
use crate::{Creature, Edit, Id, Point, Rect, Scenario};

/// They run in order at the start of the next frame.
#[derive(Clone, Debug)]
pub(crate) enum UiAction {
    Command(Command),
    /// Pauses at this tick.
    Seek(u64),
    Select(Option<Id>),
    /// Pauses at this tick, and follows this organism.
    Visit(u64, Id),
    /// Opens the tree of life at this line of this species, and rings its members.
    ShowLine(Option<(usize, LineId)>),
    /// Follows the next member of the line that is shown.
    FindMember,
    /// Shows what the fields hold at this place.
    SelectCell(Point),
    /// Goes back to just before it first happened, selects its animal, and opens its line.
    ShowFault(FaultGroup),
    /// Tells the user why something was not done.
    Refuse(String),
    /// With the default file extension.
    SaveChart(Box<Chart>, &'static str),
    SaveKept(KeptItem),
    Creature(CreatureAction),

    // These ask first if edits would be lost.
    /// One undoable step, with its label.
    Change(String, Vec<Edit>),
    /// A creature, or an animal's script, shows its card instead.
    Open(PathBuf),
    OpenAsWorld(PathBuf),
    /// A new world, and a name for its file.
    Begin(Box<Scenario>, PathBuf),
    OpenKept(KeptItem),
    /// Asks first if scripts name what is renamed or removed.
    ChangeScenario(ScenarioChange),

    // These never ask, so they can be a confirmation dialog's answer.
    Send(Request),
    Leave {
        to: Destination,
        keeps_edits: bool,
    },
    ThrowAway(String),
}

#[derive(Clone, Debug)]
pub(crate) enum CreatureAction {
    /// Opens its card.
    Show(Creature),
    /// Puts the first in the collection, replacing the second if there is one.
    Keep(Creature, Option<Creature>),
    /// By its id in the collection. `ThrowAway` asks for confirmation, and `Discard` deletes.
    ThrowAway(String),
    Discard(String),
    /// Lets the user choose where, and how many.
    BeginRelease(Creature),
    /// Releases the pending creature in this area, or anywhere.
    Release(Option<Rect>),
    Try(Creature),
    /// A creature file's text, and the creature's name.
    Save(Arc<str>, String),
    #[cfg(target_family = "wasm")]
    Link(Creature),
    /// Opens the league, with this one entered.
    Enter(Creature),
}

impl From<CreatureAction> for UiAction {
    fn from(action: CreatureAction) -> Self {
        Self::Creature(action)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Destination {
    World(Request),
    Kept(KeptItem),
    Quit,
}

impl UiAction {
    pub fn change(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::Change(label.into(), edits)
    }

    pub fn restart_with(settings: Vec<Setting>) -> Self {
        Self::ChangeScenario(ScenarioChange::Set(settings))
    }
}

impl From<Command> for UiAction {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
