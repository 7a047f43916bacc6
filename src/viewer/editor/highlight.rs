//! Syntax highlighting, with the sandbox's lexer.

use std::ops::Range;

use egui::text::{LayoutJob, TextFormat};
use egui::{Color32, FontId};

use crate::viewer::theme::{BLUE, FAINT, GOLD, TEXT, VIOLET};

const KEYWORDS: &str = "and break continue do else elseif end export for function if in local not or repeat return \
                        then type until while";
const LITERAL: Color32 = Color32::from_rgb(255, 178, 120);
const STRING: Color32 = Color32::from_rgb(168, 222, 134);

pub(super) fn font() -> FontId {
    FontId::monospace(12.5)
}

/// Each stretch of `text` in order, with its colour. What lies between tokens is space or a comment.
fn spans(text: &str) -> Vec<(Range<usize>, Color32)> {
    let tokens = crate::tooling::luau_tokens::tokens(text);
    let (mut spans, mut end) = (Vec::new(), 0);
    for (at, &(start, token)) in tokens.iter().enumerate().filter(|&(_, &(start, _))| start < text.len()) {
        let is_member = at > 0 && matches!(tokens[at - 1].1, "." | ":");
        let is_called = tokens.get(at + 1).is_some_and(|next| next.1 == "(");
        let colour = match token {
            _ if token.starts_with(['"', '\'', '`']) || token.ends_with('`') || token.starts_with("[[") => STRING,
            _ if token.starts_with(|first: char| first.is_ascii_digit()) => LITERAL,
            "true" | "false" | "nil" => LITERAL,
            _ if !is_member && KEYWORDS.split(' ').any(|keyword| keyword == token) => VIOLET,
            _ if is_called && token.starts_with(char::is_alphabetic) => BLUE,
            "me" | "world" if !is_member => GOLD,
            _ => TEXT,
        };
        if start >= end {
            spans.extend([(end..start, FAINT), (start..start + token.len(), colour)]);
            end = start + token.len();
        }
    }
    spans.push((end..text.len(), FAINT));
    spans
}

/// Also highlights the sorted matches in `found`, and `current` most.
pub(super) fn coloured(text: &str, found: &[Range<usize>], current: Option<&Range<usize>>) -> LayoutJob {
    let (mut job, mut found) = (LayoutJob::default(), found.iter().peekable());
    for (span, colour) in spans(text) {
        let mut start = span.start;
        while start < span.end {
            while found.next_if(|place| place.end <= start).is_some() {}
            let is_lit = found.peek().is_some_and(|place| place.start <= start);
            let end = found.peek().map_or(span.end, |place| if is_lit { place.end } else { place.start }).min(span.end);
            let background = if is_lit {
                GOLD.gamma_multiply(if found.peek().copied() == current { 0.5 } else { 0.18 })
            } else {
                Color32::TRANSPARENT
            };
            job.append(&text[start..end], 0.0, TextFormat { background, ..TextFormat::simple(font(), colour) });
            start = end;
        }
    }
    if text.is_empty() {
        job.append("", 0.0, TextFormat::simple(font(), TEXT));
    }
    job
}

/// Ignores ASCII case.
pub(super) fn find(text: &str, wanted: &str) -> Vec<Range<usize>> {
    let (text, wanted) = (text.to_ascii_lowercase(), wanted.to_ascii_lowercase());
    text.match_indices(&wanted).filter(|_| !wanted.is_empty()).map(|(at, found)| at..at + found.len()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPT: &str = "if me:say('é if') then -- end\n\tx.type = `a{1}b` .. [[c]] € \"open\nend";

    #[test]
    fn words_are_coloured_by_what_they_are_in_their_place() {
        let colour_of =
            |word| spans(SCRIPT).into_iter().find(|(span, _)| SCRIPT[span.clone()].trim() == word).unwrap().1;
        let words = ["if", "me", "say", "'é if'", "-- end", "type", "1"];
        assert_eq!(words.map(colour_of), [VIOLET, GOLD, BLUE, STRING, FAINT, TEXT, LITERAL]);
    }

    #[test]
    fn half_typed_text_is_laid_out_whole() {
        for (cut, _) in SCRIPT.char_indices() {
            for text in [&SCRIPT[..cut], &SCRIPT[cut..]] {
                assert_eq!(coloured(text, &find(text, "E:s"), None).text, text);
            }
        }
    }
}
