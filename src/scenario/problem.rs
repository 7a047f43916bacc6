//! Mistakes in a scenario, and how they are shown.

use std::fmt::{self, Write};
use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use unicode_width::UnicodeWidthStr;

use super::syntax::{parse, value_of};
use crate::Error;
use crate::words::clipped;

/// More than this many at once would bury the first.
const MOST_SHOWN: usize = 8;
/// Characters of a line that are shown on either side of a mistake.
const EXCERPT_MARGIN: usize = 50;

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

impl fmt::Display for KeyPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&clipped(&self.0.join("."), 100))
    }
}

/// The text that a scenario came from, kept so that later mistakes can be shown in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Source {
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
    cause: String,
}

/// Collects mistakes, so that several are reported at once.
#[derive(Debug, Default)]
pub(crate) struct Problems {
    shown: Vec<Problem>,
    count: usize,
}

impl Problems {
    pub fn add(&mut self, path: KeyPath, cause: impl Into<String>) {
        self.add_at(&path, None, || cause.into());
    }

    /// `cause` is only worked out for those that will be shown.
    pub fn add_at(&mut self, path: &KeyPath, span: Option<Range<usize>>, cause: impl FnOnce() -> String) {
        self.count += 1;
        if self.shown.len() < MOST_SHOWN {
            self.shown.push(Problem { path: path.clone(), span, cause: cause() });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Whether there are so many that looking for more is not worth the time.
    pub fn is_full(&self) -> bool {
        self.count >= 10 * MOST_SHOWN
    }

    /// `Ok` if there were none.
    pub fn check(self, source: &Source) -> Result<(), Error> {
        if self.is_empty() { Ok(()) } else { Err(self.into_error(source)) }
    }

    pub fn into_error(self, source: &Source) -> Error {
        let needs_tree = self.shown.iter().any(|problem| problem.span.is_none());
        let tree = needs_tree.then(|| parse(&source.text).ok()).flatten();
        let mut reports: Vec<String> = self.shown.iter().map(|problem| source.report(problem, tree.as_ref())).collect();
        if self.count > MOST_SHOWN {
            reports.push(if self.is_full() {
                "…and many more".to_owned()
            } else {
                format!("…and {} more", self.count - MOST_SHOWN)
            });
        }
        Error::new(reports.join("\n"))
    }
}

impl Source {
    pub fn error(&self, path: KeyPath, cause: impl Into<String>) -> Error {
        let mut problems = Problems::default();
        problems.add(path, cause);
        problems.into_error(self)
    }

    fn report(&self, Problem { path, span, cause }: &Problem, tree: Option<&Value>) -> String {
        // A mistake in a script comes with its own place and excerpt.
        if cause.contains('\n') {
            return cause.clone();
        }
        let name = clipped(&self.name, 200);
        let cause = if path.0.is_empty() { cause.clone() } else { format!("{path}: {cause}") };
        if span.is_none() && self.overridden.iter().any(|set| path.0.starts_with(&set.0)) {
            return format!("{name}, with a setting changed: {cause}");
        }
        match span.clone().or_else(|| tree.map(|tree| locate(tree, &path.0))) {
            Some(span) => located(&name, &self.text, span, &cause),
            None => format!("{name}: {cause}"),
        }
    }
}

/// `name:line:column: cause`, then the line with `span` underlined.
pub(crate) fn located(name: &str, text: &str, span: Range<usize>, cause: &str) -> String {
    let start = text.floor_char_boundary(span.start);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
    let end = text.floor_char_boundary(span.end).clamp(start, line_end);
    let (line, column) = (text[..start].matches('\n').count() + 1, text[line_start..start].chars().count() + 1);

    let skipped = (column - 1).saturating_sub(EXCERPT_MARGIN);
    let before: String = text[line_start..start].chars().skip(skipped).collect();
    let before = format!("{}{}", if skipped > 0 { "…" } else { "" }, clipped(&before, 4 * EXCERPT_MARGIN));
    let (marked, after) = (clipped(&text[start..end], EXCERPT_MARGIN), clipped(&text[end..line_end], EXCERPT_MARGIN));

    let mut report = format!("{name}:{line}:{column}: {cause}\n{line:>5} | {before}{marked}{after}\n");
    let gutter = line.to_string().len().max(5);
    let _ = write!(report, "{:gutter$} | {}{}", "", " ".repeat(before.width()), "^".repeat(marked.width().max(1)));
    report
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
