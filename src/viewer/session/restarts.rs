//! Runs ended by restarts, kept so that a restart can be undone.

use super::run::{Run, UndoStep};
use super::timeline::MEMORY_BOUND;

const MAX_KEPT: usize = 20;

/// Each with its size in bytes, nearest last.
#[derive(Default)]
pub(super) struct Restarts {
    earlier: Vec<(Run, usize)>,
    undone: Vec<(Run, usize)>,
}

fn put_away(mut run: Run, among: &mut Vec<(Run, usize)>) {
    let bytes = run.timeline.pack_away() + run.bytes();
    among.push((run, bytes));
    while among.len() > MAX_KEPT || (among.len() > 1 && among.iter().map(|it| it.1).sum::<usize>() > MEMORY_BOUND) {
        among.remove(0);
    }
}

impl Restarts {
    pub fn follow(&mut self, mut ended: Run) {
        ended.forget_undone();
        self.undone.clear();
        put_away(ended, &mut self.earlier);
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Swaps `shown` for the previous run, and returns the step between them.
    pub fn undo(&mut self, shown: &mut Run) -> Option<UndoStep> {
        let (step, (earlier, _)) = (shown.first_step().clone(), self.earlier.pop()?);
        put_away(std::mem::replace(shown, earlier), &mut self.undone);
        Some(step)
    }

    pub fn redo(&mut self, shown: &mut Run) -> Option<UndoStep> {
        let (later, _) = self.undone.pop()?;
        put_away(std::mem::replace(shown, later), &mut self.earlier);
        Some(shown.first_step().clone())
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Call after a save, which overwrites what any of them had saved.
    pub fn mark_unsaved(&mut self) {
        self.earlier.iter_mut().chain(&mut self.undone).for_each(|(run, _)| run.saved = None);
    }
}
