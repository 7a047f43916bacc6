//! A script loaded into a machine.

use std::cell::RefCell;

use super::api::{self, Animal, Loading, Objects, Printed, Turn};
use super::failure::Failure;
use super::returned::Returned;
use super::sandbox::{self, Portion, Seal, TOP_LEVEL};
use super::source::Source;
use super::vm::{Allowance, Lend, Machine, called};
use crate::behaviour::{Intent, Senses};
use crate::organism::Table;

pub(super) struct Program {
    machine: Machine,
    objects: Objects,
    seal: Seal,
    returned: Returned,
    /// Whether `think` is a method of the returned table.
    takes_self: bool,
    /// What the top level printed.
    pub printed: Vec<String>,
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
        let printed = RefCell::<Printed>::default();
        let (seal, returned, method_line) = machine.run_as::<Loading, _>(&printed, TOP_LEVEL, |frame| {
            let (seal, value) = Seal::around(frame, called(&source.bytecode, ()), |name| source.may_assign(name))?;
            let returned = Returned::new(frame, value)?;
            let method_line = returned.possible_method(frame);
            Ok((seal, returned, method_line))
        })?;
        machine.settle();
        let takes_self = method_line.is_some_and(|line| source.defines_method(line));
        Ok(Self { machine, objects, seal, returned, takes_self, printed: printed.into_inner().into_lines() })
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
            let (Returned { value, think, .. }, me) = (&self.returned, self.objects.me);
            if self.takes_self {
                called(*think, (*value, me)).lend(frame, |_| ());
            } else {
                called(*think, me).lend(frame, |_| ());
            }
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
        Ok(self.machine.run(TOP_LEVEL, |frame| self.returned.declarations(frame))?)
    }
}
