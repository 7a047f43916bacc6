//! What the window asks of the session, and what it is told.

use std::path::PathBuf;
use std::sync::Arc;

use super::console::Fault;
use crate::experiment::plot::Chart;
use crate::picture::Lens;
use crate::tooling::{Origin, ScenarioChange};
use crate::viewer::platform::{KeptWork, Shoot};
use crate::{Edit, Error, Id, Scenario};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    /// Ticks a second, or `None` to pause.
    Pace(Option<f64>),
    Seek(u64),
    /// Seeks this many ticks on, or back.
    Skip(i64),
    Select(Option<Id>),
    See(Lens),
    /// Frames are to have a histogram of this gene or trait.
    Bin(Option<String>),
    /// One undoable step, and a few words for it.
    Change(String, Vec<Edit>),
    Undo,
    Redo,
    /// Starts again with all that has been built, and with this change too.
    Restart(ScenarioChange),
    Open(Origin),
    /// Reads the world's file again.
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
    /// Gives this species a new script with this text.
    NewScript(String, Arc<str>),
    PauseAtFault(bool),
    Film(Shoot),
    /// What a restart begins from, for a link.
    #[cfg(any(test, target_family = "wasm"))]
    Share,
    Save(PathBuf),
    SaveScenario(PathBuf, Contents),
    /// Writes kept work, from its stored bytes, as a scenario.
    SaveKept(Arc<[u8]>, PathBuf),
    /// As it stood at this tick.
    SaveChart(Box<Chart>, u64, PathBuf),
}

/// What a scenario that is saved starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contents {
    /// What a restart does.
    Document,
    /// Everyone where they stand.
    Everyone,
}

impl Request {
    pub fn restart() -> Self {
        Self::Restart(ScenarioChange::Set(Vec::new()))
    }

    /// Whether it changes or stores the world at one tick, which must then be the one that was
    /// sought and not one on the way there.
    pub fn is_for_one_tick(&self) -> bool {
        matches!(
            self,
            Self::Change(..)
                | Self::Save(_)
                | Self::SaveScenario(..)
                | Self::Apply { .. }
                | Self::NewScript(..)
                | Self::Film(_)
        )
    }
}

/// Something to tell the user once.
#[derive(Debug)]
pub(crate) enum Notice {
    Done(String),
    Refused(String),
    /// The next tick fails or the world's script has ended the run, so the world is paused. The frame says which.
    Halted,
    /// The world has been written.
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
    /// The first of its kind, at which the world has paused.
    Faulted(Fault),
    /// What came of applying the script of this name.
    Script(String, Applied),
    /// The editor is to show the script of this name, at this line.
    OpenScript(String, usize),
}

#[derive(Debug)]
pub(crate) enum Applied {
    /// The animals, and its file if it has one, now have this text.
    Taken(Arc<str>),
    Mistake(Error),
    /// Nothing was done, since its file has changed to this.
    Conflict(Arc<str>),
}
