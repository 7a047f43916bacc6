//! Errors in a scenario, and how they are shown.

use std::fmt;
use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use super::syntax::{parse, value_of};
use crate::words::clipped;
use crate::{Error, ErrorKind};

/// More errors than this would scroll the first out of view.
const MAX_SHOWN: usize = 8;

/// The keys and list positions that lead to a value, as in `species.fox.count`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct KeyPath(pub Vec<String>);

/// Builds a [`KeyPath`] from anything printable.
macro_rules! key_path {
    ($($key:expr),*) => {
        $crate::scenario::KeyPath(vec![$($key.to_string()),*])
    };
}
pub(crate) use key_path;

impl KeyPath {
    pub fn join(&self, key: &str) -> Self {
        Self([&self.0[..], &[key.to_owned()]].concat())
    }
}

impl fmt::Display for KeyPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&clipped(&self.0.join("."), 100))
    }
}

/// The text that a scenario came from, kept so that later errors can point into it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScenarioText {
    /// The file as the user named it.
    pub name: String,
    pub text: std::sync::Arc<str>,
    /// Keys whose values came from a setting, not from the text.
    pub overridden: Vec<KeyPath>,
}

#[derive(Debug)]
struct Problem {
    path: KeyPath,
    span: Option<Range<usize>>,
    /// If it has a location, that is in another file, such as a script.
    cause: Error,
}

/// Collects errors, so that several are reported at once.
#[derive(Debug, Default)]
pub(crate) struct Problems {
    shown: Vec<Problem>,
    count: usize,
    /// What is allowed, but may not be what was meant.
    pub warnings: Vec<String>,
}

impl Problems {
    pub fn add(&mut self, path: KeyPath, cause: impl Into<String>) {
        self.add_at(&path, None, || cause.into());
    }

    /// `cause` is called only for errors that will be shown.
    pub fn add_at(&mut self, path: &KeyPath, span: Option<Range<usize>>, cause: impl FnOnce() -> String) {
        self.add_error_at(path, span, || Error::new(ErrorKind::Scenario, cause()));
    }

    /// Adds what went wrong with something that the key names.
    pub fn add_error(&mut self, path: KeyPath, error: Error) {
        self.add_error_at(&path, None, || error);
    }

    pub fn add_error_at(&mut self, path: &KeyPath, span: Option<Range<usize>>, cause: impl FnOnce() -> Error) {
        self.count += 1;
        if self.shown.len() < MAX_SHOWN {
            self.shown.push(Problem { path: path.clone(), span, cause: cause() });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether there are so many that looking for more is not worth the time.
    pub fn is_full(&self) -> bool {
        self.count >= 10 * MAX_SHOWN
    }

    /// `Ok` if there were none.
    pub fn check(self, source: &ScenarioText) -> Result<(), Error> {
        if self.is_empty() { Ok(()) } else { Err(self.into_error(source)) }
    }

    pub fn into_error(self, source: &ScenarioText) -> Error {
        let needs_tree = self.shown.iter().any(|problem| problem.span.is_none());
        let tree = needs_tree.then(|| parse(&source.text).ok()).flatten();
        let more = match self.count.saturating_sub(MAX_SHOWN) {
            0 => String::new(),
            _ if self.is_full() => "\n…and many more".to_owned(),
            more => format!("\n…and {more} more"),
        };
        let reports = self.shown.into_iter().map(|problem| source.report(problem, tree.as_ref()));
        let all = reports.reduce(|first, next| first.reworded(|text| format!("{text}\n{next}")));
        all.expect("there is a problem").reworded(|text| text + &more)
    }
}

impl ScenarioText {
    pub fn error(&self, path: KeyPath, cause: impl Into<String>) -> Error {
        let mut problems = Problems::default();
        problems.add(path, cause);
        problems.into_error(self)
    }

    fn report(&self, Problem { path, span, cause }: Problem, tree: Option<&Value>) -> Error {
        let (kind, key) = (cause.kind(), (!path.0.is_empty()).then(|| path.0.join(".")));
        // An error in a script has its own location and excerpt.
        if cause.location().column.is_some() {
            return cause.under_key(key);
        }
        let cause = if key.is_some() { format!("{path}: {cause}") } else { cause.to_string() };
        let is_from_a_setting = span.is_none() && self.overridden.iter().any(|set| path.0.starts_with(&set.0));
        let error = match span.or_else(|| tree.map(|tree| locate(tree, &path.0))) {
            _ if is_from_a_setting => Error::in_file(kind, &self.name, &cause)
                .reworded(|_| format!("{}, with a setting changed: {cause}", clipped(&self.name, 200))),
            Some(span) => Error::in_text(kind, &self.name, &self.text, span, cause),
            None => Error::in_file(kind, &self.name, cause),
        };
        error.under_key(key)
    }
}

/// The value at `keys`, or the deepest one on the way that is written.
fn locate(value: &Value, keys: &[String]) -> Range<usize> {
    let inner = keys.first().and_then(|key| match value {
        Value::Array(list) => list.elements.get(key.parse::<usize>().ok()?),
        Value::Object(object) => value_of(object, key),
        _ => None,
    });
    inner.map_or(value.start()..value.end(), |inner| locate(inner, &keys[1..]))
}
