//! A script loaded into a machine.

use std::cell::RefCell;

use super::api::{self, Animal, Loading, Objects, Turn};
use super::failure::Failure;
use super::returned::Returned;
use super::sandbox::{self, Seal, TOP_LEVEL};
use super::source::Source;
use super::vm::{Allowance, Bytecode, Frame, Kept, Lend, Machine, Role, Stop, Stopped, Value, called};
use crate::behaviour::Printed;
use crate::behaviour::{Intent, Senses};
use crate::organism::Table;

/// For turning an error into text, which may call the script's `__tostring`.
const STEPS_TO_SHOW: u32 = 50_000;

pub(super) struct Program {
    machine: Machine,
    objects: Objects,
    seal: Seal,
    returned: Returned,
    /// Whether `think` is a method of the returned table.
    takes_self: bool,
    describe: Kept,
    /// What the top level printed.
    pub printed: Vec<String>,
}

/// Is told of each line that a turn comes to. It is given a way to learn how the turn would fail if
/// it ended there, and must stop the turn if it uses that. It says whether to go on.
pub(super) type Watcher<'w> = &'w dyn Fn(usize, &dyn Fn() -> Option<Failure>) -> bool;

impl Program {
    /// Runs the script's top level in a new machine.
    pub fn load(source: &Source) -> Result<Self, Failure> {
        Self::load_from(source, &source.bytecode, TOP_LEVEL)
    }

    pub fn load_from(source: &Source, bytecode: &Bytecode, allowance: Allowance) -> Result<Self, Failure> {
        let mut machine = sandbox::new_machine()?;
        let (describe, objects) = machine.run(Allowance::UNLIMITED, |frame| {
            api::install_points(frame, |method| source.calls_method(method));
            Ok((sandbox::open(frame, &api::HOST)?, api::install(frame)))
        })?;
        machine.settle();
        let printed = RefCell::<Printed>::default();
        let loaded = machine.run_as::<Loading, _>(&printed, allowance, |frame| {
            let (seal, value) = Seal::around(frame, called(bytecode, ()), |name| source.may_assign(name))?;
            let returned = Returned::new(frame, value)?;
            let takes_self = returned.possible_method(frame).is_some_and(|line| source.defines_method(line));
            Ok((seal, returned, takes_self))
        });
        let (seal, returned, takes_self) =
            loaded.map_err(|stopped| explain::<Loading>(stopped, &mut machine, &printed, describe))?;
        machine.settle();
        Ok(Self { machine, objects, seal, returned, takes_self, describe, printed: printed.into_inner().into_lines() })
    }

    /// One animal's turn: its intent, and its memory if that has changed.
    #[inline]
    pub fn think(
        &mut self,
        source: &Source,
        senses: &Senses,
        memory: &Table,
        allowance: Allowance,
        watcher: Option<Watcher>,
    ) -> Result<(Intent, Option<Table>), Failure> {
        let turn = Turn::new(senses, memory, &self.objects);
        let finish = |frame: Frame| {
            let (memory, local) = (turn.changed_memory(frame), self.seal.restore(frame));
            let memory = memory.map_err(|cause| Failure::leftover(&cause))?;
            local.map_or(Ok(memory), |local| Err(Failure::assignment_to(source.may_assign(local).then_some(local))))
        };
        let work = |frame: Frame| {
            let (Returned { value, think, .. }, me) = (&self.returned, self.objects.me);
            if self.takes_self {
                called(*think, (*value, me)).lend(frame, |_| ());
            } else {
                called(*think, me).lend(frame, |_| ());
            }
            Ok(finish(frame))
        };
        let result = match watcher {
            None => self.machine.run_as::<Animal, _>(&turn, allowance, work),
            Some(watcher) => {
                let on_line = |frame: Frame, line| {
                    if !watcher(line, &|| finish(frame).err()) {
                        frame.spend(usize::MAX);
                    }
                };
                self.machine.trace_as::<Animal, _>(&turn, allowance, &on_line, work)
            }
        };
        match result {
            Ok(memory) => Ok((turn.into_intent(), memory?)),
            Err(stopped) => {
                let failure = explain::<Animal>(stopped, &mut self.machine, &turn, self.describe);
                self.machine.run(Allowance::UNLIMITED, |frame| Ok(self.seal.restore(frame)))?;
                Err(failure)
            }
        }
    }

    #[cfg(feature = "cli")]
    pub fn declarations(&mut self) -> Result<Table, Failure> {
        Ok(self.machine.run(TOP_LEVEL, |frame| super::declared::declared(&self.returned, frame))?)
    }
}

/// Shows an error that is not text as `print` would.
#[cold]
fn explain<Of: Role>(stopped: Stopped, machine: &mut Machine, turn: &Of::Turn<'_>, describe: Kept) -> Failure {
    let show = |frame: Frame| {
        called(describe, Kept::spare(frame)).lend(frame, |shown| match shown {
            Value::Text(text) => Ok(format!("error was called with {}", String::from_utf8_lossy(text))),
            _ => Err(String::new()),
        })
    };
    match (stopped.why == Stop::Error(None))
        .then(|| machine.run_as::<Of, _>(turn, Allowance { steps: STEPS_TO_SHOW, ..TOP_LEVEL }, show))
    {
        Some(Ok(text)) => Failure::error(&text, stopped.line),
        _ => stopped.into(),
    }
}
