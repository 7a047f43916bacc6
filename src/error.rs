//! The library's one error, and the wording that its messages share.

use std::borrow::Cow;
use std::fmt;

/// Something could not be read, written or done. Its text is written for the user, and names the
/// file, line and key where there is one.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

// The plain text, because `main` returning an error prints this form.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// At most `limit` characters of a user's text, with nothing in it that a terminal would obey.
pub(crate) fn clipped(text: &str, limit: usize) -> Cow<'_, str> {
    if text.len() <= limit && !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let kept: String = characters.by_ref().take(limit).collect();
    Cow::Owned(if characters.next().is_some() { kept + "…" } else { kept })
}

/// A user's word, clipped and in quotes.
pub(crate) fn quoted(word: &str) -> String {
    format!("\"{}\"", clipped(word, 60))
}

/// The known word that `word` is probably a slip for.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = clipped(word, 60).to_lowercase();
    let distances = known
        .into_iter()
        .take(2000)
        .map(|known| (strsim::osa_distance(&word, &clipped(known, 60).to_lowercase()), known));
    let (distance, best) = distances.min()?;
    (distance <= (word.chars().count() + 1) / 3).then_some(best)
}

/// Says that `word` is no known `what`, with a suggestion or else the choices.
pub(crate) fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().take(2000).collect();
    let hint = match closest(word, known.iter().copied()) {
        Some(best) => format!("did you mean {}?", quoted(best)),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("the choices are {}", clipped(&known.join(", "), 200)),
    };
    format!("unknown {what} {}; {hint}", quoted(word))
}
