use std::path::PathBuf;
use std::sync::Arc;

use super::console::FaultGroup;
use crate::experiment::plot::Chart;
use crate::picture::ViewOptions;
use crate::tooling::{Evaluation, Origin, ScenarioChange};
use crate::viewer::platform::{KeptWork, Recording};
use crate::{Creature, Edit, Error, Id, Scenario};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// Ticks a second, or `None` to pause.
    Pace(Option<f64>),
    Seek(u64),
    /// Seeks this many ticks on, or back.
    Skip(i64),
    Select(Option<Id>),
    /// Seeks a tick, and then selects this organism.
    Visit(u64, Id),
    /// Adds the family tree of this species to frames.
    Ancestors(Option<usize>),
    View(ViewOptions),
    /// Adds a histogram of this gene or trait to frames.
    Bin(Option<String>),
    /// One undoable step, with its label.
    Change(String, Vec<Edit>),
    Undo,
    Redo,
    /// Restarts from the document, with this change applied.
    Restart(ScenarioChange),
    Open(Origin),
    Reload,
    /// A world that no file holds yet, and a name for one.
    Begin(Box<Scenario>, PathBuf),
    Recover {
        work: Arc<KeptWork>,
        is_in_a_file: bool,
    },
    /// Gives a script new text, which was made from the text `base`.
    Apply {
        name: String,
        text: Arc<str>,
        base: Arc<str>,
    },
    /// Gives a new script to this species, or else to the world.
    NewScript(Option<String>, Arc<str>),
    /// Runs a line of Luau as this animal, or else as the world, and changes nothing.
    Evaluate(Option<Id>, String),
    /// Makes a creature of this organism, or else of this species.
    Keep(Option<Id>, String),
    /// Reads a creature file, or a script as a creature.
    Receive(PathBuf),
    SaveCreature(Arc<str>, PathBuf),
    PauseAtFault(bool),
    Record(Recording),
    /// Asks for the document, to put in a link.
    #[cfg(any(test, target_family = "wasm"))]
    Share,
    Save(PathBuf),
    SaveScenario(PathBuf, Contents),
    /// Writes kept work, from its stored bytes, as a scenario.
    SaveKept(Arc<[u8]>, PathBuf),
    SaveChart(Box<Chart>, u64, PathBuf),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    /// The scenario that a restart begins from.
    Document,
    /// Every organism at its current position.
    Everyone,
}

impl Request {
    pub fn restart() -> Self {
        Self::Restart(ScenarioChange::Set(Vec::new()))
    }

    /// Whether it must wait for a seek to finish.
    pub fn is_for_one_tick(&self) -> bool {
        matches!(
            self,
            Self::Change(..)
                | Self::Save(_)
                | Self::SaveScenario(..)
                | Self::Apply { .. }
                | Self::NewScript(..)
                | Self::Evaluate(..)
                | Self::Keep(..)
                | Self::Record(_)
        )
    }
}

#[derive(Debug)]
pub(crate) enum Notice {
    Done(String),
    Refused(String),
    /// The next tick fails or the world's script has ended the run, so the world is paused. The frame says which.
    Halted,
    Saved {
        text: String,
        /// A sentence about anything that the file lacks.
        caveat: Option<String>,
        /// Its path, if it is a save.
        save: Option<PathBuf>,
    },
    /// What a link is to hold, and sentences about how that differs from what is on show.
    #[cfg(any(test, target_family = "wasm"))]
    Shared(Box<Scenario>, Vec<String>),
    /// Another world has taken the place of the last, or the same has started again.
    Begun,
    /// The scenario has changed on disk, but reloading it would lose edits.
    Outdated,
    /// The world has paused at the first occurrence of this fault.
    Faulted(FaultGroup),
    Script(String, Applied),
    OpenScript(String, usize),
    Evaluated(String, Evaluation),
    Kept(Creature),
    /// The creature is `None` for a script that is not an animal's, which can still be opened as a world.
    Received(PathBuf, Option<Creature>),
}

#[derive(Debug)]
pub(crate) enum Applied {
    /// The animals, and its file if it has one, now have this text.
    Taken(Arc<str>),
    Rejected(Error),
    /// Nothing was done, since its file has changed to this.
    Conflict(Arc<str>),
}
