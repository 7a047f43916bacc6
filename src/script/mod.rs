//! Behaviours, and the world's own script, written in Luau.
//!
//! A turn's result depends on the script, the senses and the memory, and on nothing that its
//! virtual machine did before. That is what makes one history on any number of threads:
//!
//! | What could differ | Closed in |
//! |---|---|
//! | Globals, file-level locals and what modules return | `sandbox::seal` |
//! | The order of a table's keys | `sandbox::order` |
//! | Addresses, slow built-ins and the C library's maths | `sandbox::costs`, `sandbox::maths` |
//! | Garbage from earlier turns | `vm::machine`, and the second try in `Script::take_turn` |
//! | The clock | `vm::watchdog`, which can only end the run |

mod api;
mod arguments;
mod blame;
mod declared;
mod error_span;
mod failure;
mod of_world;
mod overrun;
mod program;
mod returned;
mod sandbox;
mod source;
pub(crate) mod syntax;
mod top_level;
#[expect(unsafe_code, reason = "it calls Luau's C interface")]
mod vm;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Error;
use crate::behaviour::{Behaviour, Intent, Senses};
use crate::organism::Table;
use crate::scenario::Bundle;
use api::Rewritten;
use blame::Replay;
use failure::{Failure, Kind};
pub(crate) use of_world::{compile_for_world, is_for_a_world};
use overrun::Overrun;
use program::Program;
use sandbox::Portion;
use source::Source;

/// Threads beyond this many share machines.
const MAX_MACHINES: usize = 256;

/// The script of one or more species, with a machine for each thread that has run it.
pub(crate) struct Script {
    source: Source,
    programs: Box<[Slot]>,
    printed_at_load: Vec<String>,
    overrun: Overrun,
}

/// A cache line of its own, since it is locked for every turn.
#[derive(Default)]
#[repr(align(128))]
struct Slot(Mutex<Loaded>);

#[derive(Default)]
struct Loaded {
    program: Option<Box<Program>>,
    /// Only for finding the line of an error.
    uninlined: Option<Box<Program>>,
}

impl Script {
    /// Compiles it and runs its top level. An error shows the line.
    pub fn new(bundle: Bundle) -> Result<Self, Error> {
        let source = Source::compile(bundle)?;
        let mut program = blame::load(&source).map_err(|failure| source.excerpt(&failure))?;
        let programs = (0..MAX_MACHINES).map(|_| Slot::default()).collect();
        let script = Self {
            source,
            programs,
            printed_at_load: std::mem::take(&mut program.top_level.printed),
            overrun: Overrun::default(),
        };
        script.own_slot().program = Some(Box::new(program));
        Ok(script)
    }

    fn own_slot(&self) -> MutexGuard<'_, Loaded> {
        let thread = rayon::current_thread_index().map_or(0, |index| index + 1);
        self.programs[thread % MAX_MACHINES].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The intent, and the memory if it has changed.
    fn take_turn(&self, senses: &Senses, memory: &Table) -> Result<(Intent, Option<Rewritten>), Failure> {
        let (mut slot, source) = (self.own_slot(), &self.source);
        let load = || Program::load(source).map(Box::new);
        // They are out of their slot while they run, so that a panic discards them.
        let Loaded { program, mut uninlined } = std::mem::take(&mut *slot);
        let mut program = program.map_or_else(load, Ok)?;
        let mut result = program.think(senses, memory, Portion::Half.allowance(senses.rules()), None);
        if result.as_ref().is_err_and(|failure| failure.kind == Kind::OutOfRoom) {
            // How much room a used machine has depends on others' garbage, so only a new one may judge.
            senses.start_over();
            program = load()?;
            result = program.think(senses, memory, Portion::Whole.allowance(senses.rules()), None);
        }
        let replay = Replay { source, senses, memory };
        let result = result.map_err(|failure| match failure.kind {
            Kind::Leftover => Failure { line: replay.line_of_leftover(&mut program, &failure), ..failure },
            Kind::Error => replay.error_without_inlining(&mut uninlined).unwrap_or(failure),
            _ => failure,
        });
        *slot = Loaded { program: Some(program), uninlined };
        result
    }
}

impl Behaviour for Script {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        if let Some(error) = self.overrun.on(senses.tick()) {
            return Intent::halt(error);
        }
        match self.take_turn(senses, memory) {
            Ok((intent, changed)) => {
                if let Some(changed) = changed {
                    changed.replace(memory);
                }
                intent
            }
            // The clock must not decide a history, so this ends the run.
            Err(failure) if failure.kind == Kind::OutOfTime => {
                let error = self.source.excerpt(&failure);
                self.overrun.note(senses.tick(), &error);
                Intent::halt(error)
            }
            Err(failure) => {
                let hint = self.source.missing_param(&failure, senses.params(), "this species").unwrap_or_default();
                Intent::fault(format!("{}{hint}", self.source.located(&failure)))
            }
        }
    }
}

/// The behaviour, and what it printed at file level.
pub(crate) fn compile(bundle: Bundle) -> Result<(Arc<dyn Behaviour>, Vec<String>), Error> {
    let script = Script::new(bundle)?;
    let printed = script.printed_at_load.clone();
    Ok((Arc::new(script), printed))
}

/// The plain values in the table that a script returns; none if it returns a bare function.
pub(crate) fn declarations(bundle: Bundle) -> Result<Table, Error> {
    let source = Source::compile(bundle)?;
    blame::load(&source).and_then(|mut program| program.declarations()).map_err(|failure| source.excerpt(&failure))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_are_the_plain_values_beside_think() {
        let script = "return { name = 'Moss', points = { speed = 3, spend = print }, think = function(me) end }";
        let declared = declarations(Bundle::alone("moss.luau", script)).unwrap();
        assert_eq!(serde_json::to_string(&declared).unwrap(), r#"[["name","Moss"],["points",[["speed",3.0]]]]"#);
        assert_eq!(declarations(Bundle::alone("bare.luau", "return function(me) end")), Ok(Table::new()));
        assert!(
            declarations(Bundle::alone("broken.luau", "\nreturn +"))
                .unwrap_err()
                .to_string()
                .starts_with("broken.luau:2:")
        );
    }

    #[test]
    fn a_class_declares_what_it_holds_or_inherits_whatever_else_is_in_it() {
        let script = "local Base = { diet = 'plant', points = { speed = 1 }, think = function(me) end }
            Base.__index = Base
            local Class = setmetatable({ diet = 'herbivore', MAP = table.create(100000, 1), [print] = 1 }, Base)
            Class.__index, Class.UP, Class.BYTES = Class, vector.create(0, 1), '\\xff'
            return Class";
        let declared = serde_json::to_string(&declarations(Bundle::alone("class.luau", script)).unwrap()).unwrap();
        assert_eq!(declared, r#"[["diet","herbivore"],["points",[["speed",1.0]]]]"#);
    }

    #[test]
    fn what_the_top_level_prints_is_kept_and_any_excess_is_counted() {
        let script =
            Script::new(Bundle::alone("loud.luau", "for line = 1, 1005 do print(line, { true }) end return print"))
                .unwrap();
        let lines = script.printed_at_load;
        assert_eq!([&lines[0], &lines[499]], ["1 {true}", "500 {true}"]);
        assert!(lines.len() == 501 && lines[500].starts_with("… and 505 more"), "{}", lines[500]);
    }
}
