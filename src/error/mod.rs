mod excerpt;

use std::fmt;
use std::ops::Range;
use std::path::PathBuf;

use crate::words::clipped;
use excerpt::Excerpt;

/// Something could not be read, written or done. Its text is written for the user, and names the
/// file, line and key where there is one.
///
/// ```
/// use terrarium::{ErrorKind, Location, Scenario};
///
/// let error = Scenario::from_json("{ \"world\": {\n \"width\": -1, \"height\": 700 } }").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Scenario);
/// assert!(matches!(error.location(), Location { line: Some(2), key: Some(key), .. } if key == "world.width"));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    location: Box<Location>,
    text: String,
}

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file could not be read or written.
    File,
    /// A scenario, or a setting for one, has a mistake.
    Scenario,
    /// A script does not compile, or fails at file level.
    Script,
    /// A save is cut short or altered, or is not a save.
    Damaged,
    /// A file is of a later format than this release reads.
    TooNew,
    /// What was asked cannot be done: there is no such name, no room, or a value makes no sense.
    Refused,
    /// The machine lacks something, such as threads or graphics. Only the program meets this.
    #[doc(hidden)]
    System,
}

/// Where an [`Error`]'s cause is, as far as that is known. Of several mistakes, it is the first one's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// The file as it was named, or a built-in scenario's name.
    pub file: Option<PathBuf>,
    /// The line, from 1.
    pub line: Option<usize>,
    /// The character in that line, from 1.
    pub column: Option<usize>,
    /// A scenario's key, dotted as in `species.fox.count`.
    pub key: Option<String>,
}

impl Error {
    /// What sort of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Where its cause is.
    pub fn location(&self) -> &Location {
        &self.location
    }

    pub(crate) fn new(kind: ErrorKind, text: impl Into<String>) -> Self {
        Self { kind, location: Box::default(), text: text.into() }
    }

    pub(crate) fn refused(text: impl Into<String>) -> Self {
        Self::new(ErrorKind::Refused, text)
    }

    /// `file: cause`.
    pub(crate) fn in_file(kind: ErrorKind, file: impl Into<PathBuf>, cause: impl fmt::Display) -> Self {
        Self::at(kind, Location { file: Some(file.into()), ..Location::default() }, cause)
    }

    /// `file:line: cause`.
    pub(crate) fn on_line(kind: ErrorKind, file: impl Into<PathBuf>, line: usize, cause: impl fmt::Display) -> Self {
        Self::at(kind, Location { file: Some(file.into()), line: Some(line), ..Location::default() }, cause)
    }

    /// `file:line:column: cause`, then that line of `text` with `span` underlined.
    pub(crate) fn in_text(
        kind: ErrorKind,
        file: impl Into<PathBuf>,
        text: &str,
        span: Range<usize>,
        cause: impl fmt::Display,
    ) -> Self {
        let Excerpt { line, column, underlined } = Excerpt::of(text, span);
        let location = Location { file: Some(file.into()), line: Some(line), column: Some(column), key: None };
        Self::at(kind, location, format_args!("{cause}\n{underlined}"))
    }

    fn at(kind: ErrorKind, location: Location, cause: impl fmt::Display) -> Self {
        let file = location.file.as_deref().map(|file| file.display().to_string()).unwrap_or_default();
        let numbers: String = location.line.iter().chain(&location.column).map(|number| format!(":{number}")).collect();
        Self { kind, text: format!("{}{numbers}: {cause}", clipped(&file, 300)), location: Box::new(location) }
    }

    pub(crate) fn under_key(mut self, key: Option<String>) -> Self {
        self.location.key = key;
        self
    }

    /// The same kind and location, with different text.
    pub(crate) fn reworded(self, text: impl FnOnce(String) -> String) -> Self {
        Self { text: text(self.text), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

// The plain text, because `main` returning an error prints this form.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

impl std::error::Error for Error {}
