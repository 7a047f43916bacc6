//! Requests from panels, dialogs and tools to the app.

use std::path::PathBuf;

use super::commands::Command;
use crate::experiment::plot::Chart;
use crate::tooling::{LineId, ScenarioChange, Setting};
use crate::viewer::platform::KeptItem;
use crate::viewer::session::{FaultGroup, Request};
use crate::{Edit, Id, Point, Scenario};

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
    /// Selects its animal, and opens its line.
    ShowFault(FaultGroup),
    /// Tells the user why something was not done.
    Refuse(String),
    /// With the default file extension.
    SaveChart(Box<Chart>, &'static str),
    SaveKept(KeptItem),

    // These ask first if edits would be lost.
    /// One undoable step, with its label.
    Change(String, Vec<Edit>),
    Open(PathBuf),
    /// A new world, and a name for its file.
    Begin(Box<Scenario>, PathBuf),
    OpenKept(KeptItem),
    /// Asks first if scripts name what is renamed or removed.
    ChangeScenario(ScenarioChange),

    // These ask nothing, so they can follow a yes.
    Send(Request),
    Leave {
        to: Destination,
        keeps_edits: bool,
    },
    ThrowAway(String),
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
