//! Runs a script and its modules in a new machine, and freezes the result, for any role.

use super::api::{self, LoadContext, LoadRole};
use super::failure::Failure;
use super::sandbox::{self, FrozenState, TOP_LEVEL};
use super::source::ScriptSource;
use super::vm::{
    Bytecode, Limits, LuaRef, LuaValue, Machine, Role, RunError, StackFrame, StopReason, WithValue, called,
};

/// For turning an error into text, which may call the script's `__tostring`.
const STEPS_TO_SHOW: u32 = 50_000;

/// A machine in which a script's top level has run.
pub(super) struct TopLevel {
    pub machine: Machine,
    pub frozen: FrozenState,
    describe: LuaRef,
    pub printed: Vec<String>,
}

impl TopLevel {
    /// `install` gives the machine its classes, and `read` looks at what the script returns.
    /// `bytecode` is that of each of the source's files.
    pub fn run<Objects, Returned>(
        source: &ScriptSource,
        bytecode: &[Bytecode],
        limits: Limits,
        install: impl FnOnce(StackFrame) -> Objects,
        read: impl FnOnce(StackFrame, LuaRef) -> Result<Returned, String>,
    ) -> Result<(Self, Objects, Returned), Failure> {
        let mut machine = sandbox::new_machine()?;
        let (describe, objects) = machine.run(Limits::UNLIMITED, |frame| {
            api::install_points(frame);
            api::install_random(frame);
            Ok((sandbox::open(frame, &api::HOST)?, install(frame)))
        })?;
        // Luau resolves the globals that exist when a file is loaded, so all files are loaded before any runs.
        let top_levels: Vec<_> = machine.run(limits, |frame| {
            Ok(api::with_random_hidden(frame, || bytecode.iter().map(|file| LuaRef::new(frame, file)).collect()))
        })?;
        machine.set_baseline();
        let context = LoadContext::new(source, &top_levels);
        let loaded = machine.run_as::<LoadRole, _>(&context, limits, |frame| {
            let (frozen, value) = FrozenState::after(frame, called(top_levels[0], ()))?;
            Ok((frozen, read(frame, value)?))
        });
        let loaded = loaded.map_err(|stopped| explain::<LoadRole>(stopped, &mut machine, &context, describe));
        let (frozen, returned) = context.finish(loaded)?;
        machine.set_baseline();
        Ok((Self { machine, frozen, describe, printed: context.into_printed() }, objects, returned))
    }

    /// Why a later run stopped. It also puts back the file-level locals that the run changed.
    #[cold]
    pub fn recover<Of: Role>(&mut self, stopped: RunError, turn: &Of::Context<'_>) -> Failure {
        let failure = explain::<Of>(stopped, &mut self.machine, turn, self.describe);
        self.machine.run(Limits::UNLIMITED, |frame| Ok(self.frozen.restore(frame))).map_or_else(Into::into, |_| failure)
    }
}

/// Shows an error that is not text as `print` would.
#[cold]
fn explain<Of: Role>(stopped: RunError, machine: &mut Machine, turn: &Of::Context<'_>, describe: LuaRef) -> Failure {
    let show = |frame: StackFrame| {
        called(describe, LuaRef::spare(frame)).with_value(frame, |shown| match shown {
            LuaValue::Text(text) => Ok(format!("error was called with {}", String::from_utf8_lossy(text))),
            _ => Err(String::new()),
        })
    };
    match (stopped.why == StopReason::Error(None))
        .then(|| machine.run_as::<Of, _>(turn, Limits { steps: STEPS_TO_SHOW, ..TOP_LEVEL }, show))
    {
        Some(Ok(text)) => Failure::error(&text, stopped.line),
        _ => stopped.into(),
    }
}
