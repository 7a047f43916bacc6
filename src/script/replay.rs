//! Finds the line at fault where a failure does not give it, by replaying the turn with tracing. A turn is
//! deterministic, and only the line is used, so this changes no results.

use std::cell::Cell;

use super::failure::{Failure, FailureKind};
use super::program::{AnimalProgram, LineHook};
use super::sandbox::{HeapShare, TOP_LEVEL};
use super::source::ScriptSource;
use super::vm::{Limits, Line};
use crate::behaviour::Senses;
use crate::organism::Table;

/// A turn that has failed.
#[derive(Clone, Copy)]
pub(super) struct Replay<'r> {
    pub source: &'r ScriptSource,
    pub senses: &'r Senses<'r>,
    pub memory: &'r Table,
}

impl Replay<'_> {
    /// Bisects for the line after which the turn's state is [invalid](FailureKind::InvalidState) in this way.
    pub fn line_of_invalid_state(self, program: &mut AnimalProgram, failure: &Failure) -> Option<Line> {
        let (visits, culprit) = (Cell::new(0u64), Cell::new(None));
        let traced = self.play(
            program,
            Some(&|line, _| {
                culprit.set(culprit.get().or(Some(line)));
                visits.set(visits.get() + 1);
                true
            }),
        );
        if traced.is_none_or(|traced| traced.kind != FailureKind::InvalidState) {
            // It is too slow to trace.
            culprit.set(None);
            visits.set(0);
        }
        // The state is valid at line visit number `good`, and invalid at `bad`.
        let (mut good, mut bad) = (0, visits.get());
        while good + 1 < bad {
            let (middle, good_line) = (good.midpoint(bad), Cell::new(None));
            visits.set(0);
            self.play(
                program,
                Some(&|line, invalid_state| {
                    let is_early = visits.replace(visits.get() + 1) < middle;
                    if !is_early && invalid_state().is_none_or(|invalid_state| invalid_state.cause != failure.cause) {
                        good_line.set(Some(line));
                    }
                    is_early
                }),
            );
            *(if good_line.get().is_some() { &mut good } else { &mut bad }) = middle;
            culprit.set(good_line.get().or(culprit.get()));
        }
        // A full replay restores the turn's printed output.
        self.play(program, None);
        culprit.get()
    }

    /// An error as it is without inlining, which hides calls from `error(message, 2)`.
    /// `uninlined` keeps the program for that.
    pub fn error_without_inlining(self, uninlined: &mut Option<Box<AnimalProgram>>) -> Option<Failure> {
        if uninlined.is_none() {
            *uninlined = load_without_inlining(self.source)?.ok().map(Box::new);
        }
        self.play(uninlined.as_mut()?, None).filter(|failure| failure.kind == FailureKind::Error)
    }

    fn play(self, program: &mut AnimalProgram, hook: Option<LineHook>) -> Option<Failure> {
        self.senses.reset();
        let limits = relaxed(HeapShare::Whole.limits(self.senses.rules()));
        program.think(self.senses, self.memory, limits, hook).err()
    }
}

/// As [`AnimalProgram::load`], with the right line for an `error` that has a level.
pub(super) fn load(source: &ScriptSource) -> Result<AnimalProgram, Failure> {
    let again = || load_without_inlining(source)?.err().filter(|failure| failure.kind == FailureKind::Error);
    AnimalProgram::load(source)
        .map_err(|failure| (failure.kind == FailureKind::Error).then(again).flatten().unwrap_or(failure))
}

fn load_without_inlining(source: &ScriptSource) -> Option<Result<AnimalProgram, Failure>> {
    Some(AnimalProgram::load_from(source, source.without_inlining()?, relaxed(TOP_LEVEL)))
}

/// Higher limits for a replay, which may count calls that were inlined, and runs beside the first run's garbage.
fn relaxed(limits: Limits) -> Limits {
    Limits { steps: limits.steps.saturating_mul(16), bytes: limits.bytes.saturating_mul(2), ..limits }
}
