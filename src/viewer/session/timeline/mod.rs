//! A world's history: checkpoints, and the edits between them.
//!
//! Any tick is reached by replaying from the checkpoint before it. Checkpoints are thinned to fit in memory.

use std::sync::Arc;
use std::time::Duration;

use crate::viewer::platform::Instant;
use crate::{Edit, Error, Simulation};

/// The memory limit for checkpoints after the first.
pub(crate) const MEMORY_BOUND: usize = 256 << 20;
const MAX_CHECKPOINTS: usize = 200;
const MIN_TICKS_APART: u64 = 30;
/// Checkpoints may take 1/n of the time.
const CHECKPOINT_SHARE: u32 = 20;

/// Edits made together, just after `tick`.
#[derive(Debug)]
pub(crate) struct Change {
    pub tick: u64,
    pub label: String,
    /// The version that it made, or `None` for a change to scripts alone.
    pub serial: Option<u64>,
    pub(super) edits: Vec<Edit>,
}

/// The world after a tick and before that tick's changes.
struct Checkpoint {
    world: Simulation,
    bytes: usize,
}

pub(super) struct Timeline {
    world: Simulation,
    /// Both in order of tick. Every change up to the world's tick has been applied to it.
    checkpoints: Vec<Checkpoint>,
    changes: Vec<Arc<Change>>,
    end: u64,
    memory_bound: usize,
    next_checkpoint: Instant,
}

impl Timeline {
    pub fn new(world: Simulation) -> Self {
        let checkpoints = vec![Checkpoint { world: world.clone(), bytes: 0 }];
        let end = world.tick();
        Self {
            world,
            checkpoints,
            changes: Vec::new(),
            end,
            memory_bound: MEMORY_BOUND,
            next_checkpoint: Instant::now(),
        }
    }

    pub fn world(&self) -> &Simulation {
        &self.world
    }

    pub fn span(&self) -> [u64; 2] {
        [self.checkpoints[0].world.tick(), self.end]
    }

    pub fn start(&self) -> &Simulation {
        &self.checkpoints[0].world
    }

    pub fn changes(&self) -> &[Arc<Change>] {
        &self.changes
    }

    pub fn changes_split_at(&self, tick: u64) -> (&[Arc<Change>], &[Arc<Change>]) {
        self.changes.split_at(self.changes.partition_point(|change| change.tick <= tick))
    }

    /// Drops the checkpoints, and returns roughly the bytes that remain.
    pub fn pack_away(&mut self) -> usize {
        self.checkpoints.truncate(1);
        self.world.bytes() + self.checkpoints[0].world.bytes()
    }

    pub fn bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.bytes).sum()
    }

    /// Runs one tick and replays its changes. On failure the world is rolled back, so that it can be saved or fixed.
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
            self.checkpoint_if_due();
            self.replay_changes();
        }
        outcome
    }

    /// Jumps to the last checkpoint up to `tick`, if that is nearer.
    pub fn approach(&mut self, tick: u64) {
        let checkpoint = self.checkpoints[self.checkpoints_up_to(tick).max(1) - 1].world.tick();
        if !(checkpoint..=tick).contains(&self.world.tick()) {
            self.restore(tick);
        }
    }

    /// Replaces the world at this tick, and the list of changes.
    pub fn branch(&mut self, world: Simulation, changes: Vec<Arc<Change>>) {
        (self.world, self.changes) = (world, changes);
        self.forget_after(self.world.tick());
    }

    /// Replaces the changes, and returns the first tick at which they differ.
    pub fn rewrite(&mut self, changes: Vec<Arc<Change>>) -> u64 {
        let shared = self.changes.iter().zip(&changes).take_while(|(old, new)| Arc::ptr_eq(old, new)).count();
        let differing = [&self.changes, &changes].into_iter().filter_map(|all| all.get(shared));
        let tick = differing.map(|change| change.tick).min().unwrap_or(self.world.tick());
        self.changes = changes;
        self.forget_after(tick);
        self.restore(tick);
        tick
    }

    fn checkpoints_up_to(&self, tick: u64) -> usize {
        self.checkpoints.partition_point(|checkpoint| checkpoint.world.tick() <= tick)
    }

    fn forget_after(&mut self, tick: u64) {
        self.checkpoints.truncate(self.checkpoints_up_to(tick));
        self.end = self.changes.last().map_or(tick, |last| last.tick.max(tick));
    }

    fn restore(&mut self, tick: u64) {
        self.world = self.checkpoints[self.checkpoints_up_to(tick).max(1) - 1].world.clone();
        self.replay_changes();
    }

    /// A recorded edit fails only if a script has since changed what led up to it, and is then left out.
    fn replay_changes(&mut self) {
        let tick = self.world.tick();
        let from_now = &self.changes[self.changes.partition_point(|change| change.tick < tick)..];
        let due = from_now.iter().take_while(|change| change.tick == tick);
        due.flat_map(|change| &change.edits).for_each(|edit| drop(self.world.apply(edit)));
    }

    fn checkpoint_if_due(&mut self) {
        let (tick, started) = (self.world.tick(), Instant::now());
        let place = self.checkpoints_up_to(tick);
        if tick - self.checkpoints[place - 1].world.tick() < MIN_TICKS_APART || started < self.next_checkpoint {
            return;
        }
        let bytes = self.world.bytes();
        if bytes <= self.memory_bound {
            while self.checkpoints.len() > 1
                && (self.checkpoints.len() >= MAX_CHECKPOINTS || self.bytes() + bytes > self.memory_bound)
            {
                self.thin();
            }
            self.checkpoints.insert(self.checkpoints_up_to(tick), Checkpoint { world: self.world.clone(), bytes });
        }
        self.next_checkpoint = Instant::now() + (started.elapsed() * CHECKPOINT_SHARE).min(Duration::from_secs(60));
    }

    /// Drops the checkpoint that leaves the smallest gap for its distance from now.
    fn thin(&mut self) {
        let tick = |index: usize| self.checkpoints.get(index).map_or(self.end, |checkpoint| checkpoint.world.tick());
        let loss = |index: usize| {
            (tick(index + 1) - tick(index - 1)) as f64 / (1.0 + tick(index).abs_diff(self.world.tick()) as f64).sqrt()
        };
        if let Some(index) = (1..self.checkpoints.len()).min_by(|&a, &b| loss(a).total_cmp(&loss(b))) {
            self.checkpoints.remove(index);
        }
    }
}

#[cfg(test)]
mod tests;
