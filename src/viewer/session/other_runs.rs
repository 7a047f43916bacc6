//! The runs that restarts have ended, so that a restart can be undone like any change.

use super::run::{Run, Step};
use super::timeline::MEMORY_BOUND;

const MAX_KEPT: usize = 20;

/// Those that are not on show, each with its size in bytes. The nearest is last.
#[derive(Default)]
pub(super) struct OtherRuns {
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

impl OtherRuns {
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

    /// Puts the run before it in the place of `shown`, if there is one. Gives the step that lies between the two.
    pub fn undo(&mut self, shown: &mut Run) -> Option<Step> {
        let (step, (earlier, _)) = (shown.first_step().clone(), self.earlier.pop()?);
        put_away(std::mem::replace(shown, earlier), &mut self.undone);
        Some(step)
    }

    pub fn redo(&mut self, shown: &mut Run) -> Option<Step> {
        let (later, _) = self.undone.pop()?;
        put_away(std::mem::replace(shown, later), &mut self.earlier);
        Some(shown.first_step().clone())
    }

    pub fn forget_undone(&mut self) {
        self.undone.clear();
    }

    /// Call when a file has been written, which no longer holds any of them.
    pub fn mark_unsaved(&mut self) {
        self.earlier.iter_mut().chain(&mut self.undone).for_each(|(run, _)| run.saved = None);
    }
}
