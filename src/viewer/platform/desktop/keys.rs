use macroquad::miniquad::{KeyCode, KeyMods};

/// The modifiers as they are once `key` is down, or up.
pub(super) fn modifiers_after(key: KeyCode, is_down: bool, mut held: KeyMods) -> KeyMods {
    match key {
        KeyCode::LeftControl | KeyCode::RightControl => held.ctrl = is_down,
        KeyCode::LeftShift | KeyCode::RightShift => held.shift = is_down,
        KeyCode::LeftAlt | KeyCode::RightAlt => held.alt = is_down,
        KeyCode::LeftSuper | KeyCode::RightSuper => held.logo = is_down,
        _ => {}
    }
    KeyMods { ctrl: held.ctrl && !held.alt, ..held }
}

/// X11 does not name keys under a Cyrillic or Greek layout, so the typed `letter` identifies them.
pub(super) fn known_as(key: KeyCode, letter: Option<char>) -> KeyCode {
    use KeyCode::*;
    const PLACES: [(&str, KeyCode); 15] = [
        ("й;", Q),
        ("уε", E),
        ("нυ", Y),
        ("гθ", U),
        ("щο", O),
        ("фα", A),
        ("ыіσ", S),
        ("аφ", F),
        ("пγ", G),
        ("лκ", K),
        ("яζ", Z),
        ("чχ", X),
        ("сψ", C),
        ("мω", V),
        ("тν", N),
    ];
    match (key, letter.and_then(|letter| letter.to_lowercase().next())) {
        (KpEnter, _) => Enter,
        (Unknown, Some(letter)) => PLACES.iter().find(|(letters, _)| letters.contains(letter)).map_or(key, |it| it.1),
        _ => key,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_for_the_league_and_kept_work_are_known_under_other_layouts() {
        let keys = ['г', 'θ', 'Л', 'κ'].map(|letter| known_as(KeyCode::Unknown, Some(letter)));
        assert_eq!(keys, [KeyCode::U, KeyCode::U, KeyCode::K, KeyCode::K]);
    }
}
