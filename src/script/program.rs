use super::api::{self, AnimalRole, AnimalTurn, MemoryUpdate, Objects};
use super::failure::Failure;
use super::returned::Returned;
use super::sandbox::TOP_LEVEL;
use super::source::ScriptSource;
use super::top_level::TopLevel;
use super::vm::{Bytecode, Limits, Line, StackFrame, WithValue, called};
use crate::behaviour::{Intent, Senses};
use crate::organism::Table;

pub(super) struct AnimalProgram {
    pub top_level: TopLevel,
    objects: Objects,
    returned: Returned,
    /// Whether `think` is a method of the returned table.
    takes_self: bool,
}

/// Called at each line of a traced turn, and returns whether to go on. Its second argument tells how the turn would
/// fail if it ended there; a hook that calls that must stop the turn.
pub(super) type LineHook<'w> = &'w dyn Fn(Line, &dyn Fn() -> Option<Failure>) -> bool;

impl AnimalProgram {
    /// Runs the script's top level in a new machine.
    pub fn load(source: &ScriptSource) -> Result<Self, Failure> {
        Self::load_from(source, &source.bytecode, TOP_LEVEL)
    }

    pub fn load_from(source: &ScriptSource, bytecode: &[Bytecode], limits: Limits) -> Result<Self, Failure> {
        let (top_level, objects, (returned, takes_self)) =
            TopLevel::run(source, bytecode, limits, api::install, |frame, value| {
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
        limits: Limits,
        hook: Option<LineHook>,
    ) -> Result<(Intent, Option<MemoryUpdate>), Failure> {
        let turn = AnimalTurn::new(senses, memory, &self.objects);
        let finish = |frame: StackFrame| {
            let (memory, assignment) = (turn.changed_memory(frame), self.top_level.frozen.restore(frame));
            let memory = memory.map_err(|cause| Failure::invalid_state(&cause))?;
            assignment.map_or(Ok(memory), Err)
        };
        let work = |frame: StackFrame| {
            frame.reset_pool();
            let (Returned { value, think, .. }, me) = (&self.returned, self.objects.me);
            if self.takes_self {
                called(*think, (*value, me)).with_value(frame, |_| ());
            } else {
                called(*think, me).with_value(frame, |_| ());
            }
            Ok(finish(frame))
        };
        let result = match hook {
            None => self.top_level.machine.run_as::<AnimalRole, _>(&turn, limits, work),
            Some(hook) => {
                let on_line = |frame: StackFrame, line| {
                    if !hook(line, &|| finish(frame).err()) {
                        frame.spend(usize::MAX);
                    }
                };
                self.top_level.machine.trace_as::<AnimalRole, _>(&turn, limits, &on_line, work)
            }
        };
        if hook.is_none() {
            senses.record_steps(self.top_level.machine.steps_used());
        }
        match result {
            Ok(memory) => Ok((turn.into_intent(), memory?)),
            Err(stopped) => Err(self.top_level.recover::<AnimalRole>(stopped, &turn)),
        }
    }

    pub fn declarations(&mut self) -> Result<Table, Failure> {
        Ok(self.top_level.machine.run(TOP_LEVEL, |frame| super::declared::declared(&self.returned, frame))?)
    }
}
