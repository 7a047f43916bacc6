//! What a panel, a dialog or a tool asks for when it reaches beyond its own state.

use std::path::PathBuf;

use super::commands::Command;
use crate::experiment::plot::Chart;
use crate::organism::Id;
use crate::scenario::Setting;
use crate::simulation::Edit;
use crate::viewer::session::Request;

/// Those asked for in one frame are carried out, in order, at the start of the next.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    Command(Command),
    /// Pauses at this tick.
    Seek(u64),
    Select(Option<Id>),
    /// Tells the user why something was not done.
    Refuse(String),
    /// Asks where to save it, under a name with this ending.
    SaveChart(Box<Chart>, &'static str),

    // These ask first if edits would be lost.
    /// One undoable step, and a few words for it.
    Change(String, Vec<Edit>),
    Restart(Vec<Setting>),
    Open(PathBuf),

    // These ask nothing, so they can follow a yes.
    Send(Request),
    Close,
}

impl Action {
    pub fn change(label: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self::Change(label.into(), edits)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
