//! The world's own script. Its calls act at once, so unlike an animal's turn, a failed one is never replayed.

use std::sync::{Arc, Mutex, PoisonError};

use super::api::{self, WorldObjects, WorldRole, WorldTurn};
use super::failure::Failure;
use super::returned::is_method;
use super::sandbox::{TOP_LEVEL, world_limits};
use super::source::ScriptSource;
use super::top_level::TopLevel;
use super::vm::{Line, LuaRef, LuaValue, StackFrame, WithValue, called, indexed};
use crate::Error;
use crate::behaviour::{WorldAccess, WorldResult, WorldScript};
use crate::scenario::Bundle;
use crate::words::{closest, unknown};

const CALLBACKS: [&str; 2] = ["setup", "step"];

pub(crate) struct LuauWorldScript {
    source: ScriptSource,
    /// It is taken out while it runs, so that a panic discards it, and a copy of the world on another thread loads its
    /// own.
    program: Mutex<Option<WorldProgram>>,
}

struct WorldProgram {
    top_level: TopLevel,
    objects: WorldObjects,
    returned: LuaRef,
    /// As in [`CALLBACKS`].
    callbacks: [Option<Callback>; 2],
}

#[derive(Clone, Copy)]
struct Callback {
    function: LuaRef,
    /// Where it is defined.
    line: Option<Line>,
    takes_self: bool,
}

impl LuauWorldScript {
    fn run(&self, callback: usize, world: &mut WorldAccess) -> WorldResult {
        let cached = || self.program.lock().unwrap_or_else(PoisonError::into_inner);
        let held = cached().take();
        let result = held.map_or_else(|| WorldProgram::load(&self.source), Ok).and_then(|mut program| {
            let result = program.run(callback, world);
            *cached() = Some(program);
            result
        });
        result.map_err(|mut failure| {
            failure.cause += &self.source.missing_param(&failure, world.params(), "the world").unwrap_or_default();
            failure.cause += &self.source.misspelt_column(&failure, world.tables()).unwrap_or_default();
            self.source.located(&failure.for_world()).into()
        })
    }
}

/// The world's script, and what it printed at file level.
pub(crate) fn compile_for_world(bundle: Bundle) -> Result<(Arc<dyn WorldScript>, Vec<String>), Error> {
    let source = ScriptSource::compile(bundle)?;
    let mut program = WorldProgram::load(&source).map_err(|failure| source.excerpt(&failure.for_world()))?;
    let printed = std::mem::take(&mut program.top_level.printed);
    Ok((Arc::new(LuauWorldScript { source, program: Mutex::new(Some(program)) }), printed))
}

/// Whether it compiles, and returns a `setup` or a `step`.
pub(crate) fn is_for_a_world(bundle: Bundle) -> bool {
    let program = ScriptSource::compile(bundle).ok().and_then(|source| WorldProgram::load(&source).ok());
    program.is_some_and(|program| program.callbacks.iter().any(Option::is_some))
}

impl WorldScript for LuauWorldScript {
    fn setup(&self, world: &mut WorldAccess) -> WorldResult {
        self.run(0, world)
    }

    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        self.run(1, world)
    }
}

impl WorldProgram {
    fn load(source: &ScriptSource) -> Result<Self, Failure> {
        let read = |frame: StackFrame, returned| Ok((returned, callbacks(frame, returned)?));
        let (top_level, objects, (returned, callbacks)) =
            TopLevel::run(source, &source.bytecode, TOP_LEVEL, api::install_for_world, read)?;
        Ok(Self { top_level, objects, returned, callbacks })
    }

    fn run(&mut self, callback: usize, world: &mut WorldAccess) -> Result<(), Failure> {
        let Some(Callback { function, line, takes_self }) = self.callbacks[callback] else { return Ok(()) };
        let cells: usize = world.context().fields().iter().map(|field| field.values().len()).sum();
        let cells = cells + world.context().scenario().tables.cells;
        let limits = world_limits(world.context().scenario().rules(), world.living_count(), cells);
        let turn = WorldTurn::new(world.reborrow(), &self.objects);
        let TopLevel { machine, frozen, .. } = &mut self.top_level;
        let result = machine.run_as::<WorldRole, _>(&turn, limits, |frame| {
            if takes_self {
                called(function, (self.returned, self.objects.world)).with_value(frame, |_| ());
            } else {
                called(function, self.objects.world).with_value(frame, |_| ());
            }
            Ok(match frozen.restore(frame) {
                Some(assignment) => Err(assignment),
                None => turn.keep_memory(frame).map_err(|cause| Failure::invalid_state(&cause)),
            })
        });
        let result = result.unwrap_or_else(|stopped| Err(self.top_level.recover::<WorldRole>(stopped, &turn)));
        result.map_err(|failure| Failure { line: failure.line.or(line), ..failure })
    }
}

fn callbacks(frame: StackFrame, returned: LuaRef) -> Result<[Option<Callback>; 2], String> {
    if !returned.with_value(frame, |value| matches!(value, LuaValue::Table(_))) {
        return Err(
            "the world's script must end by returning a table, as in `return { step = function(world) ... end }`"
                .to_owned(),
        );
    }
    let [setup, step] = CALLBACKS.map(|name| {
        indexed(returned, name).with_value(frame, |value| match value {
            LuaValue::Nil => Ok(None),
            LuaValue::Function(function) => {
                let (line, takes_self) = (function.line(), is_method(function));
                Ok(Some(Callback { function: LuaRef::new(frame, value), line, takes_self }))
            }
            _ => Err(format!("{name} must be a function")),
        })
    });
    let callbacks = [setup?, step?];
    // A function that would never be called is probably misnamed.
    let missing =
        || CALLBACKS.into_iter().zip(callbacks).filter(|(_, callback)| callback.is_none()).map(|(name, _)| name);
    let mut misnamed = Vec::new();
    returned.with_table(frame, |table| {
        table.each_entry(|key, value| {
            if let (LuaValue::Text(name), LuaValue::Function(_)) = (key, value) {
                let name = String::from_utf8_lossy(name).into_owned();
                let is_typo = !CALLBACKS.contains(&name.as_str()) && closest(&name, missing()).is_some();
                misnamed.extend((is_typo || missing().count() == CALLBACKS.len()).then_some(name));
            }
            Ok::<_, String>(())
        })
    })?;
    misnamed
        .into_iter()
        .min()
        .map_or(Ok(callbacks), |name| Err(unknown("function of the world's script", &name, missing())))
}
