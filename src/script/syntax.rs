//! What is read from a script's tokens, once Luau has compiled it.

use rustc_hash::FxHashSet;

use crate::scenario::luau_tokens::{tokens, words};

const ASSIGNMENTS: [&str; 9] = ["=", "+=", "-=", "*=", "/=", "//=", "%=", "^=", "..="];
const BEFORE_NO_STATEMENT: [&str; 7] = ["local", "for", "in", "return", "=", "(", "{"];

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

/// Every name that might be assigned to after it is declared. It may list too many, but never too few.
pub(super) fn assigned_names(text: &str) -> FxHashSet<&str> {
    let words = words(text);
    let back = |place: usize, steps: usize| place.checked_sub(steps).map_or("", |earlier| words[earlier]);
    // Whether each token is in a list that cannot be the start of a statement, as in `local a, b`.
    let (mut is_mid_statement, mut names) = (Vec::new(), FxHashSet::default());
    for (place, &name) in words.iter().enumerate() {
        let (before, next) = (back(place, 1), words.get(place + 1).copied().unwrap_or_default());
        let continues = before == "," && is_mid_statement[place.saturating_sub(2)];
        is_mid_statement.push(continues || BEFORE_NO_STATEMENT.contains(&before));
        let is_redefined = before == "function" && back(place, 2) != "local";
        if is_redefined || (!is_mid_statement[place] && (next == "," || ASSIGNMENTS.contains(&next))) {
            names.insert(name);
        }
    }
    names
}

/// Each `NAME` of a `:NAME(..)` that is a call, and not a method's definition.
pub(super) fn called_methods(text: &str) -> FxHashSet<&str> {
    let words = words(text);
    let is_defined = |colon: usize| {
        let owner = words[..colon].rchunks_exact(2).find(|pair| pair[0] != ".");
        owner.is_some_and(|pair| pair[0] == "function")
    };
    let name_at = |colon: usize| match words[colon..] {
        [":", name, "(" | "{", ..] if !is_defined(colon) => Some(name),
        _ => None,
    };
    (0..words.len()).filter_map(name_at).collect()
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

/// Whether the `think` that is defined on `line` takes its table first: it has a colon, or `self` first, or `me` second.
pub(super) fn defines_method(text: &str, line: usize) -> bool {
    let offset = |lines: usize| text.split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
    let (span, (offsets, words)): (_, (Vec<_>, Vec<_>)) =
        (offset(line.saturating_sub(1))..offset(line), tokens(text).into_iter().unzip());
    let on_the_line = (0..words.len()).filter(|&at| words[at] == "function" && span.contains(&offsets[at]));
    let name = |at: usize| words[at..].split(|&word| word == "(").next().unwrap_or_default();
    let is_think = |&at: &usize| name(at).contains(&"think") || words[..at].ends_with(&["think", "="]);
    on_the_line.clone().find(is_think).or(on_the_line.clone().next()).is_some_and(|at| {
        let parameters = words[at + name(at).len()..].split(|&word| word == ")").next().unwrap_or_default();
        name(at).contains(&":")
            || parameters.get(1) == Some(&"self")
            || parameters.windows(2).any(|pair| pair == [",", "me"])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_of_an_assignment_is_listed_but_not_declarations_or_arguments() {
        let text =
            "local K, L = M, N, 1 a, t[K], b = f(K, L, 1), {M, N, 1} c //= K d, e = L function g() return K, L end";
        let assigned = assigned_names(text);
        assert!(["a", "b", "c", "d", "e", "g"].iter().all(|name| assigned.contains(name)), "{assigned:?}");
        assert!(!["K", "L", "M", "N"].iter().any(|name| assigned.contains(name)), "{assigned:?}");
    }

    #[test]
    fn a_method_counts_as_called_only_with_a_colon_and_arguments() {
        let text =
            "function A:one() end function A.B:two() end local c: three = d.four() e.f:five() g():six{} -- h:i()";
        assert_eq!(called_methods(text), ["five", "six"].into_iter().collect());
    }

    #[test]
    fn a_method_is_known_however_it_is_laid_out() {
        for method in [
            "function M:think(it)",
            "function M.think(\n self,\n it\n)",
            "M.think = function(_: M, me)",
            "function M.f() end function M:think(it)",
        ] {
            assert!(defines_method(&format!("local M = {{}}\n{method} end"), 2), "{method}");
        }
        for plain in
            ["function M:help() end function M.think(me, spare)", "function M.think(me, spare) end\nfunction M:help()"]
        {
            assert!(!defines_method(&format!("local M = {{}}\n{plain} end"), 2), "{plain}");
        }
    }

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
