//! Why a script stopped, in a user's terms.

use super::vm::{Line, RunError, StopReason, file_of};
use crate::words::clipped;

const MAX_CAUSE_LENGTH: usize = 300;
pub(super) const USE_MEMORY: &str = "keep what an animal should remember in me.memory";

#[derive(Debug)]
pub(super) struct Failure {
    pub kind: FailureKind,
    pub line: Option<Line>,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FailureKind {
    Error,
    OutOfSteps,
    OutOfMemory,
    OutOfTime,
    /// The turn finished, but left memory that cannot be stored or changed a file-level local. This has no line.
    InvalidState,
}

impl Failure {
    /// Parses a Luau error, which may begin with its location. `running` is the script's line at the time.
    pub fn error(text: &str, running: Option<Line>) -> Self {
        let (mut line, mut cause) = (running, text);
        // An error that is caught and raised again gains a location each time. The last is where it began.
        while let Some((chunk, number, rest)) = split_place(cause) {
            (line, cause) = (file_of(chunk).map(|file| Line { file, number }).or(line), rest);
        }
        let cause = if cause.contains("modify a readonly table") {
            format!(
                "globals, file-level tables, params and what is read of an organism cannot change; write `local` for a new variable, and {USE_MEMORY}"
            )
        } else if cause.starts_with("attempt to perform arithmetic") && cause.contains("table") {
            format!("{cause}; a point, as `point(x, y)` makes, has +, -, * and /")
        } else if cause.starts_with("attempt to perform arithmetic") && cause.contains("userdata") {
            format!("{cause}; for an organism, work on its position")
        } else {
            clipped(cause, MAX_CAUSE_LENGTH).into_owned()
        };
        Self { kind: FailureKind::Error, line, cause }
    }

    /// The same, with its advice meant for the world's script.
    pub fn for_world(self) -> Self {
        let cause = self.cause.replace(USE_MEMORY, "keep what should be remembered in world.memory");
        let cause =
            cause.replace("is shared by all animals and cannot change", "would not be saved and so cannot change");
        let hint = if self.kind == FailureKind::OutOfSteps { " If not, raise rules.script_budget" } else { "" };
        Self { cause: cause + hint, ..self }
    }

    pub fn invalid_state(cause: &str) -> Self {
        Self { kind: FailureKind::InvalidState, line: None, cause: clipped(cause, MAX_CAUSE_LENGTH).into_owned() }
    }

    /// A turn changed the file-level local of this name, or else one that is an iterator's own.
    pub fn assignment_to(local: Option<&str>) -> Self {
        let what = local.map_or("an iterator made".to_owned(), |local| format!("`{local}`, declared"));
        Self::invalid_state(&format!("{what} at file level, is shared by all animals and cannot change; {USE_MEMORY}"))
    }
}

/// Splits `chunk:line: cause`.
fn split_place(text: &str) -> Option<(&str, usize, &str)> {
    let (chunk, rest) = text.split_once(':').filter(|(chunk, _)| file_of(chunk).is_some() || *chunk == "prelude")?;
    let (line, cause) = rest.split_once(": ")?;
    Some((chunk, line.parse().ok()?, cause))
}

impl From<RunError> for Failure {
    fn from(RunError { why, line }: RunError) -> Self {
        use FailureKind::{Error, OutOfMemory, OutOfSteps, OutOfTime};
        let (kind, cause) = match why {
            StopReason::OutOfMemory(bytes) => {
                (OutOfMemory, format!("the script needs more than its {} MB of working memory", bytes >> 20))
            }
            StopReason::OutOfSteps(steps) => {
                (OutOfSteps, format!("the script ran past its budget of {steps} steps; is a loop endless?"))
            }
            StopReason::OutOfTime(time) => (
                OutOfTime,
                format!(
                    "the script took more than {} seconds without spending its budget; does it work on huge strings?",
                    time.as_secs()
                ),
            ),
            StopReason::Error(Some(text)) => return Self::error(&text, line),
            StopReason::Error(None) => (Error, "error was called with something that is not text".to_owned()),
        };
        Self { kind, line, cause }
    }
}
