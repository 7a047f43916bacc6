//! The world's own script. Its calls act at once, so unlike an animal's turn, a failed one is never played again.

use std::sync::{Arc, Mutex, PoisonError};

use super::api::{self, WorldObjects, WorldRole, WorldTurn};
use super::failure::Failure;
use super::returned::is_method;
use super::sandbox::{TOP_LEVEL, world_allowance};
use super::source::Source;
use super::top_level::TopLevel;
use super::vm::{Frame, Kept, Lend, Line, Value, called, indexed};
use crate::Error;
use crate::behaviour::{WorldAccess, WorldResult, WorldScript};
use crate::scenario::Bundle;
use crate::words::{closest, unknown};

const PARTS: [&str; 2] = ["setup", "step"];

pub(crate) struct ScriptOfWorld {
    source: Source,
    /// It is out while it runs, so that a panic discards it, and a copy of the world on another thread loads its own.
    program: Mutex<Option<Program>>,
}

struct Program {
    top_level: TopLevel,
    objects: WorldObjects,
    returned: Kept,
    /// As in [`PARTS`].
    parts: [Option<Part>; 2],
}

#[derive(Clone, Copy)]
struct Part {
    function: Kept,
    /// Where it is defined.
    line: Option<Line>,
    takes_self: bool,
}

impl ScriptOfWorld {
    /// Compiles it and runs its top level, and gives what that printed too.
    pub fn new(bundle: Bundle) -> Result<(Self, Vec<String>), Error> {
        let source = Source::compile(bundle)?;
        let mut program = Program::load(&source).map_err(|failure| source.excerpt(&failure))?;
        let printed = std::mem::take(&mut program.top_level.printed);
        Ok((Self { source, program: Mutex::new(Some(program)) }, printed))
    }

    fn run(&self, part: usize, world: &mut WorldAccess) -> WorldResult {
        let slot = || self.program.lock().unwrap_or_else(PoisonError::into_inner);
        let held = slot().take();
        let result = held.map_or_else(|| Program::load(&self.source), Ok).and_then(|mut program| {
            let result = program.run(part, world);
            *slot() = Some(program);
            result
        });
        result.map_err(|mut failure| {
            failure.cause += &self.source.missing_param(&failure, world.params(), "the world").unwrap_or_default();
            self.source.located(&failure.for_world()).into()
        })
    }
}

/// The world's script, and what it printed at file level.
pub(crate) fn compile_for_world(bundle: Bundle) -> Result<(Arc<dyn WorldScript>, Vec<String>), Error> {
    ScriptOfWorld::new(bundle).map(|(script, printed)| (Arc::new(script) as _, printed))
}

/// Whether it compiles, and returns a `setup` or a `step`.
pub(crate) fn is_for_a_world(bundle: Bundle) -> bool {
    let program = Source::compile(bundle).ok().and_then(|source| Program::load(&source).ok());
    program.is_some_and(|program| program.parts.iter().any(Option::is_some))
}

impl WorldScript for ScriptOfWorld {
    fn setup(&self, world: &mut WorldAccess) -> WorldResult {
        self.run(0, world)
    }

    fn step(&self, world: &mut WorldAccess) -> WorldResult {
        self.run(1, world)
    }
}

impl Program {
    fn load(source: &Source) -> Result<Self, Failure> {
        let read = |frame: Frame, returned| Ok((returned, parts(frame, returned)?));
        let (top_level, objects, (returned, parts)) =
            TopLevel::run(source, &source.bytecode, TOP_LEVEL, api::install_for_world, read)?;
        Ok(Self { top_level, objects, returned, parts })
    }

    fn run(&mut self, part: usize, world: &mut WorldAccess) -> Result<(), Failure> {
        let Some(Part { function, line, takes_self }) = self.parts[part] else { return Ok(()) };
        let cells = world.context().fields().iter().map(|field| field.values().len()).sum();
        let allowance = world_allowance(world.context().scenario().rules(), world.headcount(), cells);
        let turn = WorldTurn::new(world.lend(), &self.objects);
        let TopLevel { machine, seal, .. } = &mut self.top_level;
        let result = machine.run_as::<WorldRole, _>(&turn, allowance, |frame| {
            if takes_self {
                called(function, (self.returned, self.objects.world)).lend(frame, |_| ());
            } else {
                called(function, self.objects.world).lend(frame, |_| ());
            }
            Ok(match seal.restore(frame) {
                Some(assignment) => Err(assignment),
                None => turn.keep_memory(frame).map_err(|cause| Failure::leftover(&cause)),
            })
        });
        let result = result.unwrap_or_else(|stopped| Err(self.top_level.recover::<WorldRole>(stopped, &turn)));
        result.map_err(|failure| Failure { line: failure.line.or(line), ..failure })
    }
}

fn parts(frame: Frame, returned: Kept) -> Result<[Option<Part>; 2], String> {
    if !returned.lend(frame, |value| matches!(value, Value::Table(_))) {
        return Err(
            "the world's script must end by returning a table, as in `return { step = function(world) ... end }`"
                .to_owned(),
        );
    }
    let [setup, step] = PARTS.map(|name| {
        indexed(returned, name).lend(frame, |value| match value {
            Value::Nil => Ok(None),
            Value::Function(function) => {
                let (line, takes_self) = (function.line(), is_method(function));
                Ok(Some(Part { function: Kept::new(frame, value), line, takes_self }))
            }
            _ => Err(format!("{name} must be a function")),
        })
    });
    let parts = [setup?, step?];
    // A function that would never be called is probably misnamed.
    let missing = || PARTS.into_iter().zip(parts).filter(|(_, part)| part.is_none()).map(|(name, _)| name);
    let mut misnamed = Vec::new();
    returned.lend_table(frame, |table| {
        table.each_entry(|key, value| {
            if let (Value::Text(name), Value::Function(_)) = (key, value) {
                let name = String::from_utf8_lossy(name).into_owned();
                let is_slip = !PARTS.contains(&name.as_str()) && closest(&name, missing()).is_some();
                misnamed.extend((is_slip || missing().count() == PARTS.len()).then_some(name));
            }
            Ok::<_, String>(())
        })
    })?;
    misnamed
        .into_iter()
        .min()
        .map_or(Ok(parts), |name| Err(unknown("function of the world's script", &name, missing())))
}
