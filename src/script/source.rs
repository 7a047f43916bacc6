//! The text of a script and its modules: compiling it, and showing where in it something failed.

use std::sync::OnceLock;

use super::error_span;
use super::failure::Failure;
use super::vm::{Bytecode, Inlining, Line};
use super::{sandbox, syntax};
use crate::organism::{Table, Value};
use crate::scenario::limits::MAX_SCRIPT_BYTES;
use crate::scenario::{Bundle, ScriptFile};
use crate::words::{clipped, closest, quoted, same_key};
use crate::{Error, ErrorKind};

/// Every fault searches its line for a hint, which would be slow for a whole script on one line.
const LONGEST_SEARCHED: usize = 2000;

pub(super) struct ScriptSource {
    files: Vec<ScriptFile>,
    /// One for each file.
    pub bytecode: Vec<Bytecode>,
    without_inlining: OnceLock<Option<Vec<Bytecode>>>,
}

impl ScriptSource {
    pub fn compile(Bundle { mut files }: Bundle) -> Result<Self, Error> {
        for file in &mut files {
            file.name = clipped(&file.name, 200).into_owned();
            file.text = file.text.trim_start_matches('\u{feff}').into();
        }
        let bytecode = files.iter().enumerate().map(|(place, file)| compile(place, file)).collect::<Result<_, _>>()?;
        Ok(Self { files, bytecode, without_inlining: OnceLock::new() })
    }

    /// The file that a failure is in. A script can fake a location in a file that it does not have.
    fn file(&self, line: Option<Line>) -> &ScriptFile {
        line.and_then(|line| self.files.get(line.file)).unwrap_or(&self.files[0])
    }

    /// `file:line: cause`.
    pub fn located(&self, Failure { line, cause, .. }: &Failure) -> Error {
        let name = &self.file(*line).name;
        match line {
            Some(line) => Error::on_line(ErrorKind::Script, name, line.number, cause),
            None => Error::in_file(ErrorKind::Script, name, cause),
        }
    }

    /// `file:line:column: cause`, then the line, underlined.
    pub fn excerpt(&self, Failure { line, cause, .. }: &Failure) -> Error {
        let file = self.file(*line);
        let refused = file.requires.iter().find(|(path, _)| *cause == Self::cannot_require(path));
        match refused {
            Some((_, Err(reason))) => excerpt(file, *line, &format!("{cause}: {reason}")),
            _ => excerpt(file, *line, cause),
        }
    }

    /// The file that `path` leads to, or why there is none, if `file` requires that literal path.
    pub fn required(&self, file: usize, path: &str) -> Option<&Result<usize, String>> {
        self.files.get(file)?.requires.get(path)
    }

    /// The error for a module that is not there, to which [`Self::excerpt`] adds the reason.
    pub fn cannot_require(path: &str) -> String {
        format!("cannot require {}", quoted(path))
    }

    /// Says which param is missing, if a failure is about nil and its line reads one that `params` lacks.
    pub fn missing_param(&self, failure: &Failure, params: &Table, owner: &str) -> Option<String> {
        let line = self.line_of_nil(failure)?;
        let name = syntax::params_without_default(line).into_iter().find(|name| params.get(name).is_none())?;
        let hint = closest(name, params.named().map(|(name, _)| name))
            .map(|meant| format!("; did you mean {}?", quoted(meant)));
        Some(format!("; {owner} has no param {}{}", quoted(name), hint.unwrap_or_default()))
    }

    /// A hint for a failure on a nil, where its line names a table's column in another case or spelling.
    pub fn misspelt_column(&self, failure: &Failure, tables: &Table) -> Option<String> {
        let line = self.line_of_nil(failure)?;
        let keys = line
            .split('.')
            .skip(1)
            .filter_map(|rest| rest.split(|mark: char| !mark.is_alphanumeric() && mark != '_').next());
        tables.named().find_map(|(name, _)| {
            let Value::Table(row) = tables.table(name)?.list().next()? else { return None };
            let mut absent = keys.clone().filter(|key| row.get(key).is_none());
            let (heading, _) = absent.find_map(|key| row.named().find(|(heading, _)| same_key(key, heading)))?;
            Some(format!("; the table {} spells a column {}", quoted(name), quoted(heading)))
        })
    }

    /// The text of a failure's line, if the failure is about nil and the line is short enough to search.
    fn line_of_nil(&self, failure: &Failure) -> Option<&str> {
        let line = failure.line.filter(|_| failure.cause.contains("nil"))?;
        let text = self.file(Some(line)).text.lines().nth(line.number.checked_sub(1)?)?;
        (text.len() <= LONGEST_SEARCHED).then_some(text)
    }

    /// The same files compiled so that `error`'s level counts every call.
    pub fn without_inlining(&self) -> Option<&[Bytecode]> {
        let compile = || {
            let files = self.files.iter().enumerate();
            files.map(|(place, file)| sandbox::compile(place, &file.text, Inlining::Off).ok()).collect()
        };
        self.without_inlining.get_or_init(compile).as_deref()
    }
}

fn compile(place: usize, file: &ScriptFile) -> Result<Bytecode, Error> {
    let ScriptFile { name, text, .. } = file;
    if text.len() > MAX_SCRIPT_BYTES {
        let cause = format!("the script is longer than the limit of {} MB", MAX_SCRIPT_BYTES >> 20);
        return Err(Error::in_file(ErrorKind::Script, name, cause));
    }
    // Luau would take it for the end of the file.
    if let Some(at) = text.find('\0') {
        return Err(Error::in_text(ErrorKind::Script, name, text, at..at + 1, "the script holds a NUL character"));
    }
    let compile = |text: &str| {
        sandbox::compile(place, text, Inlining::On).map_err(|it| Failure::error(&format!("script:{it}"), None))
    };
    compile(text).map_err(|Failure { line, cause, .. }| {
        let Some(line) = line else { return excerpt(file, None, &cause) };
        let span =
            error_span::of_syntax_error(text, line.number, &cause, |text| Some(compile(text).err()?.line?.number));
        Error::in_text(ErrorKind::Script, name, text, span, cause)
    })
}

fn excerpt(ScriptFile { name, text, .. }: &ScriptFile, line: Option<Line>, cause: &str) -> Error {
    match line {
        Some(line) => {
            Error::in_text(ErrorKind::Script, name, text, error_span::in_line(text, line.number, cause), cause)
        }
        None => Error::in_file(ErrorKind::Script, name, cause),
    }
}
