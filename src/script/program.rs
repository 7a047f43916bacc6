//! A script loaded into a machine.

use super::machine::{Allowance, CHUNK, Failure, Machine};
use super::me::{Interface, Turn};
use super::seal::Seal;
use super::source::ScriptSource;
use super::stack::{Item, Kept, Stack};
use super::{library, values};
use crate::behaviour::{Intent, Senses};
use crate::organism::Table;
use crate::scenario::spec::Rules;

/// What a script's top level may use. It runs once, so it may prepare more than a turn could.
const TOP_LEVEL: Allowance = Allowance { steps: 2_000_000, bytes: 32 << 20 };

/// How much of its working memory a turn is given. A turn that fits in half, beside the garbage of
/// earlier turns, is sure to fit in the whole of a new machine's.
#[derive(Clone, Copy)]
pub(super) enum Portion {
    Half,
    Whole,
}

impl Portion {
    fn allowance(self, rules: &Rules) -> Allowance {
        // Enough for a small table at every step, and for a full memory however it is laid out.
        let needed = 128 * u64::from(rules.script_budget) + 32 * u64::from(rules.memory_limit);
        let whole = needed.clamp(16 << 20, 1 << 30) as usize;
        Allowance { steps: rules.script_budget, bytes: if let Self::Half = self { whole / 2 } else { whole } }
    }
}

pub(super) struct Program {
    machine: Machine,
    interface: Interface,
    seal: Seal,
    returned: Kept,
    think: Kept,
    ran_out_of_room: bool,
}

impl Program {
    /// Runs the script's top level in a new machine.
    pub fn load(source: &ScriptSource) -> Result<Self, Failure> {
        let mut machine = Machine::new()?;
        let (interface, seal, returned, think) = machine.run(TOP_LEVEL, None, |stack| {
            library::open(stack)?;
            let interface = Interface::new(stack);
            let (seal, returned) = Seal::around(stack, source, || {
                stack.push_chunk(CHUNK, source.bytecode());
                stack.call(0, 1);
            })?;
            Ok((interface, seal, returned, think_of(stack, returned)?))
        })?;
        machine.settle();
        Ok(Self { machine, interface, seal, returned, think, ran_out_of_room: false })
    }

    /// One animal's turn. A failure leaves `memory` as it was.
    pub fn think(
        &mut self,
        source: &ScriptSource,
        senses: &Senses,
        memory: &mut Table,
        portion: Portion,
    ) -> Result<Intent, Failure> {
        let (turn, allowance) = (Turn::new(senses, memory, &self.interface), portion.allowance(senses.rules()));
        let result = self.machine.run(allowance, Some(&turn), |stack| {
            stack.push_kept(self.think);
            turn.push_me(stack);
            stack.call(1, 0);
            Ok((turn.changed_memory(stack)?, self.seal.restore(stack)))
        });
        self.ran_out_of_room = self.machine.ran_out_of_room();
        match result {
            Ok((changed, None)) => {
                let intent = turn.into_intent();
                if let Some(changed) = changed {
                    *memory = changed;
                }
                Ok(intent)
            }
            Ok((_, Some(local))) => Err(source.assignment_to(&local)),
            Err(failure) => {
                let unlimited = Allowance { bytes: usize::MAX, ..allowance };
                self.machine.run(unlimited, None, |stack| Ok(self.seal.restore(stack)))?;
                Err(failure)
            }
        }
    }

    /// Whether the last turn was refused memory.
    pub fn ran_out_of_room(&self) -> bool {
        self.ran_out_of_room
    }

    pub fn declarations(&mut self) -> Result<Table, Failure> {
        self.machine.run(TOP_LEVEL, None, |stack| {
            stack.push_kept(self.returned);
            if stack.item(-1) == Item::Table { values::read_declarations(stack) } else { Ok(Table::new()) }
        })
    }
}

fn think_of(stack: Stack, returned: Kept) -> Result<Kept, String> {
    stack.push_kept(returned);
    if stack.item(-1) == Item::Table {
        stack.get(-1, c"think");
    }
    if stack.item(-1) != Item::Function {
        return Err("a script must end by returning a function, as in `return function(me) ... end`, \
                    or a table with that function as `think`"
            .to_owned());
    }
    Ok(stack.keep())
}
