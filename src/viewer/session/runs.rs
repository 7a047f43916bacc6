//! A world's runs. A restart begins another, and can be undone like any change.

use super::chronicle::Chronicle;
use super::timeline::{MEMORY_BOUND, Timeline};
use crate::Simulation;

const MOST_KEPT: usize = 20;

pub(super) struct Run {
    pub timeline: Timeline,
    pub chronicle: Chronicle,
    /// The serial of the last change that a file holds, or 0. `None` if it began with something that none does.
    pub saved: Option<u64>,
}

impl Run {
    pub fn new(world: Simulation, is_in_a_file: bool) -> Self {
        Self { chronicle: Chronicle::new(&world), timeline: Timeline::new(world), saved: is_in_a_file.then_some(0) }
    }

    /// The serial of the user's last change up to `tick`, or 0.
    pub fn last_serial(&self, tick: u64) -> u64 {
        let changes = self.timeline.changes().iter().rev();
        changes.filter(|change| change.tick <= tick).find_map(|change| change.serial).unwrap_or(0)
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != Some(self.last_serial(u64::MAX))
    }
}

/// Those that are not on show, each with its size in bytes. The nearest is last.
#[derive(Default)]
pub(super) struct OtherRuns {
    earlier: Vec<(Run, usize)>,
    undone: Vec<(Run, usize)>,
}

fn put_away(mut run: Run, among: &mut Vec<(Run, usize)>) {
    let bytes = run.timeline.pack_away();
    among.push((run, bytes));
    while among.len() > MOST_KEPT || (among.len() > 1 && among.iter().map(|it| it.1).sum::<usize>() > MEMORY_BOUND) {
        among.remove(0);
    }
}

impl OtherRuns {
    pub fn follow(&mut self, ended: Run) {
        self.undone.clear();
        put_away(ended, &mut self.earlier);
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Says whether there was another to put in the place of `shown`.
    pub fn undo(&mut self, shown: &mut Run) -> bool {
        self.earlier.pop().map(|(run, _)| put_away(std::mem::replace(shown, run), &mut self.undone)).is_some()
    }

    pub fn redo(&mut self, shown: &mut Run) -> bool {
        self.undone.pop().map(|(run, _)| put_away(std::mem::replace(shown, run), &mut self.earlier)).is_some()
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Call when a file has been written, which no longer holds any of them.
    pub fn mark_unsaved(&mut self) {
        self.earlier.iter_mut().chain(&mut self.undone).for_each(|(run, _)| run.saved = None);
    }
}
