//! Behaviours, and the world's own script, written in Luau.
//!
//! A turn's result depends on the script, the senses and the memory, and on nothing that its virtual machine did
//! before. That makes runs identical on any number of threads:
//!
//! | What could differ | Prevented in |
//! |---|---|
//! | Globals, file-level locals and what modules return | `sandbox::freeze` |
//! | The order of a table's keys | `sandbox::order` |
//! | Addresses, slow built-ins and the C library's maths | `sandbox::costs`, `sandbox::maths` |
//! | Garbage from earlier turns | `vm::machine`, and the second try in `Script::take_turn` |
//! | The clock | `vm::watchdog`, which can only end the run |

mod api;
mod arguments;
mod declared;
mod error_span;
mod failure;
mod program;
mod replay;
mod returned;
mod sandbox;
mod source;
pub(crate) mod syntax;
mod timeout;
mod top_level;
#[expect(unsafe_code, reason = "it calls Luau's C interface")]
mod vm;
mod world_script;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Error;
use crate::behaviour::{Behaviour, Intent, Senses};
use crate::organism::Table;
use crate::scenario::Bundle;
use api::MemoryUpdate;
use failure::{Failure, FailureKind};
use program::AnimalProgram;
use replay::Replay;
use sandbox::HeapShare;
use source::ScriptSource;
use timeout::TimeoutLatch;
pub(crate) use world_script::{compile_for_world, is_for_a_world};

/// Threads beyond this many share machines.
const MAX_MACHINES: usize = 256;

/// The script of one or more species, with a machine for each thread that has run it.
pub(crate) struct Script {
    source: ScriptSource,
    caches: Box<[ThreadCache]>,
    timeout: TimeoutLatch,
}

/// One thread's machines. It has its own cache line, since it is locked for every turn.
#[derive(Default)]
#[repr(align(128))]
struct ThreadCache(Mutex<Programs>);

#[derive(Default)]
struct Programs {
    program: Option<Box<AnimalProgram>>,
    /// Only for finding the line of an error.
    uninlined: Option<Box<AnimalProgram>>,
}

impl Script {
    /// Compiles a script and runs its top level. Also returns what that printed. An error quotes the line at fault.
    fn new(bundle: Bundle) -> Result<(Self, Vec<String>), Error> {
        let source = ScriptSource::compile(bundle)?;
        let mut program = replay::load(&source).map_err(|failure| source.excerpt(&failure))?;
        let caches = (0..MAX_MACHINES).map(|_| ThreadCache::default()).collect();
        let printed = std::mem::take(&mut program.top_level.printed);
        let script = Self { source, caches, timeout: TimeoutLatch::default() };
        script.own_cache().program = Some(Box::new(program));
        Ok((script, printed))
    }

    fn own_cache(&self) -> MutexGuard<'_, Programs> {
        let thread = rayon::current_thread_index().map_or(0, |index| index + 1);
        self.caches[thread % MAX_MACHINES].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The intent, and the memory if it has changed.
    fn take_turn(&self, senses: &Senses, memory: &Table) -> Result<(Intent, Option<MemoryUpdate>), Failure> {
        let (mut cache, source) = (self.own_cache(), &self.source);
        let load = || AnimalProgram::load(source).map(Box::new);
        // They are taken out of the cache while they run, so that a panic discards them.
        let Programs { program, mut uninlined } = std::mem::take(&mut *cache);
        let mut program = program.map_or_else(load, Ok)?;
        let mut result = program.think(senses, memory, HeapShare::Half.limits(senses.rules()), None);
        if result.as_ref().is_err_and(|failure| failure.kind == FailureKind::OutOfMemory) {
            // A used machine's free memory depends on other turns' garbage, so retry in a new one.
            senses.reset();
            program = load()?;
            result = program.think(senses, memory, HeapShare::Whole.limits(senses.rules()), None);
        }
        let replay = Replay { source, senses, memory };
        let result = result.map_err(|failure| match failure.kind {
            FailureKind::InvalidState => {
                Failure { line: replay.line_of_invalid_state(&mut program, &failure), ..failure }
            }
            FailureKind::Error => replay.error_without_inlining(&mut uninlined).unwrap_or(failure),
            _ => failure,
        });
        *cache = Programs { program: Some(program), uninlined };
        result
    }
}

impl Behaviour for Script {
    fn think(&self, senses: &Senses, memory: &mut Table) -> Intent {
        if let Some(error) = self.timeout.on(senses.tick()) {
            return Intent::halt(error);
        }
        match self.take_turn(senses, memory) {
            Ok((intent, changed)) => {
                if let Some(changed) = changed {
                    changed.replace(memory);
                }
                intent
            }
            // Wall-clock time must not affect a run's results, so this ends the run.
            Err(failure) if failure.kind == FailureKind::OutOfTime => {
                let error = self.source.excerpt(&failure);
                self.timeout.note(senses.tick(), &error);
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
    Script::new(bundle).map(|(script, printed)| (Arc::new(script) as _, printed))
}

/// The plain values in the table that a script returns; none if it returns a bare function.
pub(crate) fn declarations(bundle: Bundle) -> Result<Table, Error> {
    let source = ScriptSource::compile(bundle)?;
    replay::load(&source).and_then(|mut program| program.declarations()).map_err(|failure| source.excerpt(&failure))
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
        let (_, lines) =
            Script::new(Bundle::alone("loud.luau", "for line = 1, 1005 do print(line, { true }) end return print"))
                .unwrap();
        assert_eq!([&lines[0], &lines[499]], ["1 {true}", "500 {true}"]);
        assert!(lines.len() == 501 && lines[500].starts_with("… and 505 more"), "{}", lines[500]);
    }
}
