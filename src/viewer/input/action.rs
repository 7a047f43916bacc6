//! What a panel, a dialog or a tool asks for when it reaches beyond its own state.

use std::path::PathBuf;

use super::commands::Command;
use crate::experiment::plot::Chart;
use crate::tooling::{ScenarioChange, Setting};
use crate::viewer::platform::KeptItem;
use crate::viewer::session::{Fault, Request};
use crate::{Edit, Id, Scenario};

/// Those asked for in one frame are carried out, in order, at the start of the next.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Command(Command),
    /// Pauses at this tick.
    Seek(u64),
    Select(Option<Id>),
    /// Selects its animal, and opens its line.
    ShowFault(Fault),
    /// Tells the user why something was not done.
    Refuse(String),
    /// Asks where to save it, under a name with this ending.
    SaveChart(Box<Chart>, &'static str),
    /// Asks where to write it.
    SaveKept(KeptItem),

    // These ask first if edits would be lost.
    /// One undoable step, and a few words for it.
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
    /// The kept work with this id.
    ThrowAway(String),
}

/// What the open world is left for.
#[derive(Clone, Debug)]
pub(crate) enum Destination {
    World(Request),
    Kept(KeptItem),
    Quit,
}

impl Action {
    pub fn change(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::Change(label.into(), edits)
    }

    pub fn restart_with(settings: Vec<Setting>) -> Self {
        Self::ChangeScenario(ScenarioChange::Set(settings))
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
