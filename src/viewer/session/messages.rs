//! What the window asks of the session, and what it is told.

use std::path::PathBuf;

use crate::experiment::plot::Chart;
use crate::organism::Id;
use crate::picture::Lens;
use crate::scenario::Setting;
use crate::simulation::{Edit, Origin};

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
    /// Starts the scenario again, with the settings made so far and these.
    Restart(Vec<Setting>),
    Open(Origin),
    Save(PathBuf),
    SaveScenario(PathBuf),
    /// As it stood at this tick.
    SaveChart(Box<Chart>, u64, PathBuf),
}

impl Request {
    /// Whether it changes or stores the world at one tick, which must then be the one that was
    /// sought and not one on the way there.
    pub fn is_for_one_tick(&self) -> bool {
        matches!(self, Self::Change(..) | Self::Save(_) | Self::SaveScenario(_))
    }
}

/// Something to tell the user once.
#[derive(Debug)]
pub(crate) enum Notice {
    Done(String),
    Refused(String),
    /// The next tick fails or the world's script has ended the run, so the world is paused. The frame says which.
    Halted,
    /// The world was saved here.
    Saved(PathBuf),
    /// Another world has taken the place of the last, or the same has started again.
    Begun,
    /// The scenario has changed on disk, but reloading it would lose edits.
    Outdated,
}
