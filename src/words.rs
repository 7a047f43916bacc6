//! Users' words: matching them loosely, and showing them safely in messages.

use std::borrow::Cow;
use std::fmt::Display;

/// Of a longer list of names, only this many are searched for a loose match or a suggestion.
pub(crate) const MAX_COMPARED: usize = 2000;
/// A name of this many bytes or more is only matched exactly.
const MAX_LOOSE_BYTES: usize = 200;
const SEPARATORS: [char; 3] = ['_', '-', ' '];
/// Alternative spellings that scenarios may use, each with the documented one.
const SPELLINGS: [(&str, &str); 5] =
    [("behavior", "behaviour"), ("color", "colour"), ("colors", "colours"), ("defense", "defence"), ("most", "max")];

/// Whether two keys or keywords match, ignoring case, separators and other [spellings](SPELLINGS).
pub(crate) fn same_key(written: &str, known: &str) -> bool {
    written == known || (written.len() < MAX_LOOSE_BYTES && plain_key(written) == plain_key(known))
}

pub(crate) fn plain_key(key: &str) -> String {
    let plain = key.trim().to_lowercase().replace(SEPARATORS, "");
    SPELLINGS.iter().find(|(other, _)| *other == plain).map_or(plain, |&(_, usual)| usual.to_owned())
}

/// The position of `written` among `known`: an exact match, or else the only loose one.
pub(crate) fn find_name<'a>(written: &str, known: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    known.clone().position(|name| name == written).or_else(|| {
        let plain = (written.len() < MAX_LOOSE_BYTES).then(|| plain_key(written))?;
        let has_one_spelling = SPELLINGS.iter().all(|(_, usual)| *usual != plain);
        // A script may ask on every turn, so most names are told apart by their last letter, and few are copied.
        let ends_otherwise =
            |last: &u8| last.is_ascii_alphanumeric() && plain.as_bytes().last() != Some(&last.to_ascii_lowercase());
        let is_same = |name: &str| match name.as_bytes() {
            [.., last] if has_one_spelling && ends_otherwise(last) => false,
            _ if has_one_spelling && name.is_ascii() => {
                let letters = name.trim().bytes().filter(|&letter| !SEPARATORS.contains(&letter.into()));
                letters.map(|letter| letter.to_ascii_lowercase()).eq(plain.bytes())
            }
            _ => plain_key(name) == plain,
        };
        let mut loose = known.enumerate().filter(|(_, name)| is_same(name));
        loose.next().filter(|_| loose.next().is_none()).map(|(index, _)| index)
    })
}

/// As [`find_name`], with a binary search, for items sorted by name. `what` is the noun for an item in the error.
#[inline]
pub(crate) fn find_sorted<Item>(
    what: &str,
    written: &str,
    all: &[Item],
    name: impl Fn(&Item) -> &str + Copy,
) -> Result<usize, String> {
    let exact = (all.len() > 8).then(|| all.binary_search_by(|item| name(item).cmp(written)).ok()).flatten();
    let names = all.iter().map(name);
    exact.or_else(|| find_name(written, names.clone())).ok_or_else(|| unknown(what, written, names))
}

/// At most `limit` characters of a user's text, with nothing in it that a terminal would treat as a control code.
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

/// The known word that `word` is probably a typo for.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = clipped(word, 60).to_lowercase();
    let distances = known
        .into_iter()
        .take(MAX_COMPARED)
        .map(|known| (strsim::osa_distance(&word, &clipped(known, 60).to_lowercase()), known));
    let (distance, best) = distances.min()?;
    (distance <= (word.chars().count() + 1) / 3).then_some(best)
}

/// The message for an unknown name, with a suggestion or else the choices.
pub(crate) fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().take(MAX_COMPARED).collect();
    let hint = match closest(word, known.iter().copied()) {
        Some(best) => format!("did you mean {}?", quoted(best)),
        None if known.is_empty() => "there are none".to_owned(),
        None => format!("the choices are {}", clipped(&known.join(", "), 500)),
    };
    format!("unknown {what} {}; {hint}", quoted(word))
}

/// The message for a file whose format is later than `newest`, the last that this build reads.
pub(crate) fn too_new(what: &str, version: impl Display, newest: impl Display) -> String {
    format!("this {what} is version {version} and needs a newer Terrarium; this one reads up to version {newest}")
}

/// As [`clipped`], and without the characters that XML cannot hold even when escaped.
pub(crate) fn clipped_for_xml(text: &str, limit: usize) -> String {
    clipped(text, limit).replace(['\u{fffe}', '\u{ffff}'], " ")
}

/// `name`, then `name` with 2, 3 and so on after `separator`: the names to try when one may be taken.
pub(crate) fn numbered(name: &str, separator: char) -> impl Iterator<Item = String> {
    std::iter::once(name.to_owned()).chain((2..).map(move |copy| format!("{name}{separator}{copy}")))
}

/// About three significant figures, with no trailing zeros.
pub(crate) fn number(value: f64) -> String {
    if value.abs() >= 1e15 || (value != 0.0 && value.abs() < 1e-4) {
        return format!("{value:.2e}");
    }
    let decimals = (2.0 - value.abs().log10().floor()).clamp(0.0, 6.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

/// A title as the start of a file's name.
pub(crate) fn file_stem(title: &str) -> String {
    let title = title.chars().take(60).collect::<String>().to_lowercase();
    let words = title.split(|mark: char| !mark.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = Vec::from_iter(words).join("-");
    if stem.is_empty() { "world".to_owned() } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_as_keys_are_matched() {
        let mut known = ["a_b", "A-b", "Color", "defence", "field_1", "field_11", "Éa", " x y\t", "\u{212a}", "z"];
        known.sort_unstable();
        for written in known.into_iter().chain(["ab", "colour", "Defense", "Field1", "éA", "XY", "k", "", "field"]) {
            let loose = Vec::from_iter((0..known.len()).filter(|&at| same_key(written, known[at])));
            let only = loose.first().copied().filter(|_| loose.len() == 1);
            let expected = known.iter().position(|&name| name == written).or(only);
            assert_eq!(find_sorted("name", written, &known, |name| name).ok(), expected, "{written}");
        }
    }
}
