//! What is read from a script's tokens, once Luau has compiled it.

use super::vm::{Bytecode, Inlining};
use crate::scenario::luau_tokens::{tokens, words};

/// How many times one script is compiled to tell what an `if` is.
const MAX_TRIALS: usize = 20;

/// What has begun in a loop's header and not yet ended.
#[derive(Clone, Copy, PartialEq)]
enum Open {
    Bracket,
    Block,
    /// An `if` that is an expression, and so has an `else` but no `end`.
    IfExpression,
    /// A loop that awaits its `do`, with what is to go before that.
    Loop(&'static str),
}

/// Turns each `for .. in X do` into `for .. in NAME(X) do`, on the same lines. The error is `line: cause`.
pub(crate) fn with_loops_through(name: &str, text: &str) -> Result<String, String> {
    let (mut changed, mut copied) = (String::new(), 0);
    // `X` may be a function with a `do` of its own, so blocks are followed as well as brackets.
    let (mut open, mut wants_value, mut previous, mut trials) = (Vec::new(), false, "", 0);
    let mut insert = |at: usize, addition: &str| {
        changed.extend([&text[copied..at], addition]);
        copied = at;
    };
    for (at, token) in tokens(text) {
        // A `>` compares, or ends a type and its statement. Only then may a `;` follow it.
        if token == "if" && previous.ends_with('>') && open.last() == Some(&Open::Block) {
            trials += 1;
            if trials > MAX_TRIALS {
                let line = 1 + text[..at].matches('\n').count();
                return Err(format!(
                    "{line}: loop headers have `> if` over {MAX_TRIALS} times; move this function out"
                ));
            }
            wants_value = Bytecode::compile("", &[&text[..at], &text[at..]].join(";"), &[], Inlining::Off).is_err();
        }
        let (is_in_expression, is_outermost) = (open.last() == Some(&Open::IfExpression), open.len() == 1);
        match (token, open.last_mut()) {
            ("for" | "while", _) => open.push(Open::Loop("")),
            (_, None) => {}
            ("in", Some(Open::Loop(closing))) => {
                *closing = ")";
                insert(at + token.len(), &format!(" {name}("));
            }
            ("do", Some(last @ &mut Open::Loop(closing))) => {
                *last = Open::Block;
                insert(at, closing);
                // The body of a loop matters only within the header of another.
                open.pop_if(|_| is_outermost);
            }
            ("(" | "[" | "{", _) => open.push(Open::Bracket),
            ("if", _) if wants_value => open.push(Open::IfExpression),
            ("do" | "if" | "function", _) => open.push(Open::Block),
            ("else", Some(Open::IfExpression)) | ("end", Some(Open::Block)) | (")" | "]" | "}", _) => {
                open.pop();
            }
            _ => {}
        }
        wants_value = match token {
            "then" | "else" => is_in_expression,
            "and" | "or" | "not" | "in" | "if" | "elseif" | "while" | "until" | "return" | ".." => true,
            _ => token.ends_with(|last| "([{,=<>+-*/%^#".contains(last)),
        };
        previous = token;
    }
    Ok(changed + &text[copied..])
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
            let changed = with_loops_through("f", &format!("{before}for k in t do end")).unwrap();
            assert_eq!(changed, format!("{before}for k in f( t )do end"));
        }
    }
}
