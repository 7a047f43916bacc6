//! Finding the line that is at fault, where a failure does not give it. A turn repeats exactly, so it
//! is played again under closer watch. Only the line comes of that, so no history depends on it.

use std::cell::Cell;

use super::failure::{Failure, Kind};
use super::program::{Program, Watcher};
use super::sandbox::{Portion, TOP_LEVEL};
use super::source::Source;
use super::vm::{Allowance, Line};
use crate::behaviour::Senses;
use crate::organism::Table;

/// A turn that has failed.
#[derive(Clone, Copy)]
pub(super) struct Replay<'r> {
    pub source: &'r Source,
    pub senses: &'r Senses<'r>,
    pub memory: &'r Table,
}

impl Replay<'_> {
    /// The line from which on the turn would have ended in this [leftover](Kind::Leftover).
    pub fn line_of_leftover(self, program: &mut Program, failure: &Failure) -> Option<Line> {
        let (visits, blamed) = (Cell::new(0u64), Cell::new(None));
        let traced = self.play(
            program,
            Some(&|line, _| {
                blamed.set(blamed.get().or(Some(line)));
                visits.set(visits.get() + 1);
                true
            }),
        );
        if traced.is_none_or(|traced| traced.kind != Kind::Leftover) {
            // It is too slow to trace.
            blamed.set(None);
            visits.set(0);
        }
        // All is well as the turn comes to visit `sound` of a line, and is not at visit `spoilt`.
        let (mut sound, mut spoilt) = (0, visits.get());
        while sound + 1 < spoilt {
            let (middle, sound_line) = (sound.midpoint(spoilt), Cell::new(None));
            visits.set(0);
            self.play(
                program,
                Some(&|line, leftover| {
                    let is_early = visits.replace(visits.get() + 1) < middle;
                    if !is_early && leftover().is_none_or(|leftover| leftover.cause != failure.cause) {
                        sound_line.set(Some(line));
                    }
                    is_early
                }),
            );
            *(if sound_line.get().is_some() { &mut sound } else { &mut spoilt }) = middle;
            blamed.set(sound_line.get().or(blamed.get()));
        }
        // Played to its end, the turn prints again all that it printed.
        self.play(program, None);
        blamed.get()
    }

    /// An error as it is without inlining, which hides calls from `error(message, 2)`.
    /// `uninlined` keeps the program for that.
    pub fn error_without_inlining(self, uninlined: &mut Option<Box<Program>>) -> Option<Failure> {
        if uninlined.is_none() {
            *uninlined = load_without_inlining(self.source)?.ok().map(Box::new);
        }
        self.play(uninlined.as_mut()?, None).filter(|failure| failure.kind == Kind::Error)
    }

    fn play(self, program: &mut Program, watcher: Option<Watcher>) -> Option<Failure> {
        self.senses.start_over();
        let allowance = generous(Portion::Whole.allowance(self.senses.rules()));
        program.think(self.senses, self.memory, allowance, watcher).err()
    }
}

/// As [`Program::load`], with the right line for an `error` that has a level.
pub(super) fn load(source: &Source) -> Result<Program, Failure> {
    let again = || load_without_inlining(source)?.err().filter(|failure| failure.kind == Kind::Error);
    Program::load(source).map_err(|failure| (failure.kind == Kind::Error).then(again).flatten().unwrap_or(failure))
}

fn load_without_inlining(source: &Source) -> Option<Result<Program, Failure>> {
    Some(Program::load_from(source, source.without_inlining()?, generous(TOP_LEVEL)))
}

/// Enough for what has run once to run again, with every call counted and beside its own garbage.
fn generous(allowance: Allowance) -> Allowance {
    Allowance { steps: allowance.steps.saturating_mul(16), bytes: allowance.bytes.saturating_mul(2), ..allowance }
}
