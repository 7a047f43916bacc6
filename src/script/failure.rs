//! Why a script stopped, in a user's terms.

use super::vm::{Stop, Stopped};
use crate::words::clipped;

const LONGEST_CAUSE: usize = 300;
const USE_MEMORY: &str = "keep what an animal should remember in me.memory";

#[derive(Debug)]
pub(super) struct Failure {
    pub line: Option<usize>,
    pub cause: String,
    pub is_out_of_room: bool,
}

impl Failure {
    /// An error of Luau's, which may begin with its place. `running` is the script's line at the time.
    pub fn error(text: &str, running: Option<usize>) -> Self {
        let after_place = |chunk: &str| {
            let (line, cause) = text.strip_prefix(chunk)?.split_once(": ")?;
            Some((line.parse().ok()?, cause))
        };
        let (line, cause) = match (after_place("script:"), after_place("prelude:")) {
            (Some((line, cause)), _) => (Some(line), cause),
            (_, Some((_, cause))) => (running, cause),
            _ => (running, text),
        };
        let cause = if cause.contains("modify a readonly table") {
            format!(
                "globals, file-level tables and params cannot change; write `local` for a new variable, and {USE_MEMORY}"
            )
        } else if cause.starts_with("attempt to perform arithmetic") && cause.contains("table") {
            format!("{cause}; for a point, work on its x and y")
        } else {
            clipped(cause, LONGEST_CAUSE).into_owned()
        };
        Self { line, cause, is_out_of_room: false }
    }

    /// A turn changed the file-level local of this name.
    pub fn assignment_to(local: &str, line: Option<usize>) -> Self {
        let what = if line.is_none() { "an iterator made".to_owned() } else { format!("`{local}`, declared") };
        Self::error(&format!("{what} at file level, is shared by all animals and cannot change; {USE_MEMORY}"), line)
    }
}

impl From<Stopped> for Failure {
    fn from(Stopped { why, line }: Stopped) -> Self {
        let is_out_of_room = matches!(why, Stop::OutOfRoom(_));
        let text = match why {
            Stop::OutOfRoom(bytes) => format!("the script needs more than its {} MB of working memory", bytes >> 20),
            Stop::OutOfSteps(steps) => format!("the script ran past its budget of {steps} steps; is a loop endless?"),
            Stop::Error(Some(text)) => text,
            Stop::Error(None) => "error was called with something that is not text".to_owned(),
        };
        Self { is_out_of_room, ..Self::error(&text, line) }
    }
}
