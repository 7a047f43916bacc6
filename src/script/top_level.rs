//! A script and its modules, run in a new machine and sealed. What the script is for is the caller's business.

use super::api::{self, FileLevel, Loading};
use super::failure::Failure;
use super::sandbox::{self, Seal, TOP_LEVEL};
use super::source::Source;
use super::vm::{Allowance, Bytecode, Frame, Kept, Lend, Machine, Role, Stop, Stopped, Value, called};

/// For turning an error into text, which may call the script's `__tostring`.
const STEPS_TO_SHOW: u32 = 50_000;

/// A machine in which a script's top level has run.
pub(super) struct TopLevel {
    pub machine: Machine,
    pub seal: Seal,
    describe: Kept,
    pub printed: Vec<String>,
}

impl TopLevel {
    /// `install` gives the machine its classes, and `read` looks at what the script returns.
    /// `bytecode` is that of each of the source's files.
    pub fn run<Objects, Returned>(
        source: &Source,
        bytecode: &[Bytecode],
        allowance: Allowance,
        install: impl FnOnce(Frame) -> Objects,
        read: impl FnOnce(Frame, Kept) -> Result<Returned, String>,
    ) -> Result<(Self, Objects, Returned), Failure> {
        let mut machine = sandbox::new_machine()?;
        let (describe, objects) = machine.run(Allowance::UNLIMITED, |frame| {
            api::install_points(frame);
            Ok((sandbox::open(frame, &api::HOST)?, install(frame)))
        })?;
        // Luau fixes the globals that a file finds as it is loaded, so all are loaded before any can set one.
        let top_levels: Vec<_> =
            machine.run(allowance, |frame| Ok(bytecode.iter().map(|file| Kept::new(frame, file)).collect()))?;
        machine.settle();
        let file_level = FileLevel::new(source, &top_levels);
        let loaded = machine.run_as::<Loading, _>(&file_level, allowance, |frame| {
            let (seal, value) = Seal::around(frame, called(top_levels[0], ()))?;
            Ok((seal, read(frame, value)?))
        });
        let loaded = loaded.map_err(|stopped| explain::<Loading>(stopped, &mut machine, &file_level, describe));
        let (seal, returned) = file_level.judge(loaded)?;
        machine.settle();
        Ok((Self { machine, seal, describe, printed: file_level.into_printed() }, objects, returned))
    }

    /// Why a later run stopped. It also puts back the file-level locals that the run changed.
    #[cold]
    pub fn recover<Of: Role>(&mut self, stopped: Stopped, turn: &Of::Turn<'_>) -> Failure {
        let failure = explain::<Of>(stopped, &mut self.machine, turn, self.describe);
        self.machine
            .run(Allowance::UNLIMITED, |frame| Ok(self.seal.restore(frame)))
            .map_or_else(Into::into, |_| failure)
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
