//! How long the parts of a tick take. No history depends on it.

use std::time::Duration;

use crate::clock::Instant;

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Thinking,
    Contests,
    Movement,
    Fields,
    Plants,
    BirthsAndDeaths,
    Grid,
    WorldScript,
}

/// What users see each [`Phase`] called.
pub(crate) const PHASES: [&str; 8] = [
    "think and route",
    "attacks and bites",
    "move and burn",
    "fields",
    "plants",
    "births and deaths",
    "grid",
    "world's script",
];

pub(super) type PhaseTimes = [Duration; PHASES.len()];

pub(super) struct Stopwatch {
    last_lap: Instant,
    pub laps: PhaseTimes,
}

impl Stopwatch {
    pub fn start() -> Self {
        Self { last_lap: Instant::now(), laps: Default::default() }
    }

    /// Counts the time since the last lap to `phase`.
    pub fn lap(&mut self, phase: Phase) {
        self.laps[phase as usize] += std::mem::replace(&mut self.last_lap, Instant::now()).elapsed();
    }
}
