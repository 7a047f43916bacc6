//! A world with its past: copies taken along the way, and the edits made between them.
//!
//! A history follows from its start and its edits, so any tick is reached by replaying from the
//! copy before it. When copies outgrow their memory they are thinned, which costs only time.

use std::sync::Arc;
use std::time::Duration;

use crate::viewer::platform::Instant;
use crate::{Edit, Error, Simulation};

/// The most bytes that copies may hold, beyond the copy of the start.
pub(crate) const MEMORY_BOUND: usize = 256 << 20;
const MAX_COPIES: usize = 200;
const MIN_TICKS_APART: u64 = 30;
/// Copying may take one part in this many of the time.
const COPYING_SHARE: u32 = 20;

/// Edits made together, just after `tick`.
#[derive(Debug)]
pub(crate) struct Change {
    pub tick: u64,
    pub label: String,
    /// That of the version that it made. One that only brings scripts has none.
    pub serial: Option<u64>,
    pub(super) edits: Vec<Edit>,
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
    changes: Vec<Arc<Change>>,
    end: u64,
    memory_bound: usize,
    next_copy: Instant,
}

impl Timeline {
    pub fn new(world: Simulation) -> Self {
        let copies = vec![Copy { world: world.clone(), bytes: 0 }];
        let end = world.tick();
        Self { world, copies, changes: Vec::new(), end, memory_bound: MEMORY_BOUND, next_copy: Instant::now() }
    }

    pub fn world(&self) -> &Simulation {
        &self.world
    }

    /// The first tick and the furthest reached.
    pub fn span(&self) -> [u64; 2] {
        [self.copies[0].world.tick(), self.end]
    }

    /// The world as it began, before any change.
    pub fn start(&self) -> &Simulation {
        &self.copies[0].world
    }

    pub fn changes(&self) -> &[Arc<Change>] {
        &self.changes
    }

    /// Those up to `tick`, and those after it.
    pub fn changes_split_at(&self, tick: u64) -> (&[Arc<Change>], &[Arc<Change>]) {
        self.changes.split_at(self.changes.partition_point(|change| change.tick <= tick))
    }

    /// Keeps only what cannot be replayed, and gives about how many bytes that is.
    pub fn pack_away(&mut self) -> usize {
        self.copies.truncate(1);
        self.world.bytes() + self.copies[0].world.bytes()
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

    /// Goes on from `world`, which is this one with new changes at its tick. `changes` are all that there now are.
    pub fn branch(&mut self, world: Simulation, changes: Vec<Arc<Change>>) {
        (self.world, self.changes) = (world, changes);
        self.forget_after(self.world.tick());
    }

    /// Takes these changes in place of its own. Gives the first tick at which they differ, which is now to be sought.
    pub fn rewrite(&mut self, changes: Vec<Arc<Change>>) -> u64 {
        let shared = self.changes.iter().zip(&changes).take_while(|(old, new)| Arc::ptr_eq(old, new)).count();
        let differing = [&self.changes, &changes].into_iter().filter_map(|all| all.get(shared));
        let tick = differing.map(|change| change.tick).min().unwrap_or(self.world.tick());
        self.changes = changes;
        self.forget_after(tick);
        self.restore(tick);
        tick
    }

    fn copies_up_to(&self, tick: u64) -> usize {
        self.copies.partition_point(|copy| copy.world.tick() <= tick)
    }

    fn forget_after(&mut self, tick: u64) {
        self.copies.truncate(self.copies_up_to(tick));
        self.end = self.changes.last().map_or(tick, |last| last.tick.max(tick));
    }

    fn restore(&mut self, tick: u64) {
        self.world = self.copies[self.copies_up_to(tick).max(1) - 1].world.clone();
        self.replay_changes();
    }

    /// A recorded edit fails only if a script has since changed what led up to it, and is then left out.
    fn replay_changes(&mut self) {
        let tick = self.world.tick();
        let from_now = &self.changes[self.changes.partition_point(|change| change.tick < tick)..];
        let due = from_now.iter().take_while(|change| change.tick == tick);
        due.flat_map(|change| &change.edits).for_each(|edit| drop(self.world.apply(edit)));
    }

    fn copy_if_due(&mut self) {
        let (tick, started) = (self.world.tick(), Instant::now());
        let place = self.copies_up_to(tick);
        if tick - self.copies[place - 1].world.tick() < MIN_TICKS_APART || started < self.next_copy {
            return;
        }
        let bytes = self.world.bytes();
        if bytes <= self.memory_bound {
            while self.copies.len() > 1 && (self.copies.len() >= MAX_COPIES || self.bytes() + bytes > self.memory_bound)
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

#[cfg(test)]
mod tests;
