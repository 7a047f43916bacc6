//! A script's text: compiling it, and showing where in it something failed.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::failure::Failure;
use super::vm::{Bytecode, Inlining};
use super::{sandbox, syntax};
use crate::organism::Table;
use crate::words::{clipped, closest, quoted};
use crate::{Error, ErrorKind};

const LARGEST_SCRIPT: usize = 1 << 20;
/// Every fault searches its line for a hint, which would be slow for a whole script on one line.
const LONGEST_SEARCHED: usize = 2000;

pub(super) struct Source {
    name: String,
    text: String,
    pub bytecode: Bytecode,
    without_inlining: OnceLock<Option<Bytecode>>,
    /// The names that it may assign to.
    assigned: FxHashSet<String>,
    called_methods: FxHashSet<String>,
}

impl Source {
    pub fn compile(name: &str, text: &str) -> Result<Self, Error> {
        let name = clipped(name, 200).into_owned();
        if text.len() > LARGEST_SCRIPT {
            let cause = format!("the script is longer than the limit of {} MB", LARGEST_SCRIPT >> 20);
            return Err(Error::in_file(ErrorKind::Script, name, cause));
        }
        let text = text.trim_start_matches('\u{feff}');
        // Luau would take it for the end of the file.
        if let Some(at) = text.find('\0') {
            return Err(Error::in_text(ErrorKind::Script, name, text, at..at + 1, "the script holds a NUL character"));
        }
        let bytecode = sandbox::compile(text, Inlining::On)
            .map_err(|error| excerpt(&name, text, &Failure::error(&format!("script:{error}"), None)))?;
        let assigned = syntax::assigned_names(text).into_iter().map(str::to_owned).collect();
        let called_methods = syntax::called_methods(text).into_iter().map(str::to_owned).collect();
        Ok(Self { name, text: text.to_owned(), bytecode, without_inlining: OnceLock::new(), assigned, called_methods })
    }

    /// `file:line: cause`.
    pub fn one_line(&self, Failure { line, cause, .. }: &Failure) -> String {
        match line {
            Some(line) => format!("{}:{line}: {cause}", self.name),
            None => format!("{}: {cause}", self.name),
        }
    }

    /// `file:line:column: cause`, then the line, underlined.
    pub fn excerpt(&self, failure: &Failure) -> Error {
        excerpt(&self.name, &self.text, failure)
    }

    /// Says which param is missing, if a failure is about nil and its line reads one that `params` lacks.
    pub fn missing_param(&self, failure: &Failure, params: &Table) -> Option<String> {
        let line =
            self.line(failure.line?).filter(|line| failure.cause.contains("nil") && line.len() <= LONGEST_SEARCHED)?;
        let name = syntax::params_without_default(line).into_iter().find(|name| params.get(name).is_none())?;
        let hint = closest(name, params.named().map(|(name, _)| name))
            .map(|meant| format!("; did you mean {}?", quoted(meant)));
        Some(format!("; this species has no param {}{}", quoted(name), hint.unwrap_or_default()))
    }

    pub fn defines_method(&self, line: usize) -> bool {
        syntax::defines_method(&self.text, line)
    }

    fn line(&self, number: usize) -> Option<&str> {
        self.text.lines().nth(number.checked_sub(1)?)
    }

    pub fn may_assign(&self, local: &str) -> bool {
        self.assigned.contains(local)
    }

    pub fn calls_method(&self, name: &str) -> bool {
        self.called_methods.contains(name)
    }

    /// If it uses `error`, the same script compiled so that `error`'s level counts every call.
    pub fn without_inlining(&self) -> Option<&Bytecode> {
        let compile = || sandbox::compile(&self.text, Inlining::Off).ok();
        self.without_inlining.get_or_init(|| syntax::words(&self.text).contains(&"error").then(compile)?).as_ref()
    }
}

fn excerpt(name: &str, text: &str, Failure { line, cause, .. }: &Failure) -> Error {
    match line {
        Some(line) => Error::in_text(ErrorKind::Script, name, text, span(text, *line, cause), cause),
        None => Error::in_file(ErrorKind::Script, name, cause),
    }
}

/// The token that `cause` says it got, if the line has just one such; or else the whole line.
fn span(text: &str, line: usize, cause: &str) -> Range<usize> {
    let lines = || text.trim_end().split_inclusive('\n');
    let before = line.clamp(1, lines().count().max(1)) - 1;
    let (start, text) = (lines().take(before).map(str::len).sum::<usize>(), lines().nth(before).unwrap_or(""));
    let culprit = cause.split_once("got '").and_then(|(_, rest)| rest.split_once('\'')).map(|(token, _)| token);
    let marked = culprit.filter(|token| text.matches(token).count() == 1).unwrap_or(text.trim());
    let start = start + text.find(marked).unwrap_or(0);
    start..start + marked.len()
}
