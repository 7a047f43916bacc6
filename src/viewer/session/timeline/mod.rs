//! A world with its past: copies taken along the way, and the edits made between them.
//!
//! A history follows from its start and its edits, so any tick is reached by replaying from the
//! copy before it. When copies outgrow their memory they are thinned, which costs only time.

use std::sync::Arc;
use std::time::Duration;

use crate::scenario::Files;
use crate::simulation::{Deed, Edit, blueprint};
use crate::viewer::platform::Instant;
use crate::{Error, Scenario, Simulation};

/// The most bytes that copies may hold, beyond the copy of the start.
pub(crate) const MEMORY_BOUND: usize = 256 << 20;
const MOST_COPIES: usize = 200;
const LEAST_TICKS_APART: u64 = 30;
/// Copying may take one part in this many of the time.
const COPYING_SHARE: u32 = 20;

/// One undoable step: edits made together, just after `tick`.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub tick: u64,
    pub label: String,
    /// Counts the user's changes from 1. A script reloaded from disk has none, and cannot be undone.
    pub serial: Option<u64>,
    deeds: Arc<[Deed]>,
}

/// The world after a tick and before that tick's changes.
struct Copy {
    world: Simulation,
    bytes: usize,
}

pub(super) struct Timeline {
    world: Simulation,
    /// Both in order of tick. Every change up to the world's tick has been applied to it.
    copies: Vec<Copy>,
    changes: Vec<Change>,
    undone: Vec<Change>,
    serials: u64,
    end: u64,
    memory_bound: usize,
    next_copy: Instant,
}

impl Change {
    fn is_drawn(&self) -> bool {
        self.deeds.iter().any(|deed| !deed.edit.changes_scenario())
    }
}

impl Timeline {
    pub fn new(world: Simulation) -> Self {
        let copies = vec![Copy { world: world.clone(), bytes: 0 }];
        let end = world.tick();
        Self {
            world,
            copies,
            changes: Vec::new(),
            undone: Vec::new(),
            serials: 0,
            end,
            memory_bound: MEMORY_BOUND,
            next_copy: Instant::now(),
        }
    }

    pub fn world(&self) -> &Simulation {
        &self.world
    }

    /// The first tick and the furthest reached.
    pub fn span(&self) -> [u64; 2] {
        [self.copies[0].world.tick(), self.end]
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The scenario with every setting and script so far, even those made after the world's tick.
    pub fn latest_scenario(&self) -> Scenario {
        let mut world = self.world.clone();
        let later = self.changes[self.changes_up_to(world.tick())..].iter().filter(|change| !change.is_drawn());
        later.for_each(|change| apply(&mut world, change));
        world.scenario().clone()
    }

    /// The files with each script's newest text, even if that came after the world's tick.
    pub fn latest_files(&self) -> Files {
        let mut files = self.world.scenario().files.clone();
        let later = self.changes[self.changes_up_to(self.world.tick())..].iter().flat_map(|change| change.deeds.iter());
        files.texts.extend(later.rev().find_map(|deed| deed.edit.texts()).cloned().unwrap_or_default());
        files
    }

    /// What a restart begins from: the scenario with all the user's changes, and with these `files`.
    pub fn blueprint(&self, files: Files) -> Result<Scenario, Error> {
        blueprint(&self.copies[0].world, files, self.changes.iter().flat_map(|change| change.deeds.iter()))
    }

    /// Keeps only what cannot be replayed, and gives about how many bytes that is.
    pub fn pack_away(&mut self) -> usize {
        self.copies.truncate(1);
        self.world.bytes() + self.copies[0].world.bytes()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.copies.iter().map(|copy| copy.bytes).sum()
    }

    /// Runs one tick, with any changes that were made after it before. If it fails, the world is brought back
    /// to where it stood, so that it can be saved, or its script mended. A world that its script has stopped stays as it is.
    pub fn step(&mut self) -> Result<(), Error> {
        let (mut wanted, mut outcome) = (self.world.tick() + 1, Ok(()));
        while self.world.tick() < wanted && !self.world.has_stopped() {
            let before = self.world.tick();
            if let Err(failure) = self.world.try_step() {
                (wanted, outcome) = (before, Err(failure));
                self.restore(wanted);
                continue;
            }
            self.end = self.end.max(self.world.tick());
            self.copy_if_due();
            self.replay_changes();
        }
        outcome
    }

    /// Jumps as near to `tick` as a copy allows, without passing it. Stepping does the rest.
    pub fn approach(&mut self, tick: u64) {
        let copy = self.copies[self.copies_up_to(tick).max(1) - 1].world.tick();
        if !(copy..=tick).contains(&self.world.tick()) {
            self.restore(tick);
        }
    }

    /// Applies `edits` now, all or none. What came after this tick is forgotten, except that a
    /// script's newest text is kept and a reloaded script forgets none of the user's changes.
    pub fn change(&mut self, label: String, edits: Vec<Edit>) -> Result<(), Error> {
        let (tick, by_user) = (self.world.tick(), edits.iter().all(|edit| edit.texts().is_none()));
        let mut trial = (edits.len() > 1).then(|| self.world.clone());
        let world = trial.as_mut().unwrap_or(&mut self.world);
        let deeds: Vec<Deed> = edits.into_iter().map(|edit| Deed::done_to(world, edit)).collect::<Result<_, _>>()?;
        trial.into_iter().for_each(|trial| self.world = trial);
        let (scripts, later): (Vec<_>, Vec<_>) =
            self.changes.split_off(self.changes_up_to(tick)).into_iter().partition(|change| change.serial.is_none());
        self.serials += 1;
        let change = Change { tick, label, serial: by_user.then_some(self.serials), deeds: deeds.into() };
        // A reload holds every script, so it stands for those that came later.
        for script in scripts.into_iter().filter(|_| by_user) {
            apply(&mut self.world, &script);
            self.changes.push(Change { tick, ..script });
        }
        self.changes.push(change);
        if by_user {
            self.undone.clear();
        } else {
            self.changes.extend(later);
        }
        self.forget_after(tick);
        Ok(())
    }

    /// Takes back the user's last change, and gives the tick it was made at, which is now to be sought.
    pub fn undo(&mut self) -> Option<u64> {
        let index = self.changes.iter().rposition(|change| change.serial.is_some())?;
        let change = self.changes.remove(index);
        let tick = change.tick;
        self.undone.push(change);
        self.changes[index..].iter_mut().for_each(|script| script.tick = tick);
        self.forget_after(tick);
        self.restore(tick);
        Some(tick)
    }

    /// The opposite of [`Self::undo`].
    pub fn redo(&mut self) -> Option<u64> {
        let change = self.undone.pop()?;
        let tick = change.tick;
        self.changes.insert(self.changes_up_to(tick), change);
        self.forget_after(tick);
        self.restore(tick);
        Some(tick)
    }

    fn copies_up_to(&self, tick: u64) -> usize {
        self.copies.partition_point(|copy| copy.world.tick() <= tick)
    }

    fn changes_up_to(&self, tick: u64) -> usize {
        self.changes.partition_point(|change| change.tick <= tick)
    }

    fn forget_after(&mut self, tick: u64) {
        self.copies.truncate(self.copies_up_to(tick));
        self.end = self.changes.last().map_or(tick, |last| last.tick.max(tick));
    }

    fn restore(&mut self, tick: u64) {
        self.world = self.copies[self.copies_up_to(tick).max(1) - 1].world.clone();
        self.replay_changes();
    }

    fn replay_changes(&mut self) {
        let tick = self.world.tick();
        let due = self.changes[..self.changes_up_to(tick)]
            .iter()
            .skip(self.changes.partition_point(|change| change.tick < tick));
        due.for_each(|change| apply(&mut self.world, change));
    }

    fn copy_if_due(&mut self) {
        let (tick, started) = (self.world.tick(), Instant::now());
        let place = self.copies_up_to(tick);
        if tick - self.copies[place - 1].world.tick() < LEAST_TICKS_APART || started < self.next_copy {
            return;
        }
        let bytes = self.world.bytes();
        if bytes <= self.memory_bound {
            while self.copies.len() > 1
                && (self.copies.len() >= MOST_COPIES || self.bytes() + bytes > self.memory_bound)
            {
                self.thin();
            }
            self.copies.insert(self.copies_up_to(tick), Copy { world: self.world.clone(), bytes });
        }
        self.next_copy = Instant::now() + (started.elapsed() * COPYING_SHARE).min(Duration::from_secs(60));
    }

    /// Drops the copy that leaves the smallest gap for its distance from now.
    fn thin(&mut self) {
        let tick = |index: usize| self.copies.get(index).map_or(self.end, |copy| copy.world.tick());
        let loss = |index: usize| {
            (tick(index + 1) - tick(index - 1)) as f64 / (1.0 + tick(index).abs_diff(self.world.tick()) as f64).sqrt()
        };
        if let Some(index) = (1..self.copies.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
            self.copies.remove(index);
        }
    }
}

/// A recorded edit fails only if a reloaded script has since changed what led up to it, and is then left out.
fn apply(world: &mut Simulation, change: &Change) {
    change.deeds.iter().for_each(|deed| drop(world.apply(&deed.edit)));
}

#[cfg(test)]
mod tests;
