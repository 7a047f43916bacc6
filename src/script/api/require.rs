//! `require`, which runs each module once as a machine loads.

use std::cell::{Cell, RefCell};

use crate::scenario::check_module_path;
use crate::script::arguments::Arguments;
use crate::script::failure::Failure;
use crate::script::source::ScriptSource;
use crate::script::vm::{Call, CallResult, LuaRef, LuaValue, StackFrame, called};
use crate::words::quoted;

const MAX_DEPTH: usize = 32;

/// A script's files in a machine that is loading.
pub struct Modules<'m> {
    source: &'m ScriptSource,
    states: Vec<Cell<ModuleState>>,
    /// The files whose top levels are running, outermost first, each with the path that it was required by.
    running: RefCell<Vec<(usize, String)>>,
    /// The error for a computed path. If `pcall` could hide it, a script would think that an existing module was
    /// missing.
    refusal: Cell<Option<Failure>>,
}

#[derive(Clone, Copy)]
enum ModuleState {
    /// Holds the function that runs its top level.
    Waiting(LuaRef),
    Started,
    Returned(LuaRef),
}

impl<'m> Modules<'m> {
    /// `top_levels` has each file's, in order. The caller runs the first.
    pub fn new(source: &'m ScriptSource, top_levels: &[LuaRef]) -> Self {
        let waiting = top_levels.iter().skip(1).map(|&top_level| ModuleState::Waiting(top_level));
        let states = [ModuleState::Started].into_iter().chain(waiting).map(Cell::new).collect();
        Self { source, states, running: RefCell::new(vec![(0, String::new())]), refusal: Cell::default() }
    }

    /// Whether the top level of a module is running, and not only the script's own.
    pub(super) fn is_running_one(&self) -> bool {
        self.running.borrow().len() > 1
    }

    /// Why the script must be refused, even if it has caught the error.
    pub(super) fn refusal(&self) -> Option<Failure> {
        self.refusal.take()
    }

    pub(super) fn require(&self, call: &Call) -> CallResult {
        let LuaValue::Text(_) = call.argument(1) else {
            return Err(Arguments::of(call, "require").mismatch("a path in quotes, as in `require(\"./name\")`", 1));
        };
        let path = Arguments::of(call, "require").text(1)?;
        let refuse = |cause: &str| format!("{}: {cause}", ScriptSource::cannot_require(&path));
        check_module_path(&path).map_err(|cause| refuse(&cause))?;
        let file = match call.frame().line().and_then(|line| self.source.required(line.file, &path)) {
            Some(Ok(file)) => *file,
            // The cause depends on the disk, so it is added only where no script can catch it.
            Some(Err(_)) => return Err(ScriptSource::cannot_require(&path)),
            None => {
                let cause = refuse(
                    "modules are found before the script runs, so require needs a literal path, as in \
                     `require(\"./name\")`",
                );
                self.refusal.set(self.refusal().or_else(|| Some(Failure::error(&cause, call.frame().line()))));
                return Err(cause);
            }
        };
        call.returns(self.value_of(file, &path, call.frame()).map_err(|cause| refuse(&cause))?)
    }

    fn value_of(&self, file: usize, path: &str, frame: StackFrame) -> Result<LuaRef, String> {
        match self.states[file].get() {
            ModuleState::Returned(value) => Ok(value),
            ModuleState::Started => Err(self.why_unfinished(file, path)),
            ModuleState::Waiting(_) if self.running.borrow().len() > MAX_DEPTH => {
                Err(format!("modules may require each other at most {MAX_DEPTH} deep"))
            }
            ModuleState::Waiting(top_level) => {
                self.states[file].set(ModuleState::Started);
                self.running.borrow_mut().push((file, path.to_owned()));
                let _running = Running(self);
                let value = LuaRef::new(frame, called(top_level, ()));
                self.states[file].set(ModuleState::Returned(value));
                Ok(value)
            }
        }
    }

    fn why_unfinished(&self, file: usize, path: &str) -> String {
        let running = self.running.borrow();
        let Some(start) = running.iter().position(|(running, _)| *running == file) else {
            return "it failed when it was first required".to_owned();
        };
        let between = running[start + 1..].iter().map(|(_, path)| path.as_str());
        let circle: Vec<_> = [path].into_iter().chain(between).chain([path]).map(quoted).collect();
        format!("files cannot require each other in a circle: {}", circle.join(" -> "))
    }
}

/// Pops the innermost running module when dropped, so that an error that `pcall` catches pops it too.
struct Running<'r>(&'r Modules<'r>);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.running.borrow_mut().pop();
    }
}
