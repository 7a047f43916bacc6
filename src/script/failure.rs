//! Why a script stopped, in a user's terms.

use super::vm::{Line, Stop, Stopped, file_of};
use crate::words::clipped;

const MAX_CAUSE_LENGTH: usize = 300;
const USE_MEMORY: &str = "keep what an animal should remember in me.memory";

#[derive(Debug)]
pub(super) struct Failure {
    pub kind: Kind,
    pub line: Option<Line>,
    pub cause: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Error,
    OutOfSteps,
    OutOfRoom,
    OutOfTime,
    /// The turn ran to its end, but left behind what cannot be kept. That gives no line.
    Leftover,
}

impl Failure {
    /// An error of Luau's, which may begin with its place. `running` is the script's line at the time.
    pub fn error(text: &str, running: Option<Line>) -> Self {
        let (mut line, mut cause) = (running, text);
        // An error that is caught and raised again gains a place each time. The last is where it began.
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
        Self { kind: Kind::Error, line, cause }
    }

    /// The same, with its advice meant for the world's script.
    pub fn for_world(self) -> Self {
        let cause = self.cause.replace(USE_MEMORY, "keep what should be remembered in world.memory");
        let cause =
            cause.replace("is shared by all animals and cannot change", "would not be saved and so cannot change");
        let hint = if self.kind == Kind::OutOfSteps { " If not, raise rules.script_budget" } else { "" };
        Self { cause: cause + hint, ..self }
    }

    pub fn leftover(cause: &str) -> Self {
        Self { kind: Kind::Leftover, line: None, cause: clipped(cause, MAX_CAUSE_LENGTH).into_owned() }
    }

    /// A turn changed the file-level local of this name, or else one that is an iterator's own.
    pub fn assignment_to(local: Option<&str>) -> Self {
        let what = local.map_or("an iterator made".to_owned(), |local| format!("`{local}`, declared"));
        Self::leftover(&format!("{what} at file level, is shared by all animals and cannot change; {USE_MEMORY}"))
    }
}

/// Splits `chunk:line: cause`.
fn split_place(text: &str) -> Option<(&str, usize, &str)> {
    let (chunk, rest) = text.split_once(':').filter(|(chunk, _)| file_of(chunk).is_some() || *chunk == "prelude")?;
    let (line, cause) = rest.split_once(": ")?;
    Some((chunk, line.parse().ok()?, cause))
}

impl From<Stopped> for Failure {
    fn from(Stopped { why, line }: Stopped) -> Self {
        let (kind, cause) = match why {
            Stop::OutOfRoom(bytes) => {
                (Kind::OutOfRoom, format!("the script needs more than its {} MB of working memory", bytes >> 20))
            }
            Stop::OutOfSteps(steps) => {
                (Kind::OutOfSteps, format!("the script ran past its budget of {steps} steps; is a loop endless?"))
            }
            Stop::OutOfTime(time) => (
                Kind::OutOfTime,
                format!(
                    "the script took more than {} seconds without spending its budget; does it work on huge strings?",
                    time.as_secs()
                ),
            ),
            Stop::Error(Some(text)) => return Self::error(&text, line),
            Stop::Error(None) => (Kind::Error, "error was called with something that is not text".to_owned()),
        };
        Self { kind, line, cause }
    }
}
