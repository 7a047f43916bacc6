//! Whether a script can see its memory as a whole.

use rustc_hash::FxHashSet;

use crate::scenario::luau_tokens::words;

/// Whether all that it does with `.memory`, and with any local that it sets to that, is to read and write keys. A loop
/// over it or a call with it could notice an entry that has not been fetched.
pub(super) fn is_only_indexed(text: &str) -> bool {
    let words = words(text);
    // The places of the words that declare such a local.
    let (mut declaring, mut locals) = (FxHashSet::default(), FxHashSet::default());
    for start in (0..words.len()).filter(|&at| words[at] == "local") {
        for (name, value) in plain_declarations(&words, start + 1).filter(|&(_, value)| words[value] == "memory") {
            declaring.extend([name, value]);
            locals.insert(words[name]);
        }
    }
    words.iter().enumerate().all(|(at, &word)| {
        let is_a_field = at > 0 && words[at - 1] == ".";
        match words.get(at + 1).copied() {
            _ if word.len() > "memory".len() && word.trim_matches(['"', '\'', '`', '[', ']', '=']) == "memory" => false,
            Some("." | "[" | "=") => true,
            _ => declaring.contains(&at) || !if is_a_field { word == "memory" } else { locals.contains(word) },
        }
    })
}

/// Of `a, b: Type = x.one, y.other`: the places of `a` and `one`, of `b` and `other`, for as long as it is that plain.
fn plain_declarations(words: &[&str], mut at: usize) -> impl Iterator<Item = (usize, usize)> {
    let word = |at: usize| words.get(at).copied().unwrap_or(";");
    let (mut names, mut values) = (Vec::new(), Vec::new());
    loop {
        names.push(at);
        at += if word(at + 1) == ":" { 4 } else { 2 };
        if word(at - 1) != "," {
            break;
        }
    }
    let ends_a_value = |next: &str| {
        matches!(next, "," | ";") || (next.starts_with(char::is_alphabetic) && !matches!(next, "and" | "or"))
    };
    let mut before = "=";
    while word(at - 1) == before && word(at + 1) == "." && at + 2 < words.len() && ends_a_value(word(at + 3)) {
        values.push(at + 2);
        (at, before) = (at + 4, ",");
    }
    names.into_iter().zip(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_may_be_used_through_a_local_and_anything_else_sees_the_whole() {
        let only_indexed = [
            "me.memory.n = me.memory[key] print('memory is full')",
            "me.memory = {}",
            "local speed, mind: Mind = me.speed, me.memory mind.n = #mind.list",
            "local memory = world.memory; memory.n += 1",
        ];
        let whole = [
            "for key in me.memory do end",
            "me:breed_with(me.memory)",
            "local mind = me.memory print(mind)",
            "local mind = me.memory local other = mind",
            "local a, b = f(), me.memory",
            "local a, b = me.memory, me.x return a",
            "mind = me.memory",
            "local mind = me.memory or {}",
            "local mind = me['memory']",
            "return { me.memory }",
            "print(`{me.memory}`)",
        ];
        assert_eq!(only_indexed.map(is_only_indexed), [true; 4]);
        assert_eq!(whole.map(is_only_indexed), [false; 11]);
    }
}
