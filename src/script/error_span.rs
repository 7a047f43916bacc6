//! Finding where in its line a script's mistake is. Luau gives only the line.

use std::ops::Range;

use crate::scenario::luau_tokens::tokens;

/// The token that `cause` says it got, if the line has just one such; or else the whole line.
pub(super) fn in_line(text: &str, line: usize, cause: &str) -> Range<usize> {
    narrowed(text, line_span(text, line), cause)
}

/// The token at which compiling stops. The text is compiled again with each token of `line` on a line of its own,
/// by `failing_line`, which says on which line that fails.
pub(super) fn of_syntax_error(
    text: &str,
    line: usize,
    cause: &str,
    failing_line: impl FnOnce(&str) -> Option<usize>,
) -> Range<usize> {
    if cause.contains("got <eof>") {
        return text.trim_end().len()..text.trim_end().len();
    }
    let whole = line_span(text, line);
    let ends = tokens(text).into_iter().flat_map(|(at, token)| [at, at + token.len()]);
    // Luau refuses a line that begins with the bracket of a call.
    let is_a_break = |&at: &usize| at > whole.start && at < whole.end && !text[at..].trim_start().starts_with('(');
    let mut cuts = Vec::from_iter([whole.start].into_iter().chain(ends.filter(is_a_break)).chain([whole.end]));
    cuts.dedup();
    let pieces = Vec::from_iter(cuts.windows(2).map(|cut| &text[cut[0]..cut[1]]));
    let spread = [&text[..whole.start], &pieces.join("\n"), &text[whole.end..]].concat();
    let piece = failing_line(&spread).and_then(|failing| failing.checked_sub(line)).filter(|&at| at < pieces.len());
    narrowed(text, piece.map_or(whole, |at| cuts[at]..cuts[at + 1]), cause)
}

fn line_span(text: &str, line: usize) -> Range<usize> {
    let lines = || text.trim_end().split_inclusive('\n');
    let before = line.clamp(1, lines().count().max(1)) - 1;
    let start = lines().take(before).map(str::len).sum::<usize>();
    start..start + lines().nth(before).unwrap_or("").len()
}

fn narrowed(text: &str, span: Range<usize>, cause: &str) -> Range<usize> {
    let (start, text) = (span.start, &text[span]);
    let culprit = cause.split_once("got '").and_then(|(_, rest)| rest.split_once('\'')).map(|(token, _)| token);
    let marked = culprit.filter(|token| text.matches(token).count() == 1).unwrap_or(text.trim());
    let start = start + text.find(marked).unwrap_or(0);
    start..start + marked.len()
}
