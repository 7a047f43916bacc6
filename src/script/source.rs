//! A script's text: compiling it, and showing where in it something failed.

use std::ops::Range;
use std::sync::LazyLock;

use mlua::chunk::Compiler;
use rustc_hash::FxHashMap;

use super::library;
use super::machine::Failure;
use super::order::with_ordered_loops;
use super::tokens::{assigned_names, tokens};
use crate::organism::Table;
use crate::words::{clipped, closest, quoted};
use crate::{Error, ErrorKind};

const LARGEST_SCRIPT: usize = 1 << 20;
const LONGEST_CAUSE: usize = 300;
const USE_MEMORY: &str = "keep what an animal should remember in me.memory";

pub(super) struct ScriptSource {
    name: String,
    text: String,
    bytecode: Vec<u8>,
    /// The names that it may assign to, and where.
    assigned: FxHashMap<String, usize>,
}

impl ScriptSource {
    pub fn compile(name: &str, text: &str) -> Result<Self, Error> {
        let name = clipped(name, 200).into_owned();
        if text.len() > LARGEST_SCRIPT {
            let cause = format!("the script is longer than the limit of {} MB", LARGEST_SCRIPT >> 20);
            return Err(Error::in_file(ErrorKind::Script, name, cause));
        }
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let mut source = Self { name, text, bytecode: Vec::new(), assigned: FxHashMap::default() };
        // Luau would take it for the end of the file.
        if let Some(at) = source.text.find('\0') {
            return Err(Error::in_text(
                ErrorKind::Script,
                &source.name,
                &source.text,
                at..at + 1,
                "the script holds a NUL character",
            ));
        }
        // Mistakes are found in the text as it was written.
        let compiled = bytecode(&source.text).and_then(|_| bytecode(&with_ordered_loops(&source.text)));
        source.bytecode = compiled.map_err(|cause| source.excerpt(&format!("script:{cause}").into()))?;
        source.assigned = assigned_names(&source.text).into_iter().map(|(name, at)| (name.to_owned(), at)).collect();
        Ok(source)
    }

    pub fn bytecode(&self) -> &[u8] {
        &self.bytecode
    }

    /// `file:line: cause`.
    pub fn one_line(&self, failure: &Failure) -> String {
        match explain(failure) {
            (Some(line), cause) => format!("{}:{line}: {cause}", self.name),
            (None, cause) => format!("{}: {cause}", self.name),
        }
    }

    /// `file:line:column: cause`, then the line, underlined.
    pub fn excerpt(&self, failure: &Failure) -> Error {
        match explain(failure) {
            (Some(line), cause) => {
                Error::in_text(ErrorKind::Script, &self.name, &self.text, self.span(line, &cause), &cause)
            }
            (None, cause) => Error::in_file(ErrorKind::Script, &self.name, cause),
        }
    }

    /// Says which param is missing, if a failure is about nil and its line reads one that `params` lacks.
    pub fn missing_param(&self, failure: &Failure, params: &Table) -> Option<String> {
        let (line, cause) = explain(failure);
        let tokens = tokens(self.text.lines().nth(line?.checked_sub(1)?).filter(|_| cause.contains("nil"))?);
        let name = (0..tokens.len()).find_map(|start| match tokens[start..] {
            [(_, "params"), (_, "."), _, (_, "or"), ..] => None,
            [(_, "params"), (_, "."), (_, name), ..] if params.get(name).is_none() => Some(name),
            _ => None,
        })?;
        let hint = closest(name, params.named().map(|(name, _)| name))
            .map(|meant| format!("; did you mean {}?", quoted(meant)));
        Some(format!("; this species has no param {}{}", quoted(name), hint.unwrap_or_default()))
    }

    /// The token that `cause` says it got, if the line has just one such; or else the whole line.
    fn span(&self, line: usize, cause: &str) -> Range<usize> {
        let lines = || self.text.trim_end().split_inclusive('\n');
        let before = line.clamp(1, lines().count().max(1)) - 1;
        let (start, text) = (lines().take(before).map(str::len).sum::<usize>(), lines().nth(before).unwrap_or(""));
        let culprit = cause.split_once("got '").and_then(|(_, rest)| rest.split_once('\'')).map(|(token, _)| token);
        let marked = culprit.filter(|token| text.matches(token).count() == 1).unwrap_or(text.trim());
        let start = start + text.find(marked).unwrap_or(0);
        start..start + marked.len()
    }

    /// Whether an outer local of this name could change. A built-in's have no names.
    pub fn may_assign(&self, local: &str) -> bool {
        static IN_PRELUDE: LazyLock<FxHashMap<&str, usize>> = LazyLock::new(|| assigned_names(library::PRELUDE));
        local.is_empty() || self.assigned.contains_key(local) || IN_PRELUDE.contains_key(local)
    }

    /// The failure of a turn that changed the file-level local of this name.
    pub fn assignment_to(&self, local: &str) -> Failure {
        let line = self.assigned.get(local).map(|&at| self.text[..at].matches('\n').count() + 1);
        let what = if line.is_none() { "an iterator made".to_owned() } else { format!("`{local}`, declared") };
        Failure {
            line,
            cause: format!("{what} at file level, is shared by all animals and cannot change; {USE_MEMORY}"),
        }
    }
}

/// The error is `line: cause`.
pub(super) fn bytecode(text: &str) -> Result<Vec<u8>, String> {
    // Debug level 2 keeps the names of outer locals.
    let compiler =
        Compiler::new().set_optimization_level(2).set_debug_level(2).set_disabled_builtins(library::replaced_names());
    compiler.compile(text).map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => message,
        other => other.to_string(),
    })
}

/// The line, and the cause in a user's terms.
fn explain(failure: &Failure) -> (Option<usize>, String) {
    let after_place = |chunk: &str| {
        let (line, cause) = failure.cause.strip_prefix(chunk)?.split_once(": ")?;
        Some((line.parse().ok()?, cause))
    };
    let (line, cause) = match (after_place("script:"), after_place("prelude:")) {
        (Some((line, cause)), _) => (Some(line), cause),
        (_, Some((_, cause))) => (failure.line, cause),
        _ => (failure.line, failure.cause.as_str()),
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
    (line, cause)
}
