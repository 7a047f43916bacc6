//! A script's tokens.
//!
//! Only `full_moon`'s lexer is used. Its parser recurses without a limit, and must know all of a
//! newer Luau's grammar.

/// Each token and its offset, without spaces and comments.
#[cfg(feature = "luau")]
pub(crate) fn tokens(text: &str) -> Vec<(usize, &str)> {
    use full_moon::LuaVersion;
    use full_moon::tokenizer::{Lexer, LexerResult};

    let mut lexer = Lexer::new_lazy(&for_lexer(text), LuaVersion::luau());
    let tokens = std::iter::from_fn(|| lexer.process_next()).filter_map(|result| match result {
        LexerResult::Ok(token) | LexerResult::Recovered(token, _) => Some(token),
        // A form feed or a vertical tab, which are spaces to Luau.
        LexerResult::Fatal(_) => None,
    });
    let code = tokens.filter(|token| !token.token_type().is_trivia());
    let spans = code.map(|token| token.start_position().bytes()..token.end_position().bytes());
    spans.filter(|span| !span.is_empty()).filter_map(|span| Some((span.start, text.get(span)?))).collect()
}

/// Without Luau no script runs, so none is read.
#[cfg(not(feature = "luau"))]
pub(crate) fn tokens(_: &str) -> Vec<(usize, &str)> {
    Vec::new()
}

pub(crate) fn words(text: &str) -> Vec<&str> {
    tokens(text).into_iter().map(|(_, token)| token).collect()
}

/// The text between the quotes, if `token` is a whole string.
pub(super) fn unquoted(token: &str) -> Option<&str> {
    let quotes = [("\"", "\""), ("'", "'"), ("`", "`"), ("[[", "]]")];
    quotes.into_iter().find_map(|(open, close)| token.strip_prefix(open)?.strip_suffix(close))
}

/// Rewrites what `full_moon` lexes differently from Luau, keeping every token's offset: a
/// comment that ends at a lone carriage return, `_` at the start of an exponent, and `\z`.
fn for_lexer(text: &str) -> String {
    let mut plain = text.replace('\r', "\n");
    for exponent in ["e_", "e+_", "e-_", "E_", "E+_", "E-_"] {
        plain = plain.replace(exponent, &format!("f{}", &exponent[1..]));
    }
    let mut parts = plain.split("\\z");
    let mut rewritten = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        // `full_moon` allows one line break after an escape. The first must stay, in case this is a comment.
        let rest = part.trim_start_matches([' ', '\t', '\n', '\u{b}', '\u{c}']);
        let spaces = &part[..part.len() - rest.len()];
        let (kept, blank) = spaces.split_at(spaces.find('\n').map_or(0, |at| at + 1));
        rewritten.extend(["\\a", kept, &" ".repeat(blank.len()), rest]);
    }
    rewritten
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_and_comments_hide_their_words_and_interpolation_shows_its_code() {
        let text = "a --[==[ in ]] ]==] b 'in\\'é' -- do\n[[in]] `in \\{ \\u{41} {c({})} do {d}` \"\\\\\" e..=1";
        let expected = "a|b|'in\\'é'|[[in]]|`in \\{ \\u{41} {|c|(|{|}|)|} do {|d|}`|\"\\\\\"|e|..=|1";
        assert_eq!(words(text).join("|"), expected);
    }
}
