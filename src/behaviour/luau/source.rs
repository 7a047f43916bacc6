//! A script's text: compiling it, and showing where in it something failed.

use std::ops::Range;
use std::sync::LazyLock;

use mlua::chunk::Compiler;
use rustc_hash::FxHashMap;

use super::library;
use super::machine::Failure;
use super::tokens::{assigned_names, tokens};
use crate::scenario::located;
use crate::words::clipped;

const LARGEST_SCRIPT: usize = 1 << 20;
const LONGEST_CAUSE: usize = 300;
const USE_MEMORY: &str = "keep what an animal should remember in me.memory";

pub(super) struct Source {
    name: String,
    text: String,
    bytecode: Vec<u8>,
    /// The names that it may assign to, and where.
    assigned: FxHashMap<String, usize>,
}

impl Source {
    pub fn compile(name: &str, text: &str) -> Result<Self, String> {
        let name = clipped(name, 200).into_owned();
        if text.len() > LARGEST_SCRIPT {
            return Err(format!("{name}: the script is longer than the limit of {} MB", LARGEST_SCRIPT >> 20));
        }
        let text = text.trim_start_matches('\u{feff}').to_owned();
        let mut source = Self { name, text, bytecode: Vec::new(), assigned: FxHashMap::default() };
        // Luau would take it for the end of the file.
        if let Some(at) = source.text.find('\0') {
            return Err(located(&source.name, &source.text, at..at + 1, "the script holds a NUL character"));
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
    pub fn excerpt(&self, failure: &Failure) -> String {
        match explain(failure) {
            (Some(line), cause) => located(&self.name, &self.text, self.span(line, &cause), &cause),
            (None, _) => self.one_line(failure),
        }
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
    } else {
        clipped(cause, LONGEST_CAUSE).into_owned()
    };
    (line, cause)
}

/// Turns each `for .. in X do` into `for .. in __in_order(X) do`, on the same lines. Luau has no
/// other hook for a loop over a bare table, whose order would depend on addresses and history.
fn with_ordered_loops(text: &str) -> String {
    let (mut ordered, mut copied, mut depth) = (String::new(), 0, 0);
    // The loops that await their `do`: how deep in brackets each is, and whether it has an `in`.
    let mut loops: Vec<(i32, bool)> = Vec::new();
    let mut insert = |at: usize, addition: &str| {
        ordered.extend([&text[copied..at], addition]);
        copied = at;
    };
    for (at, token) in tokens(text) {
        match (token, loops.last_mut()) {
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            ("for" | "while", _) => loops.push((depth, false)),
            ("in", Some((_, has_in))) => {
                *has_in = true;
                insert(at + token.len(), " __in_order(");
            }
            ("do", Some(&mut (opened_at, has_in))) if opened_at == depth => {
                loops.pop();
                insert(at, if has_in { ")" } else { "" });
            }
            _ => {}
        }
    }
    ordered + &text[copied..]
}
