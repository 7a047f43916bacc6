//! A script loaded into a machine.

use super::api::{self, Animal, Objects, Turn};
use super::failure::Failure;
use super::sandbox::{self, Portion, Seal, TOP_LEVEL};
use super::source::Source;
use super::vm::{Allowance, Frame, Kept, Lend, Machine, Value, called};
use crate::behaviour::{Intent, Senses};
use crate::organism::Table;

pub(super) struct Program {
    machine: Machine,
    objects: Objects,
    seal: Seal,
    returned: Kept,
    think: Kept,
}

impl Program {
    /// Runs the script's top level in a new machine.
    pub fn load(source: &Source) -> Result<Self, Failure> {
        let mut machine = sandbox::new_machine()?;
        let objects = machine.run(Allowance::UNLIMITED, |frame| {
            sandbox::open(frame, &api::HOST)?;
            Ok(api::install(frame))
        })?;
        machine.settle();
        let (seal, returned, think) = machine.run(TOP_LEVEL, |frame| {
            let (seal, returned) = Seal::around(frame, called(&source.bytecode, ()), |name| source.may_assign(name))?;
            Ok((seal, returned, think_of(frame, returned)?))
        })?;
        machine.settle();
        Ok(Self { machine, objects, seal, returned, think })
    }

    /// One animal's turn. A failure leaves `memory` as it was.
    pub fn think(
        &mut self,
        source: &Source,
        senses: &Senses,
        memory: &mut Table,
        portion: Portion,
    ) -> Result<Intent, Failure> {
        let turn = Turn::new(senses, memory, &self.objects);
        let result = self.machine.run_as::<Animal, _>(&turn, portion.allowance(senses.rules()), |frame| {
            called(self.think, self.objects.me).lend(frame, |_| ());
            Ok((turn.changed_memory(frame)?, self.seal.restore(frame)))
        });
        match result {
            Ok((changed, None)) => {
                let intent = turn.into_intent();
                if let Some(changed) = changed {
                    *memory = changed;
                }
                Ok(intent)
            }
            Ok((_, Some(local))) => Err(Failure::assignment_to(local, source.line_assigning(local))),
            Err(stopped) => {
                self.machine.run(Allowance::UNLIMITED, |frame| Ok(self.seal.restore(frame)))?;
                Err(stopped.into())
            }
        }
    }

    pub fn declarations(&mut self) -> Result<Table, Failure> {
        Ok(self.machine.run(TOP_LEVEL, |frame| {
            self.returned.lend(frame, |returned| match returned {
                Value::Table(table) => api::read_declarations(table),
                _ => Ok(Table::new()),
            })
        })?)
    }
}

fn think_of(frame: Frame, returned: Kept) -> Result<Kept, String> {
    let think = returned.lend(frame, |value| match value {
        Value::Table(table) => Kept::new(frame, table.get("think")),
        _ => returned,
    });
    if !think.lend(frame, |think| matches!(think, Value::Function(_))) {
        return Err("a script must end by returning a function, as in `return function(me) ... end`, \
                    or a table with that function as `think`"
            .to_owned());
    }
    Ok(think)
}
