//! An animal's script loaded into a machine.

use super::api::{self, Animal, Objects, Rewritten, Turn};
use super::failure::Failure;
use super::returned::Returned;
use super::sandbox::TOP_LEVEL;
use super::source::Source;
use super::top_level::TopLevel;
use super::vm::{Allowance, Bytecode, Frame, Lend, Line, called};
use crate::behaviour::{Intent, Senses};
use crate::organism::Table;

pub(super) struct Program {
    pub top_level: TopLevel,
    objects: Objects,
    returned: Returned,
    /// Whether `think` is a method of the returned table.
    takes_self: bool,
}

/// Is told of each line that a turn comes to. It is given a way to learn how the turn would fail if
/// it ended there, and must stop the turn if it uses that. It says whether to go on.
pub(super) type Watcher<'w> = &'w dyn Fn(Line, &dyn Fn() -> Option<Failure>) -> bool;

impl Program {
    /// Runs the script's top level in a new machine.
    pub fn load(source: &Source) -> Result<Self, Failure> {
        Self::load_from(source, &source.bytecode, TOP_LEVEL)
    }

    pub fn load_from(source: &Source, bytecode: &[Bytecode], allowance: Allowance) -> Result<Self, Failure> {
        let (top_level, objects, (returned, takes_self)) =
            TopLevel::run(source, bytecode, allowance, api::install, |frame, value| {
                let returned = Returned::new(frame, value)?;
                let takes_self = returned.takes_self(frame);
                Ok((returned, takes_self))
            })?;
        Ok(Self { top_level, objects, returned, takes_self })
    }

    /// One animal's turn: its intent, and its memory if that has changed.
    #[inline]
    pub fn think(
        &mut self,
        senses: &Senses,
        memory: &Table,
        allowance: Allowance,
        watcher: Option<Watcher>,
    ) -> Result<(Intent, Option<Rewritten>), Failure> {
        let turn = Turn::new(senses, memory, &self.objects);
        let finish = |frame: Frame| {
            let (memory, assignment) = (turn.changed_memory(frame), self.top_level.seal.restore(frame));
            let memory = memory.map_err(|cause| Failure::leftover(&cause))?;
            assignment.map_or(Ok(memory), Err)
        };
        let work = |frame: Frame| {
            frame.take_back_sleeves();
            let (Returned { value, think, .. }, me) = (&self.returned, self.objects.me);
            if self.takes_self {
                called(*think, (*value, me)).lend(frame, |_| ());
            } else {
                called(*think, me).lend(frame, |_| ());
            }
            Ok(finish(frame))
        };
        let result = match watcher {
            None => self.top_level.machine.run_as::<Animal, _>(&turn, allowance, work),
            Some(watcher) => {
                let on_line = |frame: Frame, line| {
                    if !watcher(line, &|| finish(frame).err()) {
                        frame.spend(usize::MAX);
                    }
                };
                self.top_level.machine.trace_as::<Animal, _>(&turn, allowance, &on_line, work)
            }
        };
        if watcher.is_none() {
            senses.note_steps(self.top_level.machine.steps_used());
        }
        match result {
            Ok(memory) => Ok((turn.into_intent(), memory?)),
            Err(stopped) => Err(self.top_level.recover::<Animal>(stopped, &turn)),
        }
    }

    pub fn declarations(&mut self) -> Result<Table, Failure> {
        Ok(self.top_level.machine.run(TOP_LEVEL, |frame| super::declared::declared(&self.returned, frame))?)
    }
}
