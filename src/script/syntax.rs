//! What is read from a script's tokens, once Luau has compiled it.

use crate::scenario::luau_tokens::{tokens, words};

/// Turns each `for .. in X do` into `for .. in NAME(X) do`, on the same lines.
pub(super) fn with_loops_through(name: &str, text: &str) -> String {
    let (mut changed, mut copied, mut depth) = (String::new(), 0, 0);
    // The loops that await their `do`: how deep in brackets each is, and whether it has an `in`.
    let mut loops: Vec<(i32, bool)> = Vec::new();
    let mut insert = |at: usize, addition: &str| {
        changed.extend([&text[copied..at], addition]);
        copied = at;
    };
    for (at, token) in tokens(text) {
        match (token, loops.last_mut()) {
            ("(" | "[" | "{", _) => depth += 1,
            (")" | "]" | "}", _) => depth -= 1,
            ("for" | "while", _) => loops.push((depth, false)),
            ("in", Some((_, has_in))) => {
                *has_in = true;
                insert(at + token.len(), &format!(" {name}("));
            }
            ("do", Some(&mut (opened_at, has_in))) if opened_at == depth => {
                loops.pop();
                insert(at, if has_in { ")" } else { "" });
            }
            _ => {}
        }
    }
    changed + &text[copied..]
}

/// Each `NAME` of a `params.NAME` that has no `or` after it.
pub(super) fn params_without_default(line: &str) -> Vec<&str> {
    let words = words(line);
    let name_at = |start: usize| match words[start..] {
        ["params", ".", _, "or", ..] => None,
        ["params", ".", name, ..] => Some(name),
        _ => None,
    };
    (0..words.len()).filter_map(name_at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_is_found_after_each_spelling_that_the_lexer_lacks() {
        for before in [
            "a = 'one\\z\r\n\r\n  for two in it do'",
            "a = `\\z{1}\\z\n\n\\z`",
            "a = 'one\\\r\ntwo\\\\z'",
            "-- comment\r",
            "-- \\z\n\n",
            "a = {1e_1,1.E-_2,0xe_1}",
            "\u{c}\u{b}",
        ] {
            let changed = with_loops_through("f", &format!("{before}for k in t do end"));
            assert_eq!(changed, format!("{before}for k in f( t )do end"));
        }
    }
}
