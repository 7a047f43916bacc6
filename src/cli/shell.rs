use std::path::Path;

/// A path as one word that cannot be taken for a flag.
pub(super) fn path_word(path: &Path) -> String {
    let text = path.display().to_string();
    word(&if text.starts_with('-') { Path::new(".").join(path).display().to_string() } else { text })
}

pub(super) fn word(text: &str) -> String {
    if cfg!(windows) { windows_word(text) } else { posix_word(text) }
}

/// Only NUL cannot be quoted, and no argument contains one.
fn posix_word(text: &str) -> String {
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

/// Double quotes suit both of Windows' shells. What they would not protect is quoted for PowerShell,
/// which would run the `$(..)` in a word that was quoted for POSIX.
fn windows_word(text: &str) -> String {
    let holds_only =
        |marks: &str| !text.is_empty() && text.chars().all(|mark| mark.is_alphanumeric() || marks.contains(mark));
    if holds_only(r"_-./\:=+") {
        text.to_owned()
    } else if holds_only(r"_-./\:=+ ,;&()[]{}'#@~^") {
        format!("\"{text}\"")
    } else {
        let doubled = text.chars().flat_map(|mark| std::iter::repeat_n(mark, 1 + usize::from("'‘’‚‛".contains(mark))));
        format!("'{}'", doubled.collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_that_a_shell_would_change_are_quoted() {
        assert_eq!(posix_word("species.fox.count"), "species.fox.count");
        assert_eq!(posix_word("Jo's $(class)"), r#""Jo's "'$(class)'"#);
        assert_eq!(windows_word(r"results\match-1.json"), r"results\match-1.json");
        assert_eq!(windows_word("Jo's class"), "\"Jo's class\"");
        assert_eq!(windows_word("Jo's $(class)"), "'Jo''s $(class)'");
        assert!(path_word(Path::new("-odd")).starts_with('.'));
    }
}
