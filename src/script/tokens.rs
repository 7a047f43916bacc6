//! Just enough of Luau's grammar to tell code from strings and comments, in text that has compiled.

use rustc_hash::FxHashMap;

/// The words and single marks of the code, each with its offset. Code inside an interpolated
/// string is included, between its braces.
pub(super) fn tokens(text: &str) -> Vec<(usize, &str)> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let (bytes, mut at, mut found) = (text.as_bytes(), 0, Vec::new());
    // For each open brace, whether it is an interpolated string's.
    let mut braces = Vec::new();
    while let Some(&byte) = bytes.get(at) {
        let rest = &text[at..];
        at += if let Some(comment) = rest.strip_prefix("--") {
            2 + long_bracket(comment).unwrap_or_else(|| comment.find(['\n', '\r']).unwrap_or(comment.len()))
        } else if let Some(length) = long_bracket(rest) {
            length
        } else if byte == b'"' || byte == b'\'' {
            quoted(rest, &[byte])
        } else if byte == b'`' || (byte == b'}' && braces.pop() == Some(true)) {
            let length = quoted(rest, b"`{");
            if rest[..length].ends_with('{') {
                braces.push(true);
            }
            length
        } else if byte.is_ascii_graphic() {
            if byte == b'{' {
                braces.push(false);
            }
            let length = rest.bytes().take_while(is_word).count().max(1);
            found.push((at, &rest[..length]));
            length
        } else {
            rest.ceil_char_boundary(1)
        };
    }
    found
}

/// Every name that might be assigned to after it is declared, with the offset of the likeliest place.
/// It may list too many, but never too few.
pub(super) fn assigned_names(text: &str) -> FxHashMap<&str, usize> {
    let (tokens, mut sure, mut possible) = (tokens(text), FxHashMap::default(), FxHashMap::default());
    let back = |place: usize, steps: usize| place.checked_sub(steps).map_or("", |earlier| tokens[earlier].1);
    for (place, &(at, name)) in tokens.iter().enumerate() {
        let rest = &tokens[place + 1..];
        // The longest operators are `..=` and `//=`.
        let operator = rest.iter().take(3).find(|(_, mark)| !"+-*/%^.".contains(mark));
        let is_set = operator.is_some_and(|&(at, mark)| mark == "=" && !text[at..].starts_with("=="));
        let is_redefined = back(place, 1) == "function" && back(place, 2) != "local";
        if is_redefined || (is_set && !["local", ".", "{", ",", ":"].contains(&back(place, 1))) {
            sure.entry(name).or_insert(at);
        } else if back(place, 1) != "local" && (is_set || rest.first().is_some_and(|&(_, mark)| mark == ",")) {
            possible.insert(name, at);
        }
    }
    possible.extend(sure);
    possible
}

/// The length of the `[==[ ... ]==]` that `text` starts with, if it does.
fn long_bracket(text: &str) -> Option<usize> {
    let inside = text.strip_prefix('[')?.trim_start_matches('=');
    let close = format!("]{}]", &text[1..text.len() - inside.strip_prefix('[')?.len() - 1]);
    Some(text.find(&close).map_or(text.len(), |at| at + close.len()))
}

/// The length of a string, from its opening mark to the first of `ends` that is not escaped.
fn quoted(text: &str, ends: &[u8]) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while let Some(byte) = bytes.get(at) {
        if ends.contains(byte) {
            return at + 1;
        }
        at += match bytes[at..] {
            [b'\\', b'u', b'{', ..] => 3,
            [b'\\', ..] => 2,
            _ => 1,
        };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::tokens;

    #[test]
    fn strings_and_comments_hide_their_words_and_interpolation_shows_its_code() {
        let text = "a --[==[ in ]] ]==] b 'in\\'é' -- do\n[[in]] `in \\{ \\u{41} {c({})} do {d}` \"\\\\\" e[1]";
        let found: Vec<&str> = tokens(text).into_iter().map(|(_, token)| token).collect();
        assert_eq!(found.join(" "), "a b c ( { } ) d e [ 1 ]");
    }
}
